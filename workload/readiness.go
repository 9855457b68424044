package workload

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

// SetReady reports whether a live StatefulSet has exactly the desired number of
// pods, all updated and ready.
func SetReady(statefulSet *appsv1.StatefulSet) bool {
	if statefulSet == nil {
		return false
	}
	desiredReplicas, status := ptr.Deref(statefulSet.Spec.Replicas, 1), statefulSet.Status
	return status.ObservedGeneration >= statefulSet.Generation && status.Replicas == desiredReplicas && status.UpdatedReplicas == desiredReplicas && status.ReadyReplicas == desiredReplicas
}

// IsPodReady reports whether pod is ready and is not being deleted.
func IsPodReady(pod *corev1.Pod) bool {
	return pod.DeletionTimestamp == nil && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
		return c.Type == corev1.PodReady && c.Status == corev1.ConditionTrue
	})
}
