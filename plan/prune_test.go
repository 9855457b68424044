package plan_test

import (
	"cmp"
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

// buildWorkloadObject returns an object of the workload "w" with an owned-fields annotation.
func buildWorkloadObject(apiVersion, kind, name, patchYAML string) workload.Object {
	const format = "{apiVersion: %s, kind: %s, metadata: {name: %s, labels: {setwright.io/workload: w}, annotations: {setwright.io/fields: '0 {}'}}}"
	return applyMergePatch(parseObject(fmt.Sprintf(format, apiVersion, kind, name)), cmp.Or(patchYAML, "{}"))
}

func TestPruneDeletesOnlyOwnedObjects(t *testing.T) {
	const pvcTemplate = "spec: {volumeClaimTemplates: [{metadata: {name: data}}]}"
	desired := []workload.Object{
		buildWorkloadObject("apps/v1", "Deployment", "a", "{metadata: {ownerReferences: [{uid: owner}]}}"), buildWorkloadObject("v1", "Service", "a", ""),
	}
	for name, c := range map[string]struct{ apiVersion, kind, patch, expected, expectedReasons string }{
		"created by a plan":        {"v1", "ConfigMap", "", "delete ConfigMap", ""},
		"created by kubectl":       {"v1", "ConfigMap", "{metadata: {annotations: {setwright.io/fields: null, kubectl.kubernetes.io/last-applied-configuration: '{}'}}}", "delete ConfigMap", ""},
		"label only":               {"v1", "Service", removeAnnotations, "", ""},
		"other workload":           {"v1", "ConfigMap", "{metadata: {labels: {setwright.io/workload: other}}}", "", ""},
		"other namespace":          {"v1", "ConfigMap", "{metadata: {namespace: other}}", "", ""},
		"being deleted":            {"v1", "ConfigMap", "{metadata: {deletionTimestamp: '2020-01-01T00:00:00Z'}}", "", ""},
		"same controller":          {"v1", "ServiceAccount", "{metadata: {ownerReferences: [{uid: owner, controller: true}]}}", "delete ServiceAccount", ""},
		"foreign controller":       {"v1", "ServiceAccount", "{metadata: {ownerReferences: [{uid: ingress, controller: true}]}}", "", ""},
		"Secret":                   {"v1", "Secret", "", "", ""},
		"PVC":                      {"v1", "PersistentVolumeClaim", "", "", ""},
		"PersistentVolume":         {"v1", "PersistentVolume", "", "", ""},
		"Namespace":                {"v1", "Namespace", "", "", ""},
		"Deployment":               {"apps/v1", "Deployment", "", "delete Deployment", ""},
		"StatefulSet with a cache": {"apps/v1", "StatefulSet", "{metadata: {annotations: {setwright.io/disposable-claim: data}}, " + pvcTemplate + "}", "delete StatefulSet", ""},
		"StatefulSet with data": {"apps/v1", "StatefulSet", "{" + pvcTemplate + "}", "refuse StatefulSet",
			`the StatefulSet is no longer desired, and deleting it would orphan the PersistentVolumeClaims of template "data" | keep the StatefulSet's name, or delete it manually`},
	} {
		t.Run(name, func(t *testing.T) {
			server := installObjects(t, desired...)
			server.live = append(server.live, buildWorkloadObject(c.apiVersion, c.kind, "obsolete", c.patch))
			steps := server.planObjects(desired...)
			assertEqual(t, summarizePlan(steps), c.expected)
			assertEqual(t, describeReasons(steps), c.expectedReasons)
			server.executePlan(steps)
		})
	}
}

func TestPruneSortsAndDeduplicatesDeletions(t *testing.T) {
	desired := []workload.Object{buildWorkloadObject("apps/v1", "StatefulSet", "a", ""), buildWorkloadObject("v1", "Service", "a", "")}
	server := installObjects(t, desired...)
	duplicate := buildWorkloadObject("v1", "ConfigMap", "c", "")
	server.live = append(server.live, buildWorkloadObject("v1", "Service", "b", ""), buildWorkloadObject("v1", "ConfigMap", "d", ""), duplicate, duplicate)
	steps := server.planObjects(desired...)
	assertEqual(t, steps.String(), "delete ConfigMap c\ndelete ConfigMap d\ndelete Service b\n")
	assertEqual(t, *steps.Changes()[0].DeleteOptions.PropagationPolicy, metav1.DeletePropagationBackground)
}

func TestPruneDeletesNothingForPartialPlan(t *testing.T) {
	server := installSpec(t, etcdSpec)
	for name, desired := range map[string][]workload.Object{
		"credentials": buildCredentials(t, etcdSpec, nil),
		"StatefulSet": {server.getStatefulSet()},
		"Service":     {testutil.FindObject[*corev1.Service](t, server.live, "")},
	} {
		// Count the steps, because the refusal to prune the StatefulSet would turn each Delete into a Wait.
		t.Run(name, func(t *testing.T) { assertEqual(t, len(server.planObjects(desired...)), len(desired)) })
	}
}

func TestPruneIgnoresObjectsWithoutWorkloadLabel(t *testing.T) {
	desired := []workload.Object{parseObject(fmt.Sprintf(deploymentFormat, "")), parseObject(fmt.Sprintf(serviceFormat, ""))}
	server := installObjects(t, append(desired, parseObject(fmt.Sprintf(configMapFormat, "")))...)
	assertEqual(t, summarizePlan(server.planObjects(desired...)), "")
}
