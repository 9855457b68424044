package plan_test

import (
	"strings"
	"testing"

	batchv1 "k8s.io/api/batch/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

const selectorRefusal = "spec.selector is immutable | set selector in the spec to the live object's selector"

func TestMakeRefusesObjectOfAnotherOwner(t *testing.T) {
	const controller, remedy = "{apiVersion: v1, kind: Thing, name: new, uid: new, controller: true}", " | stop the other controller, and remove its owner reference"
	runManifestCases(t, metadataFormat, map[string]manifestCase{
		"other controller": {liveEdit: "{metadata: {ownerReferences: [{kind: Other, name: old, uid: old, controller: true}]}}", after: "ownerReferences: [" + controller + "]",
			expected: "refuse ConfigMap metadata.ownerReferences[new]", expectedReasons: "metadata.ownerReferences already names the controller Other/old" + remedy},
		"two desired controllers": {after: "ownerReferences: [" + controller + ", {uid: second, controller: true}]",
			expected: "refuse ConfigMap metadata.ownerReferences", expectedReasons: "metadata.ownerReferences would name more than one controller" + remedy},
		"other owner that is not a controller": {liveEdit: "{metadata: {ownerReferences: [{uid: old}]}}", after: "ownerReferences: [" + controller + "]",
			expected: "update ConfigMap metadata.ownerReferences[new]"},
		"other workload": {before: "labels: {setwright.io/workload: old}", after: "labels: {setwright.io/workload: new}",
			expected:        "refuse ConfigMap metadata.labels[setwright.io/workload]",
			expectedReasons: "the live object belongs to the workload old | use a different name, or migrate that workload's data and delete its objects first"},
		"added workload label":   {before: "labels: {a: b}", after: "labels: {a: b, setwright.io/workload: new}", expected: "update ConfigMap metadata.labels[setwright.io/workload]"},
		"removed workload label": {before: "labels: {setwright.io/workload: old}", expected: "update ConfigMap metadata.labels[setwright.io/workload]"},
	})
}

func TestMakeRefusesDeploymentSelectorChange(t *testing.T) {
	runManifestCases(t, deploymentFormat, map[string]manifestCase{
		"matchLabels": {before: "selector: {matchLabels: {a: b}}", after: "selector: {matchLabels: {a: c}}",
			expected: "refuse Deployment spec.selector.matchLabels[a]", expectedReasons: selectorRefusal},
	})
}

func TestMakeRecreatesImmutableConfigMap(t *testing.T) {
	const reason = "the ConfigMap is immutable"
	runManifestCases(t, configMapFormat, map[string]manifestCase{
		"data": {before: "immutable: true, data: {a: old}", liveEdit: "{metadata: {labels: {foreign: a}, annotations: {foreign: b}}}", after: "immutable: true, data: {a: new}",
			expected: "recreate ConfigMap data[a]", expectedReasons: reason, expectedFields: "{metadata: {labels: {foreign: a}, annotations: {foreign: b}}, data: {a: new}}"},
		"binaryData":        {before: "immutable: true", after: "immutable: true, binaryData: {a: YQ==}", expected: "recreate ConfigMap binaryData", expectedReasons: reason},
		"becomes mutable":   {before: "immutable: true", expected: "recreate ConfigMap immutable", expectedReasons: reason},
		"becomes immutable": {before: "data: {a: old}", after: "immutable: true, data: {a: new}", expected: "update ConfigMap data[a] immutable"},
	})
}

func TestMakeRecreatesRoleBindingWhenRoleRefChanges(t *testing.T) {
	runManifestCases(t, "{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: a}, %s}", map[string]manifestCase{
		"roleRef":  {before: "roleRef: {name: a}", after: "roleRef: {name: b}", expected: "recreate RoleBinding roleRef.name", expectedReasons: "roleRef is immutable"},
		"subjects": {after: "subjects: [{kind: User, name: u}]", expected: "update RoleBinding subjects"},
	})
}

func TestMakeRecreatesServiceWhenClusterIPChanges(t *testing.T) {
	const reason = "spec.clusterIP is immutable"
	runManifestCases(t, serviceFormat, map[string]manifestCase{
		"explicit IP is unset": {before: "clusterIP: 10.0.0.5", expected: "update Service" + annotationUpdate, expectedFields: "{spec: {clusterIP: 10.0.0.5}}"},
		"different IP":         {before: "clusterIP: 10.0.0.5", after: "clusterIP: 10.0.0.6", expected: "recreate Service spec.clusterIP", expectedReasons: reason},
		"no longer headless":   {before: "clusterIP: None", expected: "recreate Service spec.clusterIP", expectedReasons: reason, expectedFields: "{spec: {clusterIP: 10.0.0.1}}"},
		"adopted headless":     {before: "clusterIP: None", liveEdit: removeAnnotations, expected: "recreate Service", expectedReasons: reason},
		"remains headless":     {before: "clusterIP: None", after: "clusterIP: None, type: ClusterIP", expected: "update Service spec.type"},
	})
}

const jobRecreateReason = "the Job's spec is immutable; the new Job runs again"

func TestMakeRecreatesJobWhenImmutableFieldChanges(t *testing.T) {
	runManifestCases(t, "{apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {%s}}", map[string]manifestCase{
		"mutable fields": {after: "suspend: true, parallelism: 1, activeDeadlineSeconds: 1, ttlSecondsAfterFinished: 1",
			expected: "update Job spec.activeDeadlineSeconds spec.parallelism spec.suspend spec.ttlSecondsAfterFinished"},
		"finished": {liveEdit: "{metadata: {labels: {controller-uid: u}}, status: {ready: 0}}", after: "completions: 2",
			expected: "recreate Job spec.completions", expectedReasons: jobRecreateReason, expectedFields: "{metadata: {labels: null}}"},
		"running": {liveEdit: "{status: {ready: 1}}", after: "completions: 2",
			expected: "wait Job spec.completions", expectedReasons: "the Job has ready pods, and deleting it could interrupt a migration" + repairRemedy},
		"running, with Repair": {liveEdit: "{status: {ready: 1}}", after: "completions: 2", options: plan.Options{Repair: true},
			expected: "recreate Job spec.completions", expectedReasons: jobRecreateReason},
	})
}

func TestMakeRerunsGlanceJobOnlyWhenDatabaseChanges(t *testing.T) {
	server := installSpec(t, glanceSpec)
	otherDatabase := strings.Replace(glanceSpec, "host: db", "host: other", 1)
	assertEqual(t, findStep(server.planSpec(glanceSpec+"workers: 9"), "Job").Action, plan.Nothing)
	assertEqual(t, findStep(server.planSpec(glanceSpec+"labels: {a: b}"), "Job").Action, plan.Update)
	assertEqual(t, findStep(server.planSpec(otherDatabase), "Job").Action, plan.Recreate)
	testutil.FindObject[*batchv1.Job](t, server.live, "").Status.Ready = ptr.To[int32](1)
	assertEqual(t, findStep(server.planSpec(otherDatabase), "Job").Action, plan.Wait)
}

func TestMakeRefusesUnsafeSecretChanges(t *testing.T) {
	const (
		unlabeled, labeled = "metadata: {name: a}, ", "metadata: {name: a, labels: {setwright.io/workload: w}}, "
		oldData, newData   = "data: {k: YQ==}", "data: {k: Yg==}"
		immutableRefusal   = "the Secret's type or immutable data would change, and a plan never deletes a Secret | use a different name, or delete the Secret manually"
		passwordRefusal    = "changing the password in data[k] could make stored data inaccessible | pass the live Secrets to Credentials"
	)
	runManifestCases(t, "{apiVersion: v1, kind: Secret, %s}", map[string]manifestCase{
		"equal stringData":    {before: unlabeled + oldData, liveEdit: removeAnnotations, after: unlabeled + "stringData: {k: a}"},
		"outside a workload":  {before: unlabeled + oldData, after: unlabeled + newData, expected: "update Secret data[k]"},
		"live label only":     {before: labeled + oldData, after: unlabeled + newData, expected: "refuse Secret data[k] metadata.labels[setwright.io/workload]", expectedReasons: passwordRefusal},
		"desired label only":  {before: unlabeled + oldData, after: labeled + newData, expected: "refuse Secret data[k] metadata.labels", expectedReasons: passwordRefusal},
		"added key":           {before: labeled + oldData, after: labeled + "data: {k: YQ==, new: YQ==}", expected: "update Secret data[new]"},
		"TLS certificate":     {before: labeled + "type: kubernetes.io/tls, " + oldData, after: labeled + "type: kubernetes.io/tls, " + newData, expected: "update Secret data[k]"},
		"type":                {before: unlabeled + "type: a", after: unlabeled + "type: b", expected: "refuse Secret type", expectedReasons: immutableRefusal},
		"data, immutable":     {before: unlabeled + "immutable: true, " + oldData, after: unlabeled + "immutable: true, " + newData, expected: "refuse Secret data[k]", expectedReasons: immutableRefusal},
		"metadata, immutable": {before: unlabeled + "immutable: true", after: labeled + "immutable: true", expected: "update Secret metadata.labels"},
	})
}

func TestMakeUpdatesCABundleSecret(t *testing.T) {
	buildBundle := func(ca *testutil.CA) workload.Object {
		secrets := buildCredentials(t, galeraSpec+"tls: {server: {secretName: own}}", []workload.Object{ca.BuildSecret("demo", "own", nil, ca.CertPEM)})
		return secrets[len(secrets)-1]
	}
	steps := newFakeServer(t, buildBundle(testutil.NewCA("old", nil))).planObjects(buildBundle(testutil.NewCA("new", nil)))
	assertEqual(t, summarizePlan(steps), "update Secret data[ca.crt]")
}
