package workload_test

import (
	"reflect"
	"testing"

	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestStatefulSetOmitsMetadataFromImmutableFields(t *testing.T) {
	before, after := buildStatefulSet(t, ""), buildStatefulSet(t, `image: other:1
labels: {a: b, app.kubernetes.io/instance: other}
podLabels: {c: d}
annotations: {e: f}
owner: {apiVersion: v1, kind: A, name: a, uid: u}`)
	if !reflect.DeepEqual(before.Spec.Selector, after.Spec.Selector) || !reflect.DeepEqual(before.Spec.VolumeClaimTemplates, after.Spec.VolumeClaimTemplates) {
		t.Errorf("selector and volumeClaimTemplates are %v and %v, expected the unchanged %v and %v", after.Spec.Selector, after.Spec.VolumeClaimTemplates, before.Spec.Selector, before.Spec.VolumeClaimTemplates)
	}
	if pod := buildStatefulSet(t, "labels: {a: b}\nannotations: {e: f}").Spec.Template; !reflect.DeepEqual(pod, before.Spec.Template) {
		t.Errorf("pod template with labels and annotations set is %+v, expected the unchanged %+v", pod, before.Spec.Template)
	}
}

func TestStatefulSetDefaultsReplicas(t *testing.T) {
	for name, c := range map[string]struct {
		defaultReplicas        int32
		specReplicas, expected *int32
	}{
		"no default":                 {0, nil, nil},
		"default":                    {3, nil, ptr.To[int32](3)},
		"explicit zero":              {3, ptr.To[int32](0), ptr.To[int32](0)},
		"explicit without a default": {0, ptr.To[int32](2), ptr.To[int32](2)},
	} {
		t.Run(name, func(t *testing.T) {
			b := workload.New(workload.Definition{Replicas: c.defaultReplicas}, &workload.Spec{Replicas: c.specReplicas})
			testutil.AssertEqual(t, b.StatefulSet(workload.Set{Pod: buildMinimalPod()}).Spec.Replicas, c.expected)
		})
	}
}

func TestStatefulSetWritesAnnotationsForPlan(t *testing.T) {
	for name, c := range map[string]struct {
		specYAML string
		set      workload.Set
		expected map[string]string
	}{
		"none":            {},
		"Quorum":          {"", workload.Set{Quorum: true}, map[string]string{metadatakeys.Quorum: metadatakeys.Majority}},
		"ShrinkByOne":     {"", workload.Set{ShrinkByOne: true}, map[string]string{metadatakeys.Quorum: metadatakeys.AllButOne}},
		"DisposableClaim": {"", workload.Set{DisposableClaim: "cache"}, map[string]string{metadatakeys.Disposable: "cache"}},
		"resources":       {"resources: {}", workload.Set{}, map[string]string{metadatakeys.OwnResources: "main"}},
	} {
		t.Run(name, func(t *testing.T) {
			c.set.Pod = buildMinimalPod()
			testutil.AssertEqual(t, newBuilderFromYAML(t, c.specYAML).StatefulSet(c.set).Annotations, c.expected)
		})
	}
}

func TestStatefulSetDeletesPVCsOnlyWithDeleteWithWorkload(t *testing.T) {
	assertEqualsYAML(t, buildStatefulSet(t, "").Spec.PersistentVolumeClaimRetentionPolicy, "{whenDeleted: Retain, whenScaled: Retain}")
	assertEqualsYAML(t, buildStatefulSet(t, "storage: {deleteWithWorkload: true}").Spec.PersistentVolumeClaimRetentionPolicy, "{whenDeleted: Delete, whenScaled: Retain}")
}
