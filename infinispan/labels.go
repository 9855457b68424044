package infinispan

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// PodLabels returns the labels to set on the live pod, so that labels can change without a
// restart. previous is the last value of desired; only its keys are removed. The
// selector's labels, those of the StatefulSet controller and CoordinatorLabel never
// change.
func PodLabels(statefulSet *appsv1.StatefulSet, pod *corev1.Pod, previous, desired map[string]string) map[string]string {
	selector := ptr.Deref(statefulSet.Spec.Selector, metav1.LabelSelector{}).MatchLabels
	isProtected := func(key string) bool {
		_, isInSelector := selector[key]
		return isInSelector || key == CoordinatorLabel || key == appsv1.StatefulSetPodNameLabel ||
			key == appsv1.StatefulSetRevisionLabel || key == appsv1.PodIndexLabel
	}
	labels := map[string]string{}
	for key, value := range pod.Labels {
		if _, wasManaged := previous[key]; !wasManaged || isProtected(key) {
			labels[key] = value
		}
	}
	for key, value := range desired {
		if !isProtected(key) {
			labels[key] = value
		}
	}
	return labels
}

// PropagatedLabels returns the labels of resource to copy to the spec's PodLabels and
// Labels. The annotations infinispan.org/podTargetLabels and infinispan.org/targetLabels,
// and their operator variants, list the keys.
func PropagatedLabels(resource metav1.Object) (pods, objects map[string]string) {
	selectLabels := func(annotations ...string) map[string]string {
		labels := map[string]string{}
		for _, annotation := range annotations {
			for key := range strings.SplitSeq(resource.GetAnnotations()["infinispan.org/"+annotation], ",") {
				key = strings.TrimSpace(key)
				if value := resource.GetLabels()[key]; value != "" {
					labels[key] = value
				}
			}
		}
		return labels
	}
	return selectLabels("operatorPodTargetLabels", "podTargetLabels"), selectLabels("operatorTargetLabels", "targetLabels")
}
