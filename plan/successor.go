package plan

import (
	"encoding/json"
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/workload"
)

// The replacement is the StatefulSet that a Recreate step creates. It is stored in the
// ConfigMap NAME-successor during the recreation. If execution is interrupted after the
// deletion, the next plan reads the replica count and other clients' fields from that
// ConfigMap.
const (
	replacementSuffix  = "-successor"
	replacementDataKey = "statefulset.json"
)

// buildStatefulSetRecreateSteps appends the step that stores the replacement, and
// returns the steps that recreate the StatefulSet and delete the stored copy.
func (p *planner) buildStatefulSetRecreateSteps(d statefulSetDiff) ([]Step, error) {
	replacement, err := d.buildReplacementStatefulSet()
	if err != nil {
		return nil, err
	}
	configMap, err := d.buildReplacementConfigMap(replacement)
	if err != nil {
		return nil, err
	}
	recreateStep := d.buildStep(Recreate)
	recreateStep.Reason = "an immutable field changes; the pods and PersistentVolumeClaims are preserved"
	recreateStep.Object, recreateStep.DeleteOptions = replacement, buildDeleteOptions(d.live, metav1.DeletePropagationOrphan)
	cleanupStep := newStep(Delete, getReplacementConfigMapKey(d.key), configMap)
	cleanupStep.Object, cleanupStep.DeleteOptions = configMap.DeepCopy(), &metav1.DeleteOptions{}
	return []Step{recreateStep, cleanupStep}, p.planObject(configMap)
}

// buildReplacementStatefulSet returns the merged StatefulSet, prepared for a create request.
func (d statefulSetDiff) buildReplacementStatefulSet() (workload.Object, error) {
	fields := maps.Clone(d.mergedFields)
	removeServerFields(fields)
	if d.changesPath("spec." + pvcTemplatesField) {
		getNestedMap(fields, "spec")[pvcTemplatesField] = getNestedMap(d.desiredFields, "spec")[pvcTemplatesField]
	}
	object, err := convertToType(d.desired, fields)
	if err != nil {
		return nil, err
	}
	return copyForCreate(object, d.fieldsAnnotation), nil
}

func (d statefulSetDiff) buildReplacementConfigMap(replacement workload.Object) (*corev1.ConfigMap, error) {
	encoded, err := json.Marshal(replacement)
	if err != nil {
		return nil, err
	}
	key, labels := getReplacementConfigMapKey(d.key), map[string]string{metadatakeys.ReplacementConfigMap: "true"}
	maps.Copy(labels, Selector(d.desired))
	return &corev1.ConfigMap{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "ConfigMap"},
		ObjectMeta: metav1.ObjectMeta{Name: key.name, Namespace: key.namespace, Labels: labels, OwnerReferences: d.desiredStatefulSet.DeepCopy().OwnerReferences},
		Data:       map[string]string{replacementDataKey: string(encoded)},
	}, nil
}

// getReplacementConfigMapKey returns the key of a StatefulSet's replacement ConfigMap.
func getReplacementConfigMapKey(statefulSet objectKey) objectKey {
	return objectKey{configMapKind, statefulSet.namespace, statefulSet.name + replacementSuffix}
}

func isReplacementConfigMap(live *liveObject) bool {
	return live.GetLabels()[metadatakeys.ReplacementConfigMap] != ""
}

// retainReplacementConfigMap excludes the replacement ConfigMap from pruning, if key
// identifies a StatefulSet.
func (p *planner) retainReplacementConfigMap(key objectKey) {
	if configMap := p.liveByKey[getReplacementConfigMapKey(key)]; configMap != nil && key.kind == statefulSetKind {
		configMap.isDesired = true
	}
}

// loadReplacementStatefulSet returns the stored replacement of a deleted StatefulSet. It
// returns nil if there is none or it is invalid; the desired object is then created
// unmodified.
func (p *planner) loadReplacementStatefulSet(key objectKey) workload.Object {
	live := p.liveByKey[getReplacementConfigMapKey(key)]
	if live == nil || live.Object == nil || key.kind != statefulSetKind || !isReplacementConfigMap(live) {
		return nil
	}
	replacement := &unstructured.Unstructured{}
	configMap, err := convertToBuiltIn[*corev1.ConfigMap](live.Object)
	if err != nil || replacement.UnmarshalJSON([]byte(configMap.Data[replacementDataKey])) != nil {
		return nil
	}
	return replacement
}

// resumeRecreate completes an interrupted recreation. The spec may have changed
// since, so desired is checked against replacement as if that were the live object.
func (p *planner) resumeRecreate(key objectKey, desired, replacement workload.Object) error {
	diff, err := p.computeDiff(key, desired, replacement)
	if err != nil {
		return err
	}
	d, err := newStatefulSetDiff(diff)
	if err != nil {
		return err
	}
	expansionSteps, blocker := p.checkStatefulSet(d)
	step := d.buildStep(Create)
	if blocker != nil {
		p.retainReplacementConfigMap(key)
		p.steps = append(p.steps, blocker.blockStep(step))
		return nil
	}
	step.Reason = "this step completes an interrupted recreation"
	step.Object, err = d.buildReplacementStatefulSet()
	p.steps = append(append(p.steps, expansionSteps...), step)
	return err
}
