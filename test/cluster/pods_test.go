package cluster

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/setwright/setwright/workload"
)

// defaultTimeout is the timeout of operations that have no documented time limit.
const defaultTimeout = 5 * time.Minute

func getPodNames(statefulSetName string, ordinals ...int) []string {
	var pods []string
	for _, ordinal := range ordinals {
		pods = append(pods, statefulSetName+"-"+strconv.Itoa(ordinal))
	}
	return pods
}

// getPod returns the pod called name, and waits up to a minute for it to exist.
func (ns *testNamespace) getPod(name string) *corev1.Pod {
	ns.Helper()
	var pod corev1.Pod
	ns.waitUntil(time.Minute, func() error { return api.Get(ns.Context(), ns.getObjectKey(name), &pod) })
	return &pod
}

func (ns *testNamespace) getPodIP(ctx context.Context, name string) (string, error) {
	var pod corev1.Pod
	if err := podCache.Get(ctx, ns.getObjectKey(name), &pod); err != nil {
		return "", err
	}
	if pod.Status.PodIP == "" || pod.Status.Phase == corev1.PodFailed || pod.Status.Phase == corev1.PodSucceeded {
		return "", fmt.Errorf("pod %s has an empty status.podIP, expected an IP address", name)
	}
	return pod.Status.PodIP, nil
}

// getRestartCounts returns the pods' UIDs and container restart counts as a string, which changes when a
// container restarts or a pod is replaced.
func (ns *testNamespace) getRestartCounts(pods ...string) string {
	ns.Helper()
	var ids []string
	for _, name := range pods {
		pod := ns.getPod(name)
		for _, status := range pod.Status.ContainerStatuses {
			ids = append(ids, fmt.Sprint(name, "/", pod.UID, "/", status.RestartCount))
		}
	}
	return strings.Join(ids, " ")
}

// waitForStatefulSet waits up to timeout until the StatefulSet called name has exactly
// replicas pods, all ready and at its update revision.
func (ns *testNamespace) waitForStatefulSet(name string, replicas int, timeout time.Duration) {
	ns.Helper()
	ns.waitUntil(timeout, func() error {
		var statefulSet appsv1.StatefulSet
		if err := api.Get(ns.Context(), ns.getObjectKey(name), &statefulSet); err != nil {
			return err
		}
		if statefulSet.Status.ObservedGeneration < statefulSet.Generation || int(statefulSet.Status.Replicas) != replicas {
			return fmt.Errorf("StatefulSet %s has %d pods, expected %d", name, statefulSet.Status.Replicas, replicas)
		}
		for ordinal := range replicas {
			var pod corev1.Pod
			if err := api.Get(ns.Context(), ns.getObjectKey(getPodNames(name, ordinal)[0]), &pod); err != nil {
				return err
			}
			if !workload.IsPodReady(&pod) || pod.Labels[appsv1.StatefulSetRevisionLabel] != statefulSet.Status.UpdateRevision {
				return fmt.Errorf("pod %s has ready=%v and revision %s, expected true and %s", pod.Name, workload.IsPodReady(&pod), pod.Labels[appsv1.StatefulSetRevisionLabel], statefulSet.Status.UpdateRevision)
			}
		}
		return nil
	})
}

// killPods terminates each of pods simultaneously. Under test/testbed their processes receive
// SIGKILL; on other clusters the grace period is one second.
func (ns *testNamespace) killPods(pods ...string) {
	ns.Helper()
	// Send SIGSTOP first, so that the kubelet can neither stop the containers gracefully nor restart them.
	containerIDs := ns.getContainerIDs(pods...)
	signalContainers(syscall.SIGSTOP, containerIDs)
	deleted := ns.requestPodDeletion(pods, client.GracePeriodSeconds(1))
	signalContainers(syscall.SIGKILL, containerIDs)
	ns.waitForPodDeletion(deleted)
}

// deletePods deletes the pods gracefully and concurrently, and waits for their deletion.
func (ns *testNamespace) deletePods(pods []string) {
	ns.Helper()
	ns.waitForPodDeletion(ns.requestPodDeletion(pods))
}

func (ns *testNamespace) requestPodDeletion(names []string, options ...client.DeleteOption) (pods []*corev1.Pod) {
	ns.Helper()
	for _, name := range names {
		pods = append(pods, ns.getPod(name))
	}
	for _, pod := range pods {
		ns.requireNoError(client.IgnoreNotFound(api.Delete(ns.Context(), pod, options...)))
	}
	return pods
}

func (ns *testNamespace) waitForPodDeletion(pods []*corev1.Pod) {
	ns.Helper()
	for _, pod := range pods {
		ns.waitUntil(defaultTimeout, func() error {
			var livePod corev1.Pod
			if err := api.Get(ns.Context(), ns.getObjectKey(pod.Name), &livePod); err != nil || livePod.UID != pod.UID {
				return client.IgnoreNotFound(err)
			}
			if len(livePod.Finalizers) > 0 && livePod.Status.Phase != corev1.PodRunning && livePod.Status.Phase != corev1.PodPending {
				return nil // The pod has terminated, and only the finalizer of blockPodRecreation remains.
			}
			return fmt.Errorf("pod %s still exists, expected it to be deleted", pod.Name)
		})
	}
}

// blockPodRecreation adds a finalizer that prevents the replacement of the pods after their deletion, as a
// node failure does. The returned function removes it.
func (ns *testNamespace) blockPodRecreation(pods ...string) (unblockPod func()) {
	ns.Helper()
	setFinalizers := func(finalizersJSON string) {
		for _, name := range pods {
			ns.waitUntil(time.Minute, func() error { return api.Patch(ns.Context(), ns.getPod(name), buildFinalizerPatch(finalizersJSON)) })
		}
	}
	setFinalizers(`["example.com/block-recreation"]`)
	ns.Cleanup(func() { // A finalizer left by a failed test would block the deletion of the namespace.
		for _, name := range pods {
			_ = api.Patch(context.Background(), &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Namespace: ns.namespace, Name: name}}, buildFinalizerPatch("null"))
		}
	})
	return sync.OnceFunc(func() { setFinalizers("null") })
}

func buildFinalizerPatch(finalizersJSON string) client.Patch {
	return client.RawPatch(types.MergePatchType, []byte(`{"metadata":{"finalizers":`+finalizersJSON+`}}`))
}
