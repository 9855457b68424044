package testutil

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/workload"
)

// FindObject returns the object in objects that has type T and the given name, or the first of
// that type if name is empty.
func FindObject[T workload.Object](t testing.TB, objects []workload.Object, name string) (found T) {
	t.Helper()
	for _, object := range workload.Select[T](objects) {
		if name == "" || object.GetName() == name {
			return object
		}
	}
	t.Fatalf("found no object of type %T with the name %q, expected one", found, name)
	return found
}

// BuildPod returns a pod with the given name and status.phase Running. isReady sets its Ready
// condition.
func BuildPod(name string, isReady bool) *corev1.Pod {
	pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: name}, Status: corev1.PodStatus{Phase: corev1.PodRunning}}
	if isReady {
		pod.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodReady, Status: corev1.ConditionTrue}}
	}
	return pod
}
