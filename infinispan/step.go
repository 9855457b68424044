package infinispan

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/workload"
)

// Phase is the current stage of a graceful shutdown and restart, or of a scale-down. Empty
// means that the cluster is running.
type Phase string

// The Phase values of a shutdown and restart, in execution order, followed by the Phase value
// of a scale-down.
const (
	ShuttingDown Phase = "ShuttingDown"
	Stopping     Phase = "Stopping"
	Stopped      Phase = "Stopped"
	Starting     Phase = "Starting"
	Shrinking    Phase = "Shrinking"
)

// State is the lifecycle state that a controller stores in its resource's status.
type State struct {
	// Phase is the stage of the operation in progress. It is empty while the cluster runs
	// normally.
	Phase Phase `json:"phase,omitempty"`
	// Members is the replica count when the operation started. After a shutdown, the caches
	// stay unavailable until that many members have rejoined.
	Members int32 `json:"members,omitempty"`
}

// Observed is the live state of a cluster, as read by its controller.
type Observed struct {
	// State is the State of the last step that succeeded.
	State State
	// Set is the cluster's live StatefulSet, or nil if it does not exist.
	Set *appsv1.StatefulSet
	// Pods are the live pods of the StatefulSet.
	Pods []*corev1.Pod
	// Views maps each pod's name to the members that it reports, as in [WellFormed].
	Views map[string][]string
	// Healthy is true if /rest/v2/container/health/status returns HEALTHY.
	Healthy bool
	// ShutDown is true if any pod returns HTTP status 503 for /rest/v2/container.
	ShutDown bool
}

// Action is the operation of a Step. Every action can be retried.
type Action string

const (
	// Apply creates or updates Step.Objects.
	Apply Action = "Apply"
	// Wait changes no object. Step.Reason describes the pending condition.
	Wait Action = "Wait"
	// DisableRebalancing posts to /rest/v2/container?action=disable-rebalancing on Step.Pod.
	DisableRebalancing Action = "DisableRebalancing"
	// ShutDown posts to /rest/v2/container?action=shutdown on Step.Pod. That stops the caches
	// on every member, and the other members then reject the same request.
	ShutDown Action = "ShutDown"
	// Scale sets the live StatefulSet's replicas to Step.Replicas, and changes no other field.
	Scale Action = "Scale"
	// Delete deletes Step.Objects with orphan propagation, which retains a StatefulSet's
	// PersistentVolumeClaims. Ignore NotFound errors.
	Delete Action = "Delete"
	// EnableRebalancing posts to /rest/v2/container?action=enable-rebalancing on Step.Pod.
	EnableRebalancing Action = "EnableRebalancing"
)

// Step is one lifecycle action. Store State after the action has succeeded.
type Step struct {
	// Action selects the operation, and which of Objects, Pod and Replicas it uses.
	Action Action
	// Objects are the objects to apply or delete.
	Objects []workload.Object
	// Pod names the pod that receives the REST request.
	Pod string
	// Replicas is the replica count for Scale.
	Replicas int32
	// Reason describes why the step waits or scales, for logs and status conditions.
	Reason string
	// State is the value to pass as Observed.State in the next call of NextStep.
	State State
}
