package plan

import "strings"

const repairRemedy = "if this change fixes the failure, set Options.Repair (--repair)"

// blocker is the reason why a change is refused or deferred.
type blocker struct {
	// action is the Action of the blocked step: Refuse or Wait.
	action         Action
	reason, remedy string
}

func newRefusalBlocker(reason, remedy string) *blocker { return &blocker{Refuse, reason, remedy} }

func newWaitBlocker(reason, remedy string) *blocker { return &blocker{Wait, reason, remedy} }

// blockStep returns step with the blocker's action, and without an object or patch to send.
func (b *blocker) blockStep(step Step) Step {
	step.Action, step.Reason, step.Remedy = b.action, b.reason, b.remedy
	step.Object, step.Patch, step.DeleteOptions = nil, nil, nil
	return step
}

// blockedObjects names, as "KIND NAME", the objects of one workload whose steps
// are blocked. Each field is empty if there is no such object.
type blockedObjects struct{ refused, waiting, blockingConfigMaps string }

// blockDependentSteps defers the steps that depend on a blocked step of the same workload.
// Otherwise pods of the previous revision could load new configuration at their next restart,
// or lose an object that they still use.
func (p *planner) blockDependentSteps() {
	if !p.steps.Has(Refuse) && !p.steps.Has(Wait) {
		return
	}
	blockedByWorkload := map[objectKey]blockedObjects{}
	for _, step := range p.steps {
		blocked, name := blockedByWorkload[step.getWorkloadKey()], step.Kind+" "+step.Name
		switch step.Action {
		case Refuse:
			blocked.refused = name
		case Wait:
			blocked.waiting = name
			if step.blocksConfigMaps {
				blocked.blockingConfigMaps = name
			}
		}
		blockedByWorkload[step.getWorkloadKey()] = blocked
	}
	for i, step := range p.steps {
		if reason := blockedByWorkload[step.getWorkloadKey()].getWaitReason(step); reason != "" {
			p.steps[i] = newWaitBlocker(reason, "").blockStep(step)
			p.steps[i].blockedByOtherStep = true
		}
	}
}

// getWaitReason returns the reason why step must wait for a blocked step of its workload, or
// "" if it need not wait.
func (b blockedObjects) getWaitReason(step Step) string {
	if step.Action == Nothing || step.Action == Refuse || step.Action == Wait {
		return ""
	}
	if b.refused != "" {
		return "the change to " + b.refused + " is refused"
	}
	if b.waiting != "" && step.Action == Delete && !strings.HasSuffix(step.Name, replacementSuffix) {
		return b.waiting + " may still reference this object"
	}
	if b.blockingConfigMaps != "" && step.Kind == configMapKind.Kind && (step.Action == Update || step.Action == Recreate) {
		return "this ConfigMap must be updated together with " + b.blockingConfigMaps
	}
	return ""
}
