package infinispan_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/internal/testutil"
)

func TestPodLabelsPreservesProtectedAndUnmanagedLabels(t *testing.T) {
	pod := testutil.BuildPod("grid-0", true)
	pod.Labels = map[string]string{"app.kubernetes.io/name": "infinispan", "coordinator": "true", "old": "1", "mesh": "on"}
	previous, desired := map[string]string{"old": "1", "coordinator": "x"}, map[string]string{"new": "2", "app.kubernetes.io/name": "other"}
	assertEqual(t, infinispan.PodLabels(buildStatefulSet(t, minimalYAML), pod, previous, desired),
		map[string]string{"app.kubernetes.io/name": "infinispan", "coordinator": "true", "mesh": "on", "new": "2"})
}

func TestPropagatedLabelsSelectsKeysListedInAnnotations(t *testing.T) {
	podLabels, objectLabels := infinispan.PropagatedLabels(&metav1.ObjectMeta{
		Labels: map[string]string{"team": "a", "tier": "b", "blank": "", "unlisted": "c"},
		Annotations: map[string]string{
			"infinispan.org/podTargetLabels": " team , blank,absent", "infinispan.org/operatorPodTargetLabels": "tier", "infinispan.org/targetLabels": "team",
		},
	})
	assertEqual(t, podLabels, map[string]string{"team": "a", "tier": "b"})
	assertEqual(t, objectLabels, map[string]string{"team": "a"})
}
