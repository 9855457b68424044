package infinispan

import (
	"cmp"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/workload"
)

// NextStep returns the next step that moves the observed cluster towards spec. If no
// lifecycle operation is needed, the action is Apply.
//
// Zero replicas shut the cluster down gracefully, and a positive count restarts it. If
// [UpgradeRequired] is true, the steps shut the cluster down and then restart it. A scale-down
// removes one member at a time, and deletes its PersistentVolumeClaim after the remaining
// members have rebalanced.
func NextStep(spec Spec, observed Observed) (Step, error) {
	b := newClusterBuilder(&spec)
	objects, err := b.Objects(b.buildObjects()...)
	if err != nil {
		return Step{}, err
	}
	l := lifecycle{Observed: observed, desiredReplicas: b.Replicas(), needsUpgrade: b.isUpgradeRequired(observed.Set), objects: objects}
	if observed.Set != nil {
		l.liveReplicas = ptr.Deref(observed.Set.Spec.Replicas, 1)
	}
	if l.needsUpgrade {
		b.validateUpgrade(l.getDesiredStatefulSet(), observed.Set)
	}
	step, err := l.selectStep()
	if err != nil {
		return Step{}, err
	}
	return workload.Result(b.Builder, step)
}

func (l lifecycle) selectStep() (Step, error) {
	if l.State.Phase != "" && l.State.Members < 1 {
		return Step{}, fmt.Errorf("state.members must be at least 1 in phase %q, but is %d", l.State.Phase, l.State.Members)
	}
	switch l.State.Phase {
	case "":
		return l.handleRunningPhase(), nil
	case Shrinking:
		return l.handleShrinkingPhase(), nil
	case ShuttingDown:
		return l.handleShuttingDownPhase(), nil
	case Stopping:
		return l.handleStoppingPhase(), nil
	case Stopped, Starting:
		return l.handleRestart(), nil
	}
	return Step{}, fmt.Errorf("unknown state.phase %q", l.State.Phase)
}

// lifecycle holds the inputs from which the next step is selected.
type lifecycle struct {
	Observed
	desiredReplicas, liveReplicas int32
	needsUpgrade                  bool
	objects                       []workload.Object // the StatefulSet is the last element
}

// setPhase returns step with a State that has phase and the observed member count, or with
// the zero State if phase is empty.
func (l lifecycle) setPhase(phase Phase, step Step) Step {
	if phase != "" {
		step.State = State{Phase: phase, Members: l.State.Members}
	}
	return step
}

func (l lifecycle) buildWaitStep(reason string) Step {
	return Step{Action: Wait, Reason: reason, State: l.State}
}

func (l lifecycle) getDesiredStatefulSet() *appsv1.StatefulSet {
	return l.objects[len(l.objects)-1].(*appsv1.StatefulSet)
}

func (l lifecycle) buildApplyStep(phase Phase, replicas int32, reason string) Step {
	l.getDesiredStatefulSet().Spec.Replicas = &replicas
	return l.setPhase(phase, Step{Action: Apply, Objects: l.objects, Reason: reason})
}

// getUnhealthyReason returns why removing a member is unsafe, or "" if it is safe.
func (l lifecycle) getUnhealthyReason() string {
	if wellFormed, reason := WellFormed(l.Set, l.Pods, l.Views); wellFormed != metav1.ConditionTrue {
		return reason
	}
	if !l.Healthy {
		return "the caches are unhealthy or rebalancing"
	}
	return ""
}

func (l lifecycle) findReadyPod() string { return cmp.Or(Status(l.Set, l.Pods).Ready...) }

func (l lifecycle) requiresFullStop() bool { return l.desiredReplicas == 0 || l.needsUpgrade }

// hasNoRunningServer reports whether pods exist but none runs a server, as after an image pull
// failure. In that case there are no caches to shut down.
func (l lifecycle) hasNoRunningServer() bool {
	return len(l.Pods) > 0 && !slices.ContainsFunc(l.Pods, func(pod *corev1.Pod) bool {
		return workload.IsPodReady(pod) || slices.ContainsFunc(pod.Status.ContainerStatuses, func(status corev1.ContainerStatus) bool {
			return status.Name == serverContainerName && status.State.Running != nil
		})
	})
}

// isLastPodUnschedulable reports whether a scale-up failed because the scheduler found no node
// for the pod with the highest ordinal.
func (l lifecycle) isLastPodUnschedulable() bool {
	return slices.ContainsFunc(l.Pods, func(pod *corev1.Pod) bool {
		return pod.Name == fmt.Sprintf("%s-%d", l.Set.Name, l.liveReplicas-1) && slices.ContainsFunc(pod.Status.Conditions, func(c corev1.PodCondition) bool {
			return c.Type == corev1.PodScheduled && c.Reason == corev1.PodReasonUnschedulable
		})
	})
}

