package plan_test

import (
	"strings"
	"testing"

	"github.com/setwright/setwright/plan"
)

const statefulSetFormat = "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, %s}"

func buildQuorumFormat(quorum string) string {
	return "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a, annotations: {setwright.io/quorum: '" + quorum + "'}}, spec: {%s}}"
}

func TestCheckScaleDownLimitsRemovedReplicas(t *testing.T) {
	const allowed, refused = "update StatefulSet spec.replicas", "refuse StatefulSet spec.replicas"
	runManifestCases(t, buildQuorumFormat("majority"), map[string]manifestCase{
		"majority, half":    {before: "replicas: 6", after: "replicas: 3", expected: allowed},
		"majority, to zero": {before: "replicas: 5", after: "replicas: 0", expected: allowed},
		"majority, more than half": {before: "replicas: 5", after: "replicas: 2", options: plan.Options{Repair: true}, expected: refused,
			expectedReasons: "scaling from 5 to 2 replicas in one step can lose quorum | remove at most half of the replicas at a time"},
	})
	runManifestCases(t, buildQuorumFormat("all-but-one"), map[string]manifestCase{
		"all-but-one, one": {before: "replicas: 5", after: "replicas: 4", expected: allowed},
		"all-but-one, two": {before: "replicas: 5", after: "replicas: 3", expected: refused,
			expectedReasons: "scaling from 5 to 3 replicas in one step can lose every copy of an entry | remove one replica at a time"},
	})
	runManifestCases(t, buildQuorumFormat(""), map[string]manifestCase{
		"no quorum": {before: "replicas: 5", liveEdit: "{status: {readyReplicas: 0}}", after: "replicas: 1", expected: allowed},
	})
}

func TestCheckHealthDefersDisruptiveChange(t *testing.T) {
	const (
		three, restart = "replicas: 3", ", template: {spec: {hostname: h}}"
		restartSummary = " StatefulSet restarts spec.template.spec.hostname"
		twoReady       = "{status: {readyReplicas: 2}}"
		notReadyReason = "only 2 of 3 replicas are ready" + repairRemedy
		onDelete       = ", updateStrategy: {type: OnDelete}"
	)
	runManifestCases(t, buildQuorumFormat("majority"), map[string]manifestCase{
		"healthy":           {before: three, liveEdit: "{metadata: {generation: 2}, status: {observedGeneration: 2}}", after: three + restart, expected: "update" + restartSummary},
		"replica not ready": {before: three, liveEdit: twoReady, after: three + restart, expected: "wait" + restartSummary, expectedReasons: notReadyReason},
		"Repair":            {before: three, liveEdit: twoReady, after: three + restart, options: plan.Options{Repair: true}, expected: "update" + restartSummary},
		"single replica":    {before: "replicas: 1", liveEdit: "{status: {readyReplicas: 0}}", after: "replicas: 1" + restart, expected: "update" + restartSummary},
		"OnDelete strategy": {before: three + onDelete, liveEdit: twoReady, after: three + onDelete + restart, expected: "update StatefulSet spec.template.spec.hostname"},
		"no restart":        {before: three, liveEdit: twoReady, after: three + ", minReadySeconds: 1", expected: "update StatefulSet spec.minReadySeconds"},
		"scale up":          {before: three, liveEdit: twoReady, after: "replicas: 5", expected: "update StatefulSet spec.replicas"},
		"scale to zero":     {before: three, liveEdit: twoReady, after: "replicas: 0", expected: "update StatefulSet spec.replicas"},
		"scale down":        {before: three, liveEdit: twoReady, after: "replicas: 2", expected: "wait StatefulSet spec.replicas", expectedReasons: notReadyReason},
		"stale status": {before: three, liveEdit: "{metadata: {generation: 2}, status: {observedGeneration: 1}}", after: three + restart,
			expected: "wait" + restartSummary, expectedReasons: "status.observedGeneration 1 is behind metadata.generation 2"},
		"scale-down in progress": {before: three, liveEdit: "{status: {replicas: 4}}", after: "replicas: 2",
			expected: "wait StatefulSet spec.replicas", expectedReasons: "a scale-down is in progress: status.replicas is 4, and spec.replicas is 3" + repairRemedy},
	})
}

func TestCheckHealthDefersInfinispanScaleDown(t *testing.T) {
	server := installSpec(t, infinispanSpec+"replicas: 3")
	status := &server.getStatefulSet().Status
	status.ReadyReplicas = 2
	server.assertPlan(infinispanSpec+"replicas: 2", "wait StatefulSet spec.replicas")
	status.Replicas, status.ReadyReplicas = 4, 3
	server.assertPlan(infinispanSpec+"replicas: 2", "wait StatefulSet spec.replicas")
}

func TestCheckHealthRequiresRemovalOfManagedMember(t *testing.T) {
	const after = etcdSpec + "membership: {members: [0, 1]}"
	server := installSpec(t, etcdSpec+"membership: {members: [0, 1, 2]}")
	steps := server.planSpec(after)
	assertEqual(t, describeReasons(steps), "the pods that the scale-down would delete are still ready | remove their members from the cluster first")
	assertEqual(t, findStep(steps, "StatefulSet").Action, plan.Wait)
	server.getStatefulSet().Status.ReadyReplicas = 2
	assertEqual(t, server.planSpec(after).Has(plan.Wait), false)
}

func TestCheckHealthDefersMinorUpgradeDuringRollout(t *testing.T) {
	server, upgrade := installSpec(t, etcdSpec+"replicas: 1"), strings.Replace(etcdSpec, "3.6.17", "3.7.4", 1)+"replicas: 1"
	assertEqual(t, server.planSpec(upgrade).Has(plan.Wait), false)
	status := &server.getStatefulSet().Status
	status.ReadyReplicas = 0
	assertEqual(t, describeReasons(server.planSpec(upgrade)), "not all pods are updated and ready on the previous minor version"+repairRemedy)
	assertEqual(t, server.planSpec(etcdSpec+"replicas: 1\npodLabels: {a: b}").Has(plan.Wait), false)
	status.ReadyReplicas, status.UpdatedReplicas = 1, 0
	assertEqual(t, server.planSpec(upgrade).Has(plan.Wait), true)
}
