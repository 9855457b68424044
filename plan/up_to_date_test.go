package plan_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/convert"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

// customObject is a typed custom resource.
type customObject struct {
	metav1.TypeMeta
	metav1.ObjectMeta
	Spec customSpec
}

type customSpec struct {
	Enabled bool
	Ratio   *float64
	Counts  map[string]int
}

func (o *customObject) DeepCopyObject() runtime.Object { return ptr.To(*o) }

func TestIsUpToDateComparesFields(t *testing.T) {
	const secretFormat = "{apiVersion: v1, kind: Secret, metadata: {name: a}, %s}"
	const selector = "selector: {matchLabels: {a: b}}"
	// If the field after is empty, it defaults to the field before. liveEdit is a JSON merge
	// patch.
	for name, c := range map[string]struct {
		format, before, liveEdit, after string
		expected                        bool
	}{
		"server defaults and status":   {format: podSpecFormat, before: "containers: [{name: c}]", liveEdit: "{status: {replicas: 3}}", expected: true},
		"changed value, same fields":   {format: configMapFormat, before: "data: {a: old}", liveEdit: "{data: {a: new}}", after: "data: {a: new}", expected: true},
		"removed string":               {format: podSpecFormat, before: "hostname: h, subdomain: s", after: "hostname: h"},
		"removed boolean":              {format: deploymentFormat, before: "paused: true, replicas: 1", after: "replicas: 1"},
		"removed integer":              {format: deploymentFormat, before: "minReadySeconds: 1, replicas: 1", after: "replicas: 1"},
		"removed label":                {format: metadataFormat, before: "labels: {a: b, c: d}", after: "labels: {a: b}"},
		"foreign label":                {format: metadataFormat, before: "labels: {a: b}", liveEdit: "{metadata: {labels: {c: d}}}", expected: true},
		"missing empty label":          {format: metadataFormat, before: "labels: {a: ''}", liveEdit: "{metadata: {labels: null}}"},
		"missing finalizer":            {format: metadataFormat, before: "finalizers: [a]", liveEdit: "{metadata: {finalizers: null}}"},
		"pointer to zero":              {format: deploymentFormat, before: "replicas: 0", liveEdit: "{spec: {replicas: 1}}"},
		"missing pointer":              {format: deploymentFormat, before: "replicas: 0", liveEdit: "{spec: {replicas: null}}"},
		"empty string in list":         {format: serviceFormat, before: "externalIPs: ['']", liveEdit: "{spec: {externalIPs: [a]}}"},
		"pointer to zero IntOrString":  {format: deploymentFormat, before: "strategy: {rollingUpdate: {maxSurge: 0}}", liveEdit: "{spec: {strategy: {rollingUpdate: {maxSurge: 1}}}}"},
		"equal quantity":               {format: podSpecFormat, before: "overhead: {memory: 1Gi}", liveEdit: buildPodSpecPatch("overhead: {memory: 1073741824}"), expected: true},
		"equal quantity pointer":       {format: podSpecFormat, before: "volumes: [{name: v, emptyDir: {sizeLimit: 1Ki}}]", after: "volumes: [{name: v, emptyDir: {sizeLimit: 1024}}]", expected: true},
		"changed quantity pointer":     {format: podSpecFormat, before: "volumes: [{name: v, emptyDir: {sizeLimit: 1Ki}}]", after: "volumes: [{name: v, emptyDir: {sizeLimit: 1}}]"},
		"equal bytes":                  {format: secretFormat, before: "data: {a: YQ==}", expected: true},
		"changed bytes":                {format: secretFormat, before: "data: {a: YQ==}", after: "data: {a: Yg==}"},
		"extended selector":            {format: deploymentFormat, before: selector, liveEdit: "{spec: {selector: {matchExpressions: [{key: c, operator: Exists}]}}}"},
		"extra field before selector":  {format: deploymentFormat, before: selector, liveEdit: "{spec: {replicas: 2}}", expected: true},
		"no annotation":                {format: configMapFormat, before: "data: {a: b}", liveEdit: removeAnnotations, expected: true},
		"no annotation, extra pointer": {format: configMapFormat, before: "data: {a: b}", liveEdit: "{metadata: {annotations: null}, immutable: true}"},
		"no annotation, extra map":     {format: configMapFormat, liveEdit: "{metadata: {annotations: null}, data: {a: b}}"},
		"no annotation, extra list":    {format: configMapFormat, liveEdit: "{metadata: {annotations: null, finalizers: [a]}}"},
		"invalid fingerprint":          {format: configMapFormat, liveEdit: "{metadata: {annotations: {setwright.io/fields: 'x {}'}}}"},
		"custom resource":              {format: customFormat, before: "a: [{b: 1.5}, true, c], matchLabels: {a: b}", liveEdit: "{spec: {defaulted: 1}}", expected: true},
		"custom, changed list":         {format: customFormat, before: "a: [1]", liveEdit: "{spec: {a: [2]}}"},
		"custom, list became scalar":   {format: customFormat, before: "a: []", liveEdit: "{spec: {a: 1}}"},
		"custom, map became scalar":    {format: customFormat, before: "a: {}", liveEdit: "{spec: {a: 1}}"},
		"custom, removed field":        {format: customFormat, before: "a: 1, b: 1", after: "a: 1"},
		"custom, no annotation":        {format: customFormat, before: "a: 1", liveEdit: removeAnnotations},
	} {
		t.Run(name, func(t *testing.T) {
			live := applyMergePatch(installObjects(t, parseObject(fmt.Sprintf(c.format, c.before))).live[0], cmp.Or(c.liveEdit, "{}"))
			assertEqual(t, plan.IsUpToDate(parseObject(fmt.Sprintf(c.format, cmp.Or(c.after, c.before))), live), c.expected)
		})
	}
}

