package infinispan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/workload"
)

// PodStatus groups a cluster's pods by readiness, for a custom resource's status.
type PodStatus struct {
	// Ready lists the desired pods that are ready, and Starting lists those that are not
	// ready.
	Ready, Starting []string
	// Stopped contains the StatefulSet's name if it has zero replicas.
	Stopped []string
}

// Status groups the desired pods of the live statefulSet, which may be nil, by the
// readiness of the live pods.
func Status(statefulSet *appsv1.StatefulSet, pods []*corev1.Pod) PodStatus {
	var status PodStatus
	if statefulSet == nil {
		return status
	}
	replicas := ptr.Deref(statefulSet.Spec.Replicas, 1)
	if replicas == 0 {
		status.Stopped = []string{statefulSet.Name}
	}
	ready := map[string]bool{}
	for _, pod := range pods {
		ready[pod.Name] = workload.IsPodReady(pod)
	}
	for ordinal := range int(replicas) {
		if name := statefulSet.Name + "-" + strconv.Itoa(ordinal); ready[name] {
			status.Ready = append(status.Ready, name)
		} else {
			status.Starting = append(status.Starting, name)
		}
	}
	return status
}

// WellFormed reports whether the pods of statefulSet form a single cluster, with a reason
// if the result is not True. views maps each pod's name to the members that it reports,
// and omits pods that did not respond.
func WellFormed(statefulSet *appsv1.StatefulSet, pods []*corev1.Pod, views map[string][]string) (metav1.ConditionStatus, string) {
	status := Status(statefulSet, pods)
	switch {
	case len(status.Starting) > 0:
		return metav1.ConditionUnknown, "pods are not ready: " + strings.Join(status.Starting, ", ")
	case len(status.Ready) == 0:
		return metav1.ConditionUnknown, "the StatefulSet has no replicas"
	}
	for _, pod := range status.Ready {
		if len(views[pod]) == 0 {
			return metav1.ConditionUnknown, "pod " + pod + " did not report a cluster view"
		}
	}
	firstView := slices.Sorted(slices.Values(views[status.Ready[0]]))
	for _, pod := range status.Ready {
		if view := slices.Sorted(slices.Values(views[pod])); len(view) != len(status.Ready) || !slices.Equal(view, firstView) {
			return metav1.ConditionFalse, fmt.Sprintf("pod %s reports the cluster view %v; expected the same %d members on every pod", pod, view, len(status.Ready))
		}
	}
	return metav1.ConditionTrue, ""
}

// StuckPods returns the sorted names of the pods to delete: those with a failed init
// container whose init containers or revision differ from those of statefulSet.
func StuckPods(statefulSet *appsv1.StatefulSet, pods []*corev1.Pod) []string {
	hasFailed := func(state corev1.ContainerState) bool {
		return state.Terminated != nil && state.Terminated.ExitCode != 0
	}
	var stuckPodNames []string
	for _, pod := range pods {
		isFailing := slices.ContainsFunc(pod.Status.InitContainerStatuses, func(status corev1.ContainerStatus) bool {
			return !status.Ready && (hasFailed(status.State) || hasFailed(status.LastTerminationState))
		})
		// Admission webhooks inject init containers, so compare only those in the template.
		isOutdated := slices.ContainsFunc(statefulSet.Spec.Template.Spec.InitContainers, func(desired corev1.Container) bool {
			return !slices.ContainsFunc(pod.Spec.InitContainers, func(live corev1.Container) bool {
				return live.Name == desired.Name && slices.Equal(live.Command, desired.Command) && slices.Equal(live.Args, desired.Args)
			})
		})
		revision := pod.Labels[appsv1.StatefulSetRevisionLabel]
		isSuperseded := revision != "" && statefulSet.Status.UpdateRevision != "" && revision != statefulSet.Status.UpdateRevision
		if isFailing && (isOutdated || isSuperseded) {
			stuckPodNames = append(stuckPodNames, pod.Name)
		}
	}
	slices.Sort(stuckPodNames)
	return stuckPodNames
}
