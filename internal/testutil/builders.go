package testutil

import (
	"reflect"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/setwright/setwright/workload"
)

// AdaptBuilder converts build, which builds one object, to the function type that
// [AssertBuildersMatchObjects] accepts.
func AdaptBuilder[S any, O workload.Object](build func(S) (O, error)) func(S) (workload.Object, error) {
	return func(spec S) (workload.Object, error) { return build(spec) }
}

// AssertBuildersMatchObjects checks that builders together return exactly the objects
// of BuildObjects, and that each returns an object for at least one case of kind.
// The golden files therefore cover every builder.
func AssertBuildersMatchObjects[S any](t *testing.T, kind string, builders ...func(S) (workload.Object, error)) {
	isCovered := make([]bool, len(builders))
	for _, c := range LoadCases(t, kind) {
		unmatched := slices.DeleteFunc(Must(ParseSpecs(t, c.Text)[0].BuildObjects()), func(object workload.Object) bool {
			return object.GetObjectKind().GroupVersionKind().Kind == "Certificate"
		})
		// The builders of single objects reject a spec with several workload IDs.
		isRejected := false
		for i, build := range builders {
			object, err := build(ParseSpec[S](t, c.Text))
			if err != nil {
				isRejected = true
				continue
			}
			if reflect.ValueOf(object).IsNil() {
				continue
			}
			index := slices.IndexFunc(unmatched, func(candidate workload.Object) bool { return reflect.DeepEqual(candidate, object) })
			if index < 0 {
				t.Fatalf("%s: builder %d returned a %T that equals no object of BuildObjects, expected one match", c.Name, i, object)
			}
			isCovered[i], unmatched = true, slices.Delete(unmatched, index, index+1)
		}
		if len(unmatched) > 0 && !isRejected {
			t.Errorf("%s: no builder returned the %T %s, expected a builder for each object of BuildObjects", c.Name, unmatched[0], unmatched[0].GetName())
		}
	}
	if i := slices.Index(isCovered, false); i >= 0 {
		t.Errorf("builder %d returned an object for 0 cases, expected at least one", i)
	}
}

// BenchmarkBuilder measures build and a deep copy of its result, for each case of
// kind that build accepts.
func BenchmarkBuilder[S any, O runtime.Object](b *testing.B, kind string, build func(S) (O, error)) {
	for _, c := range LoadCases(b, kind) {
		spec := ParseSpec[S](b, c.Text)
		object, err := build(spec)
		if err != nil {
			continue
		}
		b.Run(c.Name+"/build", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Must(build(spec))
			}
		})
		b.Run(c.Name+"/deepcopy", func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				object.DeepCopyObject()
			}
		})
	}
}
