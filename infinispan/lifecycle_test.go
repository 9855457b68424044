package infinispan_test

import (
	"fmt"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/internal/testutil"
)

const (
	// upgradeYAML changes the member protocol, which requires a full stop.
	upgradeYAML = "memberTLS: {disabled: true}"

	unhealthyReason   = " (the caches are unhealthy or rebalancing)"
	allUnreadyReason  = " (pods are not ready: grid-0, grid-1, grid-2)"
	cancelledStep     = "Wait (the scale-down is cancelled)"
	unschedulableStep = "Scale 2 (the pod with the highest ordinal is unschedulable and is not a cluster member)"
)

// stepCase is one call of NextStep. modify, if not nil, changes a healthy cluster
// of liveReplicas members. expected is in the format of formatStep.
type stepCase struct {
	name, extraYAML string
	liveReplicas    int
	modify          func(*infinispan.Observed)
	expected        string
}

// assertSteps runs cases with State.Phase set to phase, and with State.Members set to 3 unless
// phase is empty.
func assertSteps(t *testing.T, phase infinispan.Phase, cases []stepCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.name, func(t *testing.T) {
			observed := buildHealthyCluster(t, c.liveReplicas)
			if phase != "" {
				observed.State = infinispan.State{Phase: phase, Members: 3}
			}
			if c.modify != nil {
				c.modify(&observed)
			}
			assertEqual(t, formatStep(testutil.Must(infinispan.NextStep(parseSpec(t, c.extraYAML), observed))), c.expected)
		})
	}
}

// formatStep formats step as "ACTION [TARGET] [(REASON)] [-> PHASE/MEMBERS]".
func formatStep(step infinispan.Step) string {
	text := strings.TrimSpace(string(step.Action) + " " + step.Pod)
	if step.Action == infinispan.Scale {
		text += fmt.Sprint(" ", step.Replicas)
	}
	for _, object := range step.Objects {
		switch object := object.(type) {
		case *appsv1.StatefulSet:
			text += fmt.Sprint(" replicas=", *object.Spec.Replicas)
		case *corev1.PersistentVolumeClaim:
			text += fmt.Sprintf(" %s %s %s/%s", object.APIVersion, object.Kind, object.Namespace, object.Name)
		}
	}
	if step.Reason != "" {
		text += " (" + step.Reason + ")"
	}
	if step.State != (infinispan.State{}) {
		text += fmt.Sprintf(" -> %s/%d", step.State.Phase, step.State.Members)
	}
	return text
}

func setUnhealthy(o *infinispan.Observed) { o.Healthy = false }

func removePods(o *infinispan.Observed) { o.Pods = nil }

func removeStatefulSet(o *infinispan.Observed) { o.Set = nil }

// setImagePullFailure makes every pod in o unready, with only a sidecar running.
func setImagePullFailure(o *infinispan.Observed) {
	for _, pod := range o.Pods {
		pod.Status = corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{
			{Name: "sidecar", State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}},
			{Name: "infinispan", State: corev1.ContainerState{Waiting: &corev1.ContainerStateWaiting{Reason: "ErrImagePull"}}},
		}}
	}
}

// setServersStarting makes every pod in o unready, with its server running.
func setServersStarting(o *infinispan.Observed) {
	for _, pod := range o.Pods {
		pod.Status = corev1.PodStatus{ContainerStatuses: []corev1.ContainerStatus{
			{Name: "infinispan", State: corev1.ContainerState{Running: &corev1.ContainerStateRunning{}}},
		}}
	}
}

// withPodCondition returns a modifier that makes the pod with the given ordinal unready, with
// a single condition of conditionType and reason.
func withPodCondition(ordinal int, conditionType corev1.PodConditionType, reason string) func(*infinispan.Observed) {
	return func(o *infinispan.Observed) {
		o.Pods[ordinal].Status = corev1.PodStatus{Conditions: []corev1.PodCondition{{Type: conditionType, Reason: reason}}}
	}
}

