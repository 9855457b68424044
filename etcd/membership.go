package etcd

import (
	"fmt"

	"k8s.io/utils/ptr"
)

// computeStep returns the next step, and sets the current membership in s.spec.
func (s *clusterState) computeStep() Step {
	if len(s.Members) == 0 {
		return newWaitStep("etcd has not returned a member list")
	}
	if pod, found := s.findUnhealthyMember(); found && s.isBootstrapping {
		return newWaitStep("initial member %s is not healthy yet", pod)
	}
	annotationStep, needsAnnotation := s.annotateNextPVC()
	// Keep the initial member list until every member's PVC is annotated.
	if !s.isBootstrapping || !needsAnnotation {
		s.spec.Replicas = ptr.To(s.desiredReplicas)
		s.spec.Membership = &Membership{Members: selectOrdinals(func(ordinal int32) bool {
			return s.memberByOrdinal[ordinal] != nil || s.isRejoining(ordinal)
		})}
	}
	switch {
	case needsAnnotation:
		return annotationStep
	case s.isBootstrapping:
		return newWaitStep("all initial members have joined; ConfigMap %s is not applied yet", s.spec.Name+membersSuffix)
	}
	// The result is the step of the first rule that returns one. The rules after
	// waitForHealthyMembers require healthy members.
	for _, rule := range []func() (Step, bool){
		s.promoteOrRemoveLearner, s.waitForHealthyMembers, s.waitForStatefulSet, s.deleteNextPVC, s.addNextLearner, s.removeLastMember,
	} {
		if step, applies := rule(); applies {
			return step
		}
	}
	return Step{Action: Done}
}

func newWaitStep(format string, args ...any) Step {
	return Step{Action: Wait, Reason: fmt.Sprintf(format, args...)}
}

// promoteOrRemoveLearner returns the step that promotes or removes an existing learner. It
// removes an undesired learner regardless of the members' health, because a learner does not
// count toward the quorum.
func (s *clusterState) promoteOrRemoveLearner() (Step, bool) {
	_, hasUnhealthyMember := s.findUnhealthyMember()
	for ordinal := range int32(maxMembers) {
		switch member := s.memberByOrdinal[ordinal]; {
		case member == nil || !member.IsLearner:
		case !s.isDesired(ordinal):
			return s.newRemoveStep(ordinal), true
		case !hasUnhealthyMember:
			return Step{Action: Promote, MemberID: member.ID, Reason: "member " + s.getPodName(ordinal) + " is a learner"}, true
		}
	}
	return Step{}, false
}

func (s *clusterState) waitForHealthyMembers() (Step, bool) {
	if pod, found := s.findUnhealthyMember(); found {
		return newWaitStep("member %s is not healthy", pod), true
	}
	return Step{}, false
}

func (s *clusterState) waitForStatefulSet() (Step, bool) {
	if replicas := s.getHighestOrdinal() + 1; s.statefulSet == nil || ptr.Deref(s.statefulSet.Spec.Replicas, 1) != replicas {
		return newWaitStep("StatefulSet %s does not have spec.replicas=%d yet", s.spec.Name, replicas), true
	}
	return Step{}, false
}

func (s *clusterState) addNextLearner() (Step, bool) {
	missing := selectOrdinals(func(ordinal int32) bool { return s.memberByOrdinal[ordinal] == nil && s.isDesired(ordinal) })
	if len(missing) == 0 {
		return Step{}, false
	}
	switch ordinal := missing[0]; {
	case s.isRejoining(ordinal):
		return newWaitStep("pod %s is rejoining the cluster", s.getPodName(ordinal)), true
	case s.hasForeignPVC(ordinal):
		return newWaitStep("PersistentVolumeClaim %s does not belong to etcd cluster %x; delete it if its data is not needed",
			s.pvcByOrdinal[ordinal].Name, s.ClusterID), true
	default:
		return Step{Action: AddLearner, PeerURL: s.getPeerURL(ordinal), Reason: "pod " + s.getPodName(ordinal) + " is not a member"}, true
	}
}

func (s *clusterState) removeLastMember() (Step, bool) {
	if ordinal := s.getHighestOrdinal(); !s.isDesired(ordinal) {
		return s.newRemoveStep(ordinal), true
	}
	return Step{}, false
}

func (s *clusterState) newRemoveStep(ordinal int32) Step {
	return Step{
		Action: Remove, MemberID: s.memberByOrdinal[ordinal].ID,
		Reason: fmt.Sprintf("member %s is not desired with replicas=%d", s.getPodName(ordinal), s.desiredReplicas),
	}
}
