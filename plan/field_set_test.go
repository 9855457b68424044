package plan_test

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

// Live objects store the owned-fields annotation, so later releases must not change its
// format.
func TestOwnedFieldsAnnotationFormat(t *testing.T) {
	desired := parseObject(fmt.Sprintf(podSpecFormat, "containers: [{name: c, args: [a]}], readinessGates: [{conditionType: t}]"))
	_, actual, _ := strings.Cut(newFakeServer(t).planObjects(desired)[0].Object.GetAnnotations()[fieldsAnnotation], " ")
	assertEqual(t, actual, `{"apiVersion":{},"kind":{},"metadata":{"name":{}},"spec":{"template":{"spec":{`+
		`"containers":{"c":{"args":{},"name":{}}},"readinessGates":{"0":{"conditionType":{}}}}}}}`)
}

func TestOwnedFieldsIncludeKubectlLastApplied(t *testing.T) {
	const lastApplied = `kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {"a": "1", "applied": "1"}}'`
	runManifestCases(t, configMapFormat, map[string]manifestCase{
		"union with the plan's fields": {
			before: "data: {a: '1', planned: '1'}", liveEdit: "{metadata: {annotations: {" + lastApplied + "}}, data: {applied: '1', foreign: '1'}}", after: "data: {a: '1'}",
			expected:       "update ConfigMap data[applied] data[planned]",
			expectedFields: "{metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: null}}, data: {foreign: '1'}}",
		},
		"kubectl wrote last":              {before: "data: {a: '1'}", liveEdit: "{metadata: {annotations: {" + lastApplied + "}}, data: {applied: '1'}}", after: "data: {a: '1', applied: '1'}"},
		"invalid owned-fields annotation": {before: "data: {a: '1', b: '1'}", liveEdit: `{metadata: {annotations: {setwright.io/fields: '0 {"data": {"b": {}, "c": 1}}'}}}`, after: "data: {a: '1'}"},
	})
}

func TestMakeAdoptsStatefulSet(t *testing.T) {
	const after = glanceSpec + "skipDatabaseJobs: true\n"
	const before = after + "env: [{name: OLD}]"
	for name, hasLastApplied := range map[string]bool{"created by kubectl apply": true, "created by another tool": false} {
		t.Run(name, func(t *testing.T) {
			server := installSpec(t, before)
			server.getStatefulSet().Annotations[fieldsAnnotation] = ""
			if hasLastApplied {
				applied := testutil.FindObject[*appsv1.StatefulSet](t, buildObjects(t, before), "")
				server.getStatefulSet().Annotations[corev1.LastAppliedConfigAnnotation] = string(testutil.Must(json.Marshal(applied)))
			}
			server.assertPlan(before, "")
			server.executePlan(server.assertPlan(after, "update StatefulSet restarts spec.template.spec.containers[glance-httpd].env[OLD]"))
			server.assertPlan(after, "")
		})
	}
}

func TestAdoptionDisablesPVCDeletion(t *testing.T) {
	server := installSpec(t, galeraSpec)
	delete(server.getStatefulSet().Annotations, fieldsAnnotation)
	server.getStatefulSet().Spec.PersistentVolumeClaimRetentionPolicy = &appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{WhenDeleted: "Retain", WhenScaled: "Delete"}
	server.assertPlan(galeraSpec, "update StatefulSet spec.persistentVolumeClaimRetentionPolicy.whenScaled")
}

func TestMakeRemovesOwnerReferenceFromCredentials(t *testing.T) {
	const spec = galeraSpec + "owner: {apiVersion: v1, kind: Thing, name: a, uid: u}\n"
	for name, usePlan := range map[string]bool{"created by a plan": true, "created directly": false} {
		t.Run(name, func(t *testing.T) {
			secrets := buildCredentials(t, spec+"storage: {deleteWithWorkload: true}", nil)
			server := newFakeServer(t)
			if usePlan {
				server.executePlan(server.planObjects(secrets...))
			} else {
				server.live = secrets
			}
			steps := server.planObjects(buildCredentials(t, spec, server.live)...)
			assertEqual(t, len(steps.Changes()), len(secrets))
			server.executePlan(steps)
			for _, secret := range server.live {
				assertEqual(t, len(secret.GetOwnerReferences()), 0)
			}
		})
	}
}

func buildCredentials(t testing.TB, spec string, live []workload.Object) []workload.Object {
	return workload.List(testutil.Must(testutil.ParseSpecs(t, spec)[0].BuildCredentials(workload.Select[*corev1.Secret](live), time.Now())))
}