func TestNextStepWhileRunning(t *testing.T) {
	setLastUnschedulable := withPodCondition(2, corev1.PodScheduled, corev1.PodReasonUnschedulable)
	assertSteps(t, "", []stepCase{
		{"applies an unchanged spec", "", 3, nil, "Apply replicas=3"},
		{"creates a missing StatefulSet", "", 0, removeStatefulSet, "Apply replicas=3"},
		{"applies an upgrade at zero replicas", upgradeYAML, 0, nil, "Apply replicas=3"},
		{"scales up while unhealthy", "replicas: 5", 3, setUnhealthy, "Apply replicas=5"},
		{"delays a scale-down while unhealthy", "replicas: 1", 3, setUnhealthy, "Wait" + unhealthyReason},
		{"delays a scale-down without servers", "replicas: 1", 3, setImagePullFailure, "Wait" + allUnreadyReason},
		{"starts a scale-down", "replicas: 1", 3, nil, "Wait (starting a scale-down by one member) -> Shrinking/3"},
		{"removes an unschedulable pod", "replicas: 1", 3, setLastUnschedulable, unschedulableStep},
		{"removes an unschedulable pod before a shutdown", "replicas: 0", 3, setLastUnschedulable, unschedulableStep},
		{"keeps a desired unschedulable pod", "replicas: 3", 3, setLastUnschedulable, "Apply replicas=3"},
		{"waits for an unschedulable lower ordinal", "replicas: 1", 3, withPodCondition(1, corev1.PodScheduled, corev1.PodReasonUnschedulable), "Wait (pods are not ready: grid-1)"},
		{"waits for a scheduled pod", "replicas: 1", 3, withPodCondition(2, corev1.PodScheduled, ""), "Wait (pods are not ready: grid-2)"},
		{"ignores other condition types", "replicas: 1", 3, withPodCondition(2, corev1.PodReady, corev1.PodReasonUnschedulable), "Wait (pods are not ready: grid-2)"},
		{"skips the shutdown without servers", upgradeYAML, 3, setImagePullFailure, "Scale 0 -> Stopping/3"},
		{"waits for starting servers", upgradeYAML, 3, setServersStarting, "Wait" + allUnreadyReason},
		{"waits for missing pods", upgradeYAML, 3, removePods, "Wait" + allUnreadyReason},
		{"waits for cluster views", "replicas: 0", 3, func(o *infinispan.Observed) { o.Views = nil }, "Wait (pod grid-0 did not report a cluster view)"},
		{"starts a shutdown", "replicas: 0", 3, nil, "DisableRebalancing grid-0 -> ShuttingDown/3"},
		{"starts an upgrade", upgradeYAML, 3, nil, "DisableRebalancing grid-0 -> ShuttingDown/3"},
		{"defaults live replicas to 1", "replicas: 0", 1, func(o *infinispan.Observed) { o.Set.Spec.Replicas = nil }, "DisableRebalancing grid-0 -> ShuttingDown/1"},
	})
}

func TestNextStepWhileShrinking(t *testing.T) {
	const (
		deleteStep      = "Delete v1 PersistentVolumeClaim demo/data-volume-grid-2"
		rebalancingStep = "Apply replicas=2" + unhealthyReason + " -> Shrinking/3"
	)
	assertSteps(t, infinispan.Shrinking, []stepCase{
		{"removes only one member", "replicas: 1", 3, nil, "Apply replicas=2 -> Shrinking/3"},
		{"removes the last surplus member", "replicas: 2", 3, nil, "Apply replicas=2 -> Shrinking/3"},
		{"cancels while unhealthy", "replicas: 1", 3, setUnhealthy, cancelledStep},
		{"cancels after a reverted spec", "replicas: 3", 3, nil, cancelledStep},
		{"cancels for a shutdown", "replicas: 0", 3, nil, cancelledStep},
		{"cancels after manual scaling", "replicas: 1", 1, nil, cancelledStep},
		{"waits for rebalancing", "replicas: 1", 2, setUnhealthy, rebalancingStep},
		{"waits for rebalancing before a scale-up", "replicas: 3", 2, setUnhealthy, rebalancingStep},
		{"waits for rebalancing before a shutdown", "replicas: 0", 2, setUnhealthy, rebalancingStep},
		{"deletes the PVC", "replicas: 1", 2, nil, deleteStep},
		{"deletes the PVC before a scale-up", "replicas: 3", 2, nil, deleteStep},
		{"does not apply an upgrade", upgradeYAML, 2, setUnhealthy, "Wait" + unhealthyReason + " -> Shrinking/3"},
		{"cancels for an upgrade without servers", upgradeYAML, 2, setImagePullFailure, cancelledStep},
	})
}

