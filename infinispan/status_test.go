package infinispan_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/internal/testutil"
)

func TestStatusGroupsDesiredPodsByReadiness(t *testing.T) {
	pods := []*corev1.Pod{testutil.BuildPod("grid-2", true), testutil.BuildPod("grid-0", false)}
	assertEqual(t, infinispan.Status(buildHealthyCluster(t, 3).Set, pods), infinispan.PodStatus{Ready: []string{"grid-2"}, Starting: []string{"grid-0", "grid-1"}})
	assertEqual(t, infinispan.Status(buildHealthyCluster(t, 0).Set, nil), infinispan.PodStatus{Stopped: []string{"grid"}})
	assertEqual(t, infinispan.Status(nil, nil), infinispan.PodStatus{})
}

func TestWellFormedComparesClusterViews(t *testing.T) {
	for name, c := range map[string]struct {
		modify   func(*infinispan.Observed)
		expected string
	}{
		"different order": {func(o *infinispan.Observed) { o.Views["grid-1"] = []string{"grid-1", "grid-0"} }, "True: "},
		"no StatefulSet":  {func(o *infinispan.Observed) { o.Set = nil }, "Unknown: the StatefulSet has no replicas"},
		"missing pod":     {func(o *infinispan.Observed) { o.Pods = o.Pods[:1] }, "Unknown: pods are not ready: grid-1"},
		"missing view":    {func(o *infinispan.Observed) { delete(o.Views, "grid-1") }, "Unknown: pod grid-1 did not report a cluster view"},
		"partial view": {
			func(o *infinispan.Observed) { o.Views["grid-1"] = []string{"grid-1"} },
			"False: pod grid-1 reports the cluster view [grid-1]; expected the same 2 members on every pod",
		},
		"different members": {
			func(o *infinispan.Observed) { o.Views["grid-1"] = []string{"grid-1", "other"} },
			"False: pod grid-1 reports the cluster view [grid-1 other]; expected the same 2 members on every pod",
		},
	} {
		t.Run(name, func(t *testing.T) {
			observed := buildHealthyCluster(t, 2)
			c.modify(&observed)
			status, reason := infinispan.WellFormed(observed.Set, observed.Pods, observed.Views)
			assertEqual(t, string(status)+": "+reason, c.expected)
		})
	}
}

func TestStuckPodsSelectsOutdatedPodsWithFailedInitContainer(t *testing.T) {
	statefulSet := buildStatefulSet(t, minimalYAML)
	statefulSet.Status.UpdateRevision = "new"
	current := statefulSet.Spec.Template.Spec.InitContainers[0]
	for name, c := range map[string]struct {
		exitCode       int32
		revision       string
		initContainers []corev1.Container
		expected       []string
	}{
		"different command":       {1, "", []corev1.Container{{Name: "prepare"}}, []string{"grid-0"}},
		"old revision":            {1, "old", []corev1.Container{current}, []string{"grid-0"}},
		"no failure":              {0, "old", nil, nil},
		"injected init container": {1, "new", []corev1.Container{current, {Name: "injected"}}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			pod := testutil.BuildPod("grid-0", false)
			pod.Labels, pod.Spec.InitContainers = map[string]string{"controller-revision-hash": c.revision}, c.initContainers
			pod.Status.InitContainerStatuses = []corev1.ContainerStatus{
				{LastTerminationState: corev1.ContainerState{Terminated: &corev1.ContainerStateTerminated{ExitCode: c.exitCode}}},
			}
			assertEqual(t, infinispan.StuckPods(statefulSet, []*corev1.Pod{pod}), c.expected)
		})
	}
}