func (l lifecycle) handleRunningPhase() Step {
	if l.liveReplicas == 0 || (!l.requiresFullStop() && l.desiredReplicas >= l.liveReplicas) {
		return l.buildApplyStep("", l.desiredReplicas, "")
	}
	switch reason := l.getUnhealthyReason(); {
	case l.requiresFullStop() && l.hasNoRunningServer():
		return Step{Action: Scale, State: State{Phase: Stopping, Members: l.liveReplicas}}
	case l.isLastPodUnschedulable():
		return Step{Action: Scale, Replicas: l.liveReplicas - 1, Reason: "the pod with the highest ordinal is unschedulable and is not a cluster member"}
	case reason != "":
		return l.buildWaitStep(reason)
	case l.requiresFullStop():
		return Step{Action: DisableRebalancing, Pod: l.findReadyPod(), State: State{Phase: ShuttingDown, Members: l.liveReplicas}}
	}
	// Persist State.Phase before scaling, so that the PVC is still deleted after a controller
	// crash.
	return Step{Action: Wait, Reason: "starting a scale-down by one member", State: State{Phase: Shrinking, Members: l.liveReplicas}}
}

// handleShrinkingPhase removes the member with the highest ordinal, then its PVC. A later
// scale-up would otherwise restore deleted entries from that PVC.
func (l lifecycle) handleShrinkingPhase() Step {
	remainingMembers, reason := l.State.Members-1, l.getUnhealthyReason()
	switch {
	case l.liveReplicas == remainingMembers && reason == "":
		return Step{Action: Delete, Objects: l.buildPVCReferences(remainingMembers)}
	case l.liveReplicas == remainingMembers && !l.needsUpgrade: // Finish this scale-down before any other replica change.
	case l.liveReplicas == remainingMembers && !l.hasNoRunningServer():
		return l.buildWaitStep(reason)
	case l.liveReplicas != remainingMembers+1 || l.requiresFullStop() || l.desiredReplicas > remainingMembers || reason != "":
		return Step{Action: Wait, Reason: "the scale-down is cancelled"}
	}
	return l.buildApplyStep(Shrinking, remainingMembers, reason)
}

func (l lifecycle) buildPVCReferences(ordinal int32) []workload.Object {
	var pvcs []workload.Object
	for _, template := range l.Set.Spec.VolumeClaimTemplates {
		pvcs = append(pvcs, &corev1.PersistentVolumeClaim{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "PersistentVolumeClaim"},
			ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprintf("%s-%s-%d", template.Name, l.Set.Name, ordinal), Namespace: l.Set.Namespace},
		})
	}
	return pvcs
}

func (l lifecycle) handleShuttingDownPhase() Step {
	switch {
	case l.ShutDown || l.liveReplicas == 0 || l.hasNoRunningServer():
		return l.handleStoppingPhase()
	case l.findReadyPod() == "":
		return l.buildWaitStep("no pod is ready")
	}
	return l.setPhase(Stopping, Step{Action: ShutDown, Pod: l.findReadyPod()})
}

func (l lifecycle) handleStoppingPhase() Step {
	switch {
	case l.liveReplicas > 0:
		return l.setPhase(Stopping, Step{Action: Scale})
	case len(l.Pods) > 0:
		return l.buildWaitStep("pods are still terminating")
	}
	return l.setPhase(Stopped, Step{Action: Wait, Reason: "the cluster has stopped"})
}

// handleRestart returns the step that starts State.Members replicas, regardless of the spec,
// because the caches wait for every previous member. The spec's replica count applies
// afterwards.
func (l lifecycle) handleRestart() Step {
	wellFormed, reason := WellFormed(l.Set, l.Pods, l.Views)
	switch {
	case l.liveReplicas == 0 && l.desiredReplicas == 0:
		return l.setPhase(Stopped, Step{Action: Wait, Reason: "the cluster has stopped"})
	case l.liveReplicas == 0 && l.needsUpgrade:
		// Recreate the StatefulSet, whose immutable fields may differ. The Services keep their addresses.
		return l.setPhase(Stopped, Step{Action: Delete, Objects: []workload.Object{l.Set.DeepCopy()}})
	case wellFormed == metav1.ConditionTrue && l.liveReplicas == l.State.Members:
		return Step{Action: EnableRebalancing, Pod: l.findReadyPod()}
	case l.requiresFullStop() && l.hasNoRunningServer():
		return l.setPhase(Stopping, Step{Action: Scale})
	case l.needsUpgrade: // The spec changed again, and its servers cannot join the running ones.
		return l.buildWaitStep(reason)
	}
	return l.buildApplyStep(Starting, l.State.Members, reason)
}
