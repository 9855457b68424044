package plan

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/workload"
)

// statefulSetDiff is the objectDiff of a StatefulSet.
type statefulSetDiff struct {
	*objectDiff
	desiredStatefulSet, liveStatefulSet *appsv1.StatefulSet
	desiredGuards, liveGuards           map[string]workload.Guard
	// targetReplicas is spec.replicas after the change.
	liveReplicas, targetReplicas int32
}

func newStatefulSetDiff(diff *objectDiff) (d statefulSetDiff, err error) {
	d.objectDiff = diff
	if d.desiredStatefulSet, err = convertToBuiltIn[*appsv1.StatefulSet](diff.desired); err != nil {
		return d, err
	}
	if d.liveStatefulSet, err = convertToBuiltIn[*appsv1.StatefulSet](diff.live); err != nil {
		return d, err
	}
	d.desiredGuards, d.liveGuards = workload.ParseGuards(d.desiredStatefulSet.Annotations), workload.ParseGuards(d.liveStatefulSet.Annotations)
	d.liveReplicas = ptr.Deref(d.liveStatefulSet.Spec.Replicas, 1)
	d.targetReplicas = d.liveReplicas
	if diff.changesPath("spec.replicas") {
		d.targetReplicas = ptr.Deref(d.desiredStatefulSet.Spec.Replicas, 1)
	}
	return d, nil
}

// isStopped reports whether the live StatefulSet is scaled to zero and has no pods.
func (d statefulSetDiff) isStopped() bool {
	return d.liveReplicas == 0 && d.liveStatefulSet.Status.Replicas == 0
}

func (d statefulSetDiff) isStatusStale() bool {
	return d.liveStatefulSet.Status.ObservedGeneration < d.liveStatefulSet.Generation
}

func (p *planner) buildStatefulSetSteps(diff *objectDiff) ([]Step, error) {
	d, err := newStatefulSetDiff(diff)
	if err != nil {
		return nil, err
	}
	expansionSteps, blocker := p.checkStatefulSet(d)
	if blocker == nil && !p.options.Repair {
		blocker = d.checkHealth()
	}
	if blocker != nil {
		p.retainReplacementConfigMap(d.key)
		step := blocker.blockStep(d.buildStep(blocker.action))
		// Members configured with a higher replica count than the StatefulSet's would wait for
		// pods that do not exist. A caller that manages membership updates the member list
		// itself.
		step.blocksConfigMaps = d.changesPath("spec.template.metadata.annotations["+metadatakeys.Config+"]") ||
			(d.changesPath("spec.replicas") && !d.hasManagedMembership())
		return []Step{step}, nil
	}
	if !d.changesImmutableSpec("replicas", "ordinals", "template", "updateStrategy", "persistentVolumeClaimRetentionPolicy", "minReadySeconds") {
		return d.buildUpdateSteps()
	}
	p.steps = append(p.steps, expansionSteps...)
	return p.buildStatefulSetRecreateSteps(d)
}

// checkStatefulSet runs the checks that Options.Repair does not override. It
// returns the steps that expand PVCs, or a blocker.
func (p *planner) checkStatefulSet(d statefulSetDiff) ([]Step, *blocker) {
	if blocker := d.checkSelector(); blocker != nil {
		return nil, blocker
	}
	if blocker := d.checkGuards(); blocker != nil {
		return nil, blocker
	}
	if blocker := d.checkScaleDown(); blocker != nil {
		return nil, blocker
	}
	return p.checkStorage(d)
}

// checkScaleDown returns a blocker if the change removes too many members at once. Scaling to
// zero is allowed.
func (d statefulSetDiff) checkScaleDown() *blocker {
	if d.targetReplicas == 0 {
		return nil
	}
	quorum := d.desiredStatefulSet.Annotations[metadatakeys.Quorum]
	if quorum == metadatakeys.Majority && 2*d.targetReplicas < d.liveReplicas {
		return newRefusalBlocker(fmt.Sprintf("scaling from %d to %d replicas in one step can lose quorum", d.liveReplicas, d.targetReplicas),
			"remove at most half of the replicas at a time")
	}
	if quorum == metadatakeys.AllButOne && d.targetReplicas < d.liveReplicas-1 {
		return newRefusalBlocker(fmt.Sprintf("scaling from %d to %d replicas in one step can lose every copy of an entry", d.liveReplicas, d.targetReplicas),
			"remove one replica at a time")
	}
	return nil
}

// checkHealth defers a rolling update or scale-down while a member is
// unavailable. With podManagementPolicy Parallel, the StatefulSet controller
// would stop a second member.
func (d statefulSetDiff) checkHealth() *blocker {
	if d.changesMinorVersion() && !workload.SetReady(d.liveStatefulSet) {
		return newWaitBlocker("not all pods are updated and ready on the previous minor version", repairRemedy)
	}
	scalesDown := d.targetReplicas < d.liveReplicas
	isDisruptive := scalesDown || (d.restartsPods() && d.liveReplicas > 1)
	if d.desiredStatefulSet.Annotations[metadatakeys.Quorum] == "" || !isDisruptive || d.targetReplicas == 0 {
		return nil
	}
	status, expectedReady := d.liveStatefulSet.Status, d.liveReplicas
	if scalesDown && d.hasManagedMembership() { // The caller has already removed the excess members.
		expectedReady = d.targetReplicas
	}
	if d.isStatusStale() {
		return newWaitBlocker(fmt.Sprintf("status.observedGeneration %d is behind metadata.generation %d", status.ObservedGeneration, d.liveStatefulSet.Generation), "")
	}
	if status.Replicas > d.liveReplicas {
		return newWaitBlocker(fmt.Sprintf("a scale-down is in progress: status.replicas is %d, and spec.replicas is %d", status.Replicas, d.liveReplicas), repairRemedy)
	}
	if status.ReadyReplicas < expectedReady {
		return newWaitBlocker(fmt.Sprintf("only %d of %d replicas are ready", status.ReadyReplicas, d.liveReplicas), repairRemedy)
	}
	if status.ReadyReplicas > expectedReady {
		return newWaitBlocker("the pods that the scale-down would delete are still ready", "remove their members from the cluster first")
	}
	return nil
}
