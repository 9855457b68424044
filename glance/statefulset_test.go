package glance_test

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/glance"
	"github.com/setwright/setwright/internal/testutil"
)

func TestStatefulSetUsesHostResourcesOnlyWhenPrivileged(t *testing.T) {
	for extraYAML, expected := range map[string]bool{"imageCache: {size: 1Gi}": false, "privileged: true": true} {
		t.Run(extraYAML, func(t *testing.T) {
			pod := testutil.Must(glance.StatefulSet(parseSpec(t, extraYAML))).Spec.Template.Spec
			hasHostPath := slices.ContainsFunc(pod.Volumes, func(v corev1.Volume) bool { return v.HostPath != nil })
			if pod.HostPID != expected || hasHostPath != expected {
				t.Errorf("the pod has hostPID=%t and hostPath=%t, expected both to be %t", pod.HostPID, hasHostPath, expected)
			}
		})
	}
}

func TestStatefulSetDefaultsReplicasOnlyWithFileBackend(t *testing.T) {
	if actual := testutil.Must(glance.StatefulSet(parseSpec(t, ""))).Spec.Replicas; ptr.Deref(actual, 0) != 1 {
		t.Errorf("file backend: actual replicas %v, expected 1", actual)
	}
	if actual := testutil.Must(glance.StatefulSet(parseSpec(t, cephYAML))).Spec.Replicas; actual != nil {
		t.Errorf("RBD backend: actual replicas %d, expected nil", *actual)
	}
}
