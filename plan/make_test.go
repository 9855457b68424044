package plan_test

import (
	"fmt"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

func TestMakeRejectsInvalidObjects(t *testing.T) {
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: "a"}}
	// PartialObjectMetadata has a built-in kind but not that kind's Go type.
	buildPartial := func(apiVersion, kind string) workload.Object {
		return &metav1.PartialObjectMetadata{TypeMeta: metav1.TypeMeta{APIVersion: apiVersion, Kind: kind}, ObjectMeta: metav1.ObjectMeta{Name: "a"}}
	}
	for name, c := range map[string]struct {
		desired, live workload.Object
		expected      string
	}{
		"nil desired object": {nil, service, "desired[0]: object of type <nil> is nil"},
		"nil live pointer":   {service, (*corev1.Service)(nil), "live[0]: object of type *v1.Service is nil"},
		"empty name":         {&corev1.Service{}, service, "desired[0]: metadata.name of the Service is empty"},
		"live Secret of another Go type": {
			&corev1.Secret{ObjectMeta: service.ObjectMeta}, buildPartial("v1", "Secret"),
			"desired[0]: object a has type *v1.PartialObjectMetadata, expected *v1.Secret",
		},
		"live StatefulSet of another Go type": {
			&appsv1.StatefulSet{ObjectMeta: service.ObjectMeta}, buildPartial("apps/v1", "StatefulSet"),
			"desired[0]: object a has type *v1.PartialObjectMetadata, expected *v1.StatefulSet",
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := plan.Make([]workload.Object{c.desired}, []workload.Object{c.live}, plan.Options{})
			assertError(t, err, c.expected)
		})
	}
	t.Run("duplicate object", func(t *testing.T) {
		_, err := plan.Make([]workload.Object{service, service}, nil, plan.Options{})
		assertError(t, err, "desired[1]: duplicate Service a")
	})
}

func TestMakeUpdatesChangedFields(t *testing.T) {
	const spec, restart = etcdSpec + "defrag: {disabled: true}\n", "update StatefulSet restarts "
	for name, c := range map[string]struct{ before, after, expected string }{
		"equal quantity":       {"resources: {limits: {memory: 1Gi}}", "resources: {limits: {memory: 1073741824}}", ""},
		"removed env variable": {"env: [{name: A, value: a}]", "", restart + etcdContainerPath + "env[A]"},
		"zero value":           {"env: [{name: A, value: a}]", "env: [{name: A}]", restart + etcdContainerPath + "env[A].value"},
		"removed field":        {"priorityClassName: high", "", restart + "spec.template.spec.priorityClassName"},
		"removed pod label":    {"podLabels: {a: b}", "", restart + "spec.template.metadata.labels[a]"},
		"removed probe":        {"", "probes: {startup: {disabled: true}}", restart + etcdContainerPath + "startupProbe"},
		"different probe handler": {"", "probes: {liveness: {exec: {command: [x]}}}",
			restart + etcdContainerPath + "livenessProbe.httpGet " + etcdContainerPath + "livenessProbe.exec"},
		"reordered env":              {"env: [{name: A}, {name: B}]", "env: [{name: B}, {name: A}]", restart + etcdContainerPath + "env[B]"},
		"removed server default":     {"imagePullPolicy: IfNotPresent", "", "update StatefulSet" + annotationUpdate},
		"removed object":             {"monitor: {}", "", "delete ServiceMonitor"},
		"membership becomes managed": {"", "membership: {members: [0, 1, 2]}", "create ConfigMap; update StatefulSet metadata.annotations[guard.setwright.io/members]; delete ConfigMap"},
	} {
		t.Run(name, func(t *testing.T) {
			server := installSpec(t, spec+c.before)
			server.executePlan(server.assertPlan(spec+c.after, c.expected))
			server.assertPlan(spec+c.after, "")
		})
	}
}

func TestMakeWaitsForObjectThatIsBeingDeleted(t *testing.T) {
	runManifestCases(t, configMapFormat, map[string]manifestCase{
		"deletionTimestamp": {liveEdit: "{metadata: {deletionTimestamp: '2020-01-01T00:00:00Z'}}", expected: "wait ConfigMap", expectedReasons: "the live object is being deleted: metadata.deletionTimestamp is set"},
	})
}

func TestMakeCreatesObjectWithoutServerMetadata(t *testing.T) {
	desired := parseObject(`{apiVersion: v1, kind: ConfigMap, metadata: {name: a, uid: u, resourceVersion: "5", managedFields: [{manager: m}],
		annotations: {a: b, kubectl.kubernetes.io/last-applied-configuration: "{}"}}}`)
	created := newFakeServer(t).planObjects(desired)[0].Object
	_, ownedFields, _ := strings.Cut(created.GetAnnotations()[fieldsAnnotation], " ")
	assertEqual(t, ownedFields, `{"apiVersion":{},"kind":{},"metadata":{"annotations":{"a":{}},"name":{}}}`)
	delete(created.GetAnnotations(), fieldsAnnotation)
	assertEqual(t, formatYAML(created), formatYAML(parseObject("{apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {a: b}}}")))
}

func TestMakeAcceptsGoValuesInUnstructuredObject(t *testing.T) {
	buildObject := func(size any) workload.Object {
		return &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "example.com/v1", "kind": "Thing",
			"metadata": map[string]any{"name": "a", "labels": map[string]string{"b": "c"}},
			"spec":     map[string]any{"size": size, "hosts": []string{"x"}},
		}}
	}
	server := installObjects(t, buildObject(1))
	assertEqual(t, server.live[0].GetLabels()["b"], "c")
	for size, expected := range map[any]string{1: "", 1.0: "", 2: "update Thing spec.size", 1.5: "update Thing spec.size"} {
		t.Run(fmt.Sprintf("%T %v", size, size), func(t *testing.T) {
			assertEqual(t, summarizePlan(server.planObjects(buildObject(size))), expected)
		})
	}
}

func TestSelectorReturnsWorkloadLabel(t *testing.T) {
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"a": "b"}}}
	assertEqual(t, plan.Selector(service) == nil, true)
	service.Labels[workloadLabel] = "etcd.store"
	assertEqual(t, fmt.Sprint(plan.Selector(service)), "map[setwright.io/workload:etcd.store]")
}
