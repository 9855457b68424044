package plan

import (
	"encoding/json"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/metadatakeys"
)

// newStep returns a step with action for the object identified by key. The step belongs to the
// workload of object.
func newStep(action Action, key objectKey, object metav1.Object) Step {
	return Step{Action: action, Kind: key.kind.Kind, Namespace: key.namespace, Name: key.name, workloadID: object.GetLabels()[metadatakeys.Workload]}
}

// getWorkloadKey returns the key that all steps of one workload share.
func (s Step) getWorkloadKey() objectKey {
	return objectKey{namespace: s.Namespace, name: s.workloadID}
}

// buildStep returns a step with action that describes the diff, and has no object or patch to
// send.
func (d *objectDiff) buildStep(action Action) Step {
	step := newStep(action, d.key, d.desired)
	step.Fields, step.RestartsPods = slices.Clone(d.changedPaths), d.restartsPods()
	return step
}

func (d *objectDiff) buildBlockedSteps(blocker *blocker) ([]Step, error) {
	return []Step{blocker.blockStep(d.buildStep(blocker.action))}, nil
}

// buildUpdateSteps returns an Update, or Nothing if the diff is empty. The patch
// also writes the owned-fields annotation, and removes kubectl's last-applied
// annotation, which the update makes obsolete.
func (d *objectDiff) buildUpdateSteps() ([]Step, error) {
	if len(d.changedPaths) == 0 && !d.ownedFieldsChanged {
		return []Step{d.buildStep(Nothing)}, nil
	}
	step := d.buildStep(Update)
	metadata := getNestedMap(d.mergedFields, "metadata")
	annotationsNode := fieldNode{}.getChild("metadata").getChild("annotations")
	if len(d.changedPaths) == 0 {
		step.Fields = []string{annotationsNode.getChild(metadatakeys.OwnedFields).path}
	}
	if metadata["annotations"] == nil {
		metadata["annotations"] = map[string]any{}
		d.addOperation("add", annotationsNode, map[string]any{})
	}
	annotations := getNestedMap(metadata, "annotations")
	if _, found := annotations[corev1.LastAppliedConfigAnnotation]; found {
		d.addOperation("remove", annotationsNode.getChild(corev1.LastAppliedConfigAnnotation), nil)
	}
	d.addOperation("add", annotationsNode.getChild(metadatakeys.OwnedFields), d.fieldsAnnotation)
	// An operation can share the annotations map, so encode the patch before modifying that map.
	patch, err := encodePatch(d.live, d.operations...)
	if err != nil {
		return nil, err
	}
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	annotations[metadatakeys.OwnedFields] = d.fieldsAnnotation
	step.Patch = patch
	step.Object, err = convertToType(d.desired, d.mergedFields)
	return []Step{step}, err
}

// buildRecreateSteps returns the steps that delete and recreate a stateless object, with
// reason as Step.Reason. Only the live labels and annotations are preserved.
func (d *objectDiff) buildRecreateSteps(reason string) ([]Step, error) {
	step := d.buildStep(Recreate)
	step.Reason, step.DeleteOptions = reason, buildDeleteOptions(d.live, metav1.DeletePropagationBackground)
	step.Object = copyForCreate(d.desired, d.fieldsAnnotation)
	merged := unstructured.Unstructured{Object: runtime.DeepCopyJSON(map[string]any{"metadata": d.mergedFields["metadata"]})}
	step.Object.SetAnnotations(copyForCreate(&merged, d.fieldsAnnotation).GetAnnotations())
	if d.key.kind != jobKind { // The labels of a live Job can contain its UID.
		step.Object.SetLabels(merged.GetLabels())
	}
	return []Step{step}, nil
}

// encodePatch returns a JSON patch that fails with a conflict if the
// resourceVersion of live has changed.
func encodePatch(live metav1.Object, operations ...patchOperation) ([]byte, error) {
	if version := live.GetResourceVersion(); version != "" {
		operations = append([]patchOperation{{Op: "replace", Path: "/metadata/resourceVersion", Value: version}}, operations...)
	}
	return json.Marshal(operations)
}

// buildDeleteOptions returns options that fail with a conflict if live has been
// modified or replaced.
func buildDeleteOptions(live metav1.Object, propagation metav1.DeletionPropagation) *metav1.DeleteOptions {
	options := &metav1.DeleteOptions{PropagationPolicy: &propagation, Preconditions: &metav1.Preconditions{}}
	if live.GetUID() != "" {
		options.Preconditions.UID = ptr.To(live.GetUID())
	}
	if live.GetResourceVersion() != "" {
		options.Preconditions.ResourceVersion = ptr.To(live.GetResourceVersion())
	}
	return options
}
