package plan

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/setwright/setwright/workload"
)

// Action is the operation that a Step performs.
type Action string

const (
	// Nothing is a no-op: the live object already matches the desired object.
	Nothing Action = "nothing"
	// Create creates Step.Object.
	Create Action = "create"
	// Update patches Step.Object with Step.Patch, whose type is PatchType.
	Update Action = "update"
	// Recreate deletes the live object with Step.DeleteOptions, and creates
	// Step.Object after the deletion has completed. The pods and
	// PersistentVolumeClaims of a StatefulSet are not deleted.
	Recreate Action = "recreate"
	// Delete deletes Step.Object with Step.DeleteOptions.
	Delete Action = "delete"
	// Wait defers a change until the condition in Step.Reason is resolved.
	Wait Action = "wait"
	// Refuse rejects a change that is unsafe or impossible. It also blocks the
	// changes to all other objects of the same workload.
	Refuse Action = "refuse"
)

// PatchType is the type of Step.Patch. A JSON patch contains only the changed
// fields, so it preserves server fields that the caller's Go types do not have.
const PatchType = types.JSONPatchType

// maxConditionFields limits Step.Fields in a condition's message, because the
// API server limits the length of that message.
const maxConditionFields = 10

// Step is the action to perform on one object.
type Step struct {
	Action Action `json:"action"`
	// Kind, Namespace and Name identify the object.
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`
	// Fields lists the paths of the changed fields, such as
	// spec.template.spec.containers[etcd].image.
	Fields []string `json:"fields,omitempty"`
	// RestartsPods is true if the change triggers a rolling update of pods.
	RestartsPods bool `json:"restartsPods,omitempty"`
	// Reason explains a Recreate, Wait or Refuse action.
	Reason string `json:"reason,omitempty"`
	// Remedy tells the user how to resolve a Wait or Refuse action.
	Remedy string `json:"remedy,omitempty"`

	// Object is a copy of the object to create or delete, or the expected result
	// of an Update. Like Patch, it is omitted from the text and JSON forms of the
	// step, because it can contain the values of a Secret.
	Object workload.Object `json:"-"`
	// Patch is the JSON patch of an Update. It fails with a conflict if the object's
	// resourceVersion has changed.
	Patch []byte `json:"-"`
	// DeleteOptions holds the propagation policy, and the live object's UID and
	// resourceVersion as preconditions.
	DeleteOptions *metav1.DeleteOptions `json:"-"`

	// workloadID is the value of the object's workload label.
	workloadID string
	// blockedByOtherStep is true if the step waits only because of another step.
	blockedByOtherStep bool
	// blocksConfigMaps is true if the workload's ConfigMaps must not change
	// while this step waits.
	blocksConfigMaps bool
}

// Plan is a list of steps in execution order. Stop at the first step that
// fails: the next plan resumes from the resulting state.
type Plan []Step

// Options configures Make. The zero value enables all safety checks.
type Options struct {
	// Ignore lists field paths, in the format of Step.Fields, that are set at
	// creation and never updated, including their nested fields. [*] matches any
	// list item or map key. Use it for fields that a mutating webhook rewrites.
	Ignore []string
	// Repair allows a change to restart pods while a quorum member is not ready.
	Repair bool
}

// Changes returns the steps whose action is not Nothing.
func (p Plan) Changes() Plan {
	return slices.DeleteFunc(slices.Clone(p), func(step Step) bool { return step.Action == Nothing })
}

// Has reports whether any step has the given action.
func (p Plan) Has(action Action) bool { return p.findAction(action) >= 0 }

// Condition returns the status condition Applied. It is True if the plan has no
// changes. Otherwise it is False, and its message is the first Refuse step, or
// else the first Wait step, or else the first change.
func (p Plan) Condition(generation int64) metav1.Condition {
	condition := metav1.Condition{Type: "Applied", Status: metav1.ConditionTrue, Reason: "UpToDate", ObservedGeneration: generation}
	causes := slices.DeleteFunc(p.Changes(), func(step Step) bool { return step.blockedByOtherStep })
	if len(causes) == 0 {
		return condition
	}
	step := causes[0]
	condition.Reason = "Changing"
	if index := causes.findAction(Refuse); index >= 0 {
		step, condition.Reason = causes[index], "Refused"
	} else if index := causes.findAction(Wait); index >= 0 {
		step, condition.Reason = causes[index], "Waiting"
	}
	step.Fields = step.Fields[:min(len(step.Fields), maxConditionFields)]
	condition.Status, condition.Message = metav1.ConditionFalse, step.String()
	return condition
}

// findAction returns the index of the first step with the given action, or -1.
func (p Plan) findAction(action Action) int {
	return slices.IndexFunc(p, func(step Step) bool { return step.Action == action })
}

// String lists the changes, or returns "no changes".
func (p Plan) String() string {
	var text strings.Builder
	for _, step := range p.Changes() {
		text.WriteString(step.String() + "\n")
	}
	if text.Len() == 0 {
		return "no changes\n"
	}
	return text.String()
}

// String describes the step. It includes field paths, but no field values.
func (s Step) String() string {
	heading := fmt.Sprintf("%s %s %s", s.Action, s.Kind, strings.TrimPrefix(s.Namespace+"/"+s.Name, "/"))
	if s.RestartsPods {
		heading += " (restarts pods)"
	}
	lines := []string{heading}
	if s.Reason != "" {
		lines = append(lines, "because: "+s.Reason)
	}
	if s.Remedy != "" {
		lines = append(lines, "remedy: "+s.Remedy)
	}
	for _, path := range s.Fields {
		lines = append(lines, "~ "+path)
	}
	return strings.Join(lines, "\n    ")
}

// GoString returns the result of String, so that %#v does not print field values either.
func (s Step) GoString() string { return s.String() }