func TestIsUpToDateComparesTypedCustomResource(t *testing.T) {
	for name, c := range map[string]struct {
		desired, live customSpec
		expected      bool
	}{
		"equal":                {customSpec{Enabled: true, Ratio: ptr.To(0.5)}, customSpec{Enabled: true, Ratio: ptr.To(0.5)}, true},
		"false is a value":     {customSpec{}, customSpec{Enabled: true}, false},
		"unsupported map type": {customSpec{Counts: map[string]int{"a": 1}}, customSpec{Counts: map[string]int{"a": 1}}, false},
	} {
		t.Run(name, func(t *testing.T) {
			desired, live := &customObject{Spec: c.desired}, &customObject{Spec: c.live}
			live.Annotations = map[string]string{fieldsAnnotation: plan.ComputeFingerprint(desired) + " {}"}
			assertEqual(t, plan.IsUpToDate(desired, live), c.expected)
		})
	}
}

// Live objects store fingerprints, so a change of the hash disables the fast path for those
// objects.
func TestComputeFingerprintIsStable(t *testing.T) {
	custom := &unstructured.Unstructured{Object: map[string]any{
		"apiVersion": "example.com/v1", "kind": "Thing", "spec": map[string]any{"hosts": []any{"a", "b"}, "size": int64(1)},
	}}
	assertEqual(t, plan.ComputeFingerprint(custom), "b47369c72fd449af")
	configMap := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a", Finalizers: []string{"f"}}, Data: map[string]string{"a": "b", "c": "d"}}
	assertEqual(t, plan.ComputeFingerprint(configMap), "4bd136cc5bc63d26")
	configMap.Annotations = map[string]string{fieldsAnnotation: "is excluded"}
	assertEqual(t, plan.ComputeFingerprint(configMap), "4bd136cc5bc63d26")
}

func TestMakeIsNoOpForEveryInstalledCase(t *testing.T) {
	for _, c := range testutil.LoadCases(t, "") {
		t.Run(c.Name, func(t *testing.T) {
			desired := buildObjects(t, c.Text)
			server := installObjects(t, desired...)
			assertEqual(t, summarizePlan(server.planObjects(desired...)), "")
			for i, object := range desired {
				if !plan.IsUpToDate(object, server.live[i]) {
					t.Errorf("IsUpToDate is false for the %T %s, expected true", object, object.GetName())
				}
			}
			// Unstructured live objects force the full merge.
			for i, object := range server.live {
				server.live[i] = convertToUnstructured(object)
			}
			assertEqual(t, summarizePlan(server.planObjects(desired...)), "")
			for _, object := range server.live {
				unstructured.RemoveNestedField(object.(*unstructured.Unstructured).Object, "metadata", "annotations", fieldsAnnotation)
			}
			assertEqual(t, summarizePlan(server.planObjects(desired...)), "")
		})
	}
}

func TestMakeDetectsDriftInEveryDesiredField(t *testing.T) {
	desiredObjects := buildObjects(t, testutil.LoadCases(t, "etcd/every-shared-field")[0].Text)
	server, editCount := installObjects(t, desiredObjects...), 0
	for i, desired := range desiredObjects {
		live := convertToUnstructured(server.live[i])
		editEachScalar(convertToUnstructured(desired).Object, live.Object, "", func(path string) {
			if path == ".kind" || path == ".apiVersion" || strings.HasPrefix(path, ".metadata.name") || strings.Contains(path, "volumeClaimTemplates") {
				return
			}
			editCount++
			edited := testutil.Must(convert.ToTyped(live)).(workload.Object)
			if len(newFakeServer(t, edited).planObjects(desired).Changes()) == 0 {
				t.Errorf("%T: the plan is empty after an edit of %s, expected a change", desired, path)
			}
		})
	}
	if editCount < 400 {
		t.Errorf("editCount is %d, expected at least 400", editCount)
	}
}

// editEachScalar modifies in live each scalar that desired has, calls visit with
// its path, and restores the scalar.
func editEachScalar(desired, live any, path string, visit func(path string)) {
	editChild := func(desiredChild, original any, setChild func(any), childPath string) {
		switch original := original.(type) {
		case string:
			setChild("1" + original)
		case int64:
			setChild(original + 1)
		case bool:
			setChild(!original)
		default:
			editEachScalar(desiredChild, original, childPath, visit)
			return
		}
		visit(childPath)
		setChild(original)
	}
	switch desired := desired.(type) {
	case map[string]any:
		live := live.(map[string]any)
		for key, child := range desired {
			editChild(child, live[key], func(value any) { live[key] = value }, path+"."+key)
		}
	case []any:
		live := live.([]any)
		for i, item := range desired {
			editChild(item, live[i], func(value any) { live[i] = value }, fmt.Sprint(path, "[", i, "]"))
		}
	}
}
