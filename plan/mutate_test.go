package plan_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/plan"
)

func TestMutateOverwritesLiveObject(t *testing.T) {
	desired := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Data: map[string]string{"key": "old"}}
	live := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a"}}
	assertEqual(t, plan.Mutate(live, desired, plan.Options{}), nil)
	if live.Data["key"] != "old" || live.Annotations[fieldsAnnotation] == "" {
		t.Fatalf("after Mutate, data is %v and annotations are %v; expected key=old and the annotation %s", live.Data, live.Annotations, fieldsAnnotation)
	}

	live.ResourceVersion, live.Labels = "1", map[string]string{"foreign": "label"}
	before := formatYAML(live)
	assertEqual(t, plan.Mutate(live, desired, plan.Options{}), nil)
	assertEqual(t, formatYAML(live), before)

	desired.Data["key"] = "new"
	assertEqual(t, plan.Mutate(live, desired, plan.Options{}), nil)
	assertEqual(t, fmt.Sprintln(live.Data, live.Labels, live.ResourceVersion), "map[key:new] map[foreign:label] 1\n")
}

func TestMutateReturnsErrorWhenUpdateIsInsufficient(t *testing.T) {
	const prefix = "the change cannot be applied as a single update:\n"
	for name, c := range map[string]struct{ format, live, desired, expected string }{
		"recreate": {configMapFormat, "immutable: true, data: {a: old}", "immutable: true, data: {a: new}",
			prefix + "recreate ConfigMap a\n    because: the ConfigMap is immutable\n    ~ data[a]\n"},
		"several steps": {statefulSetFormat, "spec: {serviceName: old}", "spec: {serviceName: new}",
			prefix + "create ConfigMap a-successor\nrecreate StatefulSet a\n    because: " + recreateReason + "\n    ~ spec.serviceName\ndelete ConfigMap a-successor\n"},
	} {
		t.Run(name, func(t *testing.T) {
			live := installObjects(t, parseObject(fmt.Sprintf(c.format, c.live))).live[0]
			before := formatYAML(live)
			assertError(t, plan.Mutate(live, parseObject(fmt.Sprintf(c.format, c.desired)), plan.Options{}), c.expected)
			assertEqual(t, formatYAML(live), before)
		})
	}
	t.Run("invalid object", func(t *testing.T) {
		assertError(t, plan.Mutate(&corev1.Service{}, &corev1.Service{}, plan.Options{}), "desired[0]: metadata.name of the Service is empty")
	})
}
