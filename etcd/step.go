package etcd

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/workload"
)

// Member is one entry of etcd's member list.
type Member struct {
	ID uint64
	// Name is the member's name in etcd. It is empty until the member has started.
	Name      string
	PeerURLs  []string
	IsLearner bool
	// Healthy is true if the member responds to a status request and reports a leader.
	Healthy bool
}

// Observed is the state that a controller passes to [NextStep]. Read the Kubernetes
// objects first, and then the member list.
type Observed struct {
	// Live contains the StatefulSet, the ConfigMaps and the PersistentVolumeClaims as typed
	// objects. Other objects of the namespace are ignored.
	Live []workload.Object
	// ClusterID and Members come from the member list response. Leave both empty if that
	// request failed.
	ClusterID uint64
	Members   []Member
}

// Action is the operation of a [Step]. Every action is safe to repeat; if one fails,
// call [NextStep] again.
type Action string

const (
	// Done means that the member count equals Spec.Replicas and all members are healthy.
	Done Action = "Done"
	// Wait means that the controller has no operation to execute. Step.Reason names the
	// pending condition.
	Wait Action = "Wait"
	// AddLearner adds a learner with Step.PeerURL.
	AddLearner Action = "AddLearner"
	// Promote promotes the learner Step.MemberID. etcd rejects the promotion until the learner
	// is in sync with the leader.
	Promote Action = "Promote"
	// Remove removes the member Step.MemberID.
	Remove Action = "Remove"
	// MarkClaim updates the PersistentVolumeClaim Step.Claim, which has a new annotation
	// with the cluster ID and the member ID. Only a PVC with that annotation is ever
	// deleted.
	MarkClaim Action = "MarkClaim"
	// DeleteClaim deletes a removed member's PersistentVolumeClaim Step.Claim, with its UID
	// as a precondition, and then Step.Pod.
	DeleteClaim Action = "DeleteClaim"
)

// Step is the result of [NextStep]. Always apply the objects of Spec before you execute
// Action.
type Step struct {
	// Spec is a copy of the caller's spec with Membership set to the current members.
	Spec   Spec
	Action Action
	// Reason explains Action, for a status condition. It is empty for Done.
	Reason string
	// The remaining fields are the parameters of the operation that Action selects.
	MemberID uint64
	PeerURL  string
	Claim    *corev1.PersistentVolumeClaim
	Pod      *corev1.Pod
}

// NextStep returns the next step that scales a cluster toward spec.Replicas. It adds or
// removes one member at a time, adds members as learners, and changes the voting members only
// while all members are healthy. It is stateless, and restarts no other member. A pod that has
// lost its volume replaces its own member, and NextStep waits until the replacement is
// complete.
func NextStep(spec Spec, observed Observed) (Step, error) {
	spec = *spec.DeepCopy()
	spec.Membership = nil
	b := newBuilder(&spec)
	if spec.Storage.Ephemeral {
		b.Refuse(field.Forbidden(field.NewPath("storage", "ephemeral"), "NextStep requires members with PersistentVolumeClaims"))
	}
	if _, err := b.Objects(b.buildObjects()...); err != nil {
		return Step{}, err
	}
	state, err := newClusterState(b, observed)
	if err != nil {
		return Step{}, err
	}
	step := state.computeStep()
	step.Spec = spec
	return step, nil
}
