package workload_test

import (
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

// The tests of the shared fields build an etcd StatefulSet, which has the simplest spec.
const minimalSpec = "kind: etcd\nname: store\nnamespace: demo\nversion: 3.6.17\n"

func buildStatefulSet(t *testing.T, text string) *appsv1.StatefulSet {
	t.Helper()
	return testutil.Must(etcd.StatefulSet(testutil.ParseSpec[etcd.Spec](t, minimalSpec+text)))
}

// assertErrors appends each key of cases to base, and compares the validation errors with
// its value. In an expected message, "..." replaces text that depends on the apimachinery version.
func assertErrors(t *testing.T, base string, cases map[string][]string) {
	t.Helper()
	for text, expected := range cases {
		t.Run(text, func(t *testing.T) {
			spec := testutil.ParseSpecs(t, base+"\n"+text)[0]
			errs := spec.Validate(nil)
			if !slices.EqualFunc(errs, expected, func(err *field.Error, message string) bool {
				prefix, suffix, isPattern := strings.Cut(message, "...")
				return err.Error() == message || (isPattern && strings.HasPrefix(err.Error(), prefix) && strings.Contains(err.Error(), suffix))
			}) {
				t.Errorf("validation errors:\nactual   %q\nexpected %q", errs, expected)
			}
			if objects, err := spec.BuildObjects(); len(expected) > 0 && (err == nil || objects != nil) {
				t.Errorf("BuildObjects returned %d objects and the error %v, expected only an error", len(objects), err)
			}
		})
	}
}

func newTestBuilder(spec workload.Spec) *workload.Builder {
	spec.Name, spec.Namespace, spec.Image = "a", "demo", "thing:1"
	return workload.New(workload.Definition{Kind: "thing"}, &spec)
}

// newBuilderFromYAML returns the result of newTestBuilder for the workload.Spec decoded from
// specYAML.
func newBuilderFromYAML(t *testing.T, specYAML string) *workload.Builder {
	t.Helper()
	return newTestBuilder(testutil.ParseYAML[workload.Spec](t, specYAML))
}

// buildMinimalPod returns a pod with one container, named "main".
func buildMinimalPod() workload.Pod {
	return workload.Pod{Containers: []corev1.Container{{Name: "main"}}}
}

func assertEqualsYAML[T any](t *testing.T, actual T, expectedYAML string) {
	t.Helper()
	testutil.AssertEqual(t, actual, testutil.ParseYAML[T](t, expectedYAML))
}

func getCustomResourceSpec(object workload.Object) any {
	return object.(*unstructured.Unstructured).Object["spec"]
}
