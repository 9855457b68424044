package workload_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestParseGuardsRoundTripsStatefulSetAnnotations(t *testing.T) {
	expected := map[string]workload.Guard{
		"version": {Name: "version", Value: "3.6", Rule: workload.NextMinor, Remedy: "first; second", Detail: "3.6.1", MinPreviousVersion: "3.5.2"},
		"layout":  {Name: "layout", Rule: workload.Keep},
	}
	annotations := newTestBuilder(workload.Spec{}).StatefulSet(workload.Set{
		Pod: workload.Pod{Containers: []corev1.Container{{Name: "main"}}}, Quorum: true, Guards: slices.Collect(maps.Values(expected)),
	}).Annotations
	if actual := workload.ParseGuards(annotations); !maps.Equal(actual, expected) {
		t.Errorf("ParseGuards: actual %+v, expected %+v", actual, expected)
	}
	if actual := annotations[workload.GetGuardAnnotationKey("version")]; actual != "next-minor; 3.6; first; second" {
		t.Errorf("version guard annotation is %q, expected %q", actual, "next-minor; 3.6; first; second")
	}
}

func TestParseGuardsPreservesAnUnknownRule(t *testing.T) {
	actual := workload.ParseGuards(map[string]string{"guard.setwright.io/a": "future"})
	if expected := (map[string]workload.Guard{"a": {Name: "a", Rule: "future"}}); !maps.Equal(actual, expected) {
		t.Errorf("ParseGuards: actual %+v, expected %+v", actual, expected)
	}
}

func TestStatefulSetValidatesGuards(t *testing.T) {
	const errorFormat = `Set.Guards: Invalid value: %q: must have a Name, a Rule, and a Value without "; "`
	for name, c := range map[string]struct {
		guard    workload.Guard
		expected string
	}{
		"valid":   {workload.Guard{Name: "g", Rule: workload.Keep, Value: "a;b"}, ""},
		"no name": {workload.Guard{Rule: workload.Keep}, fmt.Sprintf(errorFormat, "")},
		"no rule": {workload.Guard{Name: "g"}, fmt.Sprintf(errorFormat, "g")},
	} {
		t.Run(name, func(t *testing.T) {
			b := newTestBuilder(workload.Spec{})
			b.StatefulSet(workload.Set{Pod: buildMinimalPod(), Guards: []workload.Guard{c.guard}})
			testutil.AssertErrors(t, b.Errors(nil), c.expected)
		})
	}
}