func TestNextStepWhileShuttingDown(t *testing.T) {
	assertSteps(t, infinispan.ShuttingDown, []stepCase{
		{"shuts down the caches", "replicas: 0", 3, nil, "ShutDown grid-0 -> Stopping/3"},
		{"selects a ready pod", "replicas: 0", 3, withPodCondition(0, corev1.PodScheduled, ""), "ShutDown grid-1 -> Stopping/3"},
		{"waits for a ready pod", "replicas: 0", 3, setServersStarting, "Wait (no pod is ready) -> ShuttingDown/3"},
		{"scales after a completed shutdown", "replicas: 0", 3, func(o *infinispan.Observed) { o.ShutDown = true }, "Scale 0 -> Stopping/3"},
		{"scales without servers", upgradeYAML, 3, setImagePullFailure, "Scale 0 -> Stopping/3"},
		{"finishes at zero replicas", "replicas: 0", 0, nil, "Wait (the cluster has stopped) -> Stopped/3"},
	})
}

func TestNextStepWhileStopping(t *testing.T) {
	addPod := func(o *infinispan.Observed) { o.Pods = append(o.Pods, testutil.BuildPod("grid-0", true)) }
	assertSteps(t, infinispan.Stopping, []stepCase{
		{"scales to zero", "", 3, nil, "Scale 0 -> Stopping/3"},
		{"scales one replica to zero", "", 1, nil, "Scale 0 -> Stopping/3"},
		{"waits for pod termination", "", 0, addPod, "Wait (pods are still terminating) -> Stopping/3"},
		{"finishes without pods", "", 0, nil, "Wait (the cluster has stopped) -> Stopped/3"},
	})
}

func TestNextStepWhileStopped(t *testing.T) {
	const startStep = "Apply replicas=3 (the StatefulSet has no replicas) -> Starting/3"
	assertSteps(t, infinispan.Stopped, []stepCase{
		{"stays stopped", "replicas: 0", 0, nil, "Wait (the cluster has stopped) -> Stopped/3"},
		{"restarts the previous member count", "replicas: 2", 0, nil, startStep},
		{"deletes the StatefulSet for an upgrade", upgradeYAML, 0, nil, "Delete replicas=0 -> Stopped/3"},
		{"recreates the StatefulSet", upgradeYAML, 0, removeStatefulSet, startStep},
	})
}

func TestNextStepWhileStarting(t *testing.T) {
	const applyStep = "Apply replicas=3" + allUnreadyReason + " -> Starting/3"
	assertSteps(t, infinispan.Starting, []stepCase{
		{"waits for pods", "", 3, removePods, applyStep},
		{"applies the spec without servers", "", 3, setImagePullFailure, applyStep},
		{"finishes the restart before a shutdown", "replicas: 0", 3, setServersStarting, applyStep},
		{"restores the member count", "", 2, nil, "Apply replicas=3 -> Starting/3"},
		{"finishes a single-member restart", "", 1, func(o *infinispan.Observed) { o.State.Members = 1 }, "EnableRebalancing grid-0"},
		{"enables rebalancing", "", 3, nil, "EnableRebalancing grid-0"},
		{"enables rebalancing before another upgrade", upgradeYAML, 3, nil, "EnableRebalancing grid-0"},
		{"does not apply another upgrade", upgradeYAML, 3, setServersStarting, "Wait" + allUnreadyReason + " -> Starting/3"},
		{"stops for an upgrade without servers", upgradeYAML, 3, setImagePullFailure, "Scale 0 -> Stopping/3"},
		{"stops for a shutdown without servers", "replicas: 0", 3, setImagePullFailure, "Scale 0 -> Stopping/3"},
	})
}

func TestNextStepRejectsInvalidInput(t *testing.T) {
	for name, c := range map[string]struct {
		extraYAML string
		state     infinispan.State
		expected  string
	}{
		"invalid spec":    {"expose: {ingress: {}}", infinispan.State{}, "expose.ingress.host: Required value"},
		"no member count": {"", infinispan.State{Phase: infinispan.Stopped}, `state.members must be at least 1 in phase "Stopped", but is 0`},
		"unknown phase":   {"", infinispan.State{Phase: "Paused", Members: 1}, `unknown state.phase "Paused"`},
	} {
		t.Run(name, func(t *testing.T) {
			step, err := infinispan.NextStep(parseSpec(t, c.extraYAML), infinispan.Observed{State: c.state})
			assertEqual(t, fmt.Sprint(err), c.expected)
			assertEqual(t, step, infinispan.Step{})
		})
	}
}
