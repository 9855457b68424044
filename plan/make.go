package plan

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/workload"
)

// Make returns the steps for the desired objects, in their order, followed by a
// step for each live object to prune. It does not modify its arguments. It
// prunes a workload's objects only if desired contains both that workload's
// StatefulSet or Deployment and one of its Services.
//
// For each desired kind and for ConfigMaps, live must contain every object that
// has a desired name or the labels from [Selector]. To expand storage, it must
// also contain the PersistentVolumeClaims and StorageClasses. Unrelated objects
// are ignored.
func Make(desired, live []workload.Object, options Options) (Plan, error) {
	p := planner{options: options, liveByKey: make(map[objectKey]*liveObject, len(live)), liveObjects: make([]liveObject, len(live))}
	for i, object := range live {
		key, err := getObjectKey(object)
		if err != nil {
			return nil, fmt.Errorf("live[%d]: %w", i, err)
		}
		p.liveObjects[i] = liveObject{key: key, Object: object}
		p.liveByKey[key] = &p.liveObjects[i]
	}
	p.steps = make(Plan, 0, len(desired))
	for i, object := range desired {
		if err := p.planObject(object); err != nil {
			return nil, fmt.Errorf("desired[%d]: %w", i, err)
		}
	}
	p.planDeletions(desired)
	p.blockDependentSteps()
	return p.steps, nil
}

// Selector returns the label selector that lists the live objects of object's
// workload. It returns nil if object has no workload label, which a
// workload.Builder adds.
func Selector(object workload.Object) map[string]string {
	if workloadID := object.GetLabels()[metadatakeys.Workload]; workloadID != "" {
		return map[string]string{metadatakeys.Workload: workloadID}
	}
	return nil
}

// liveObject is an entry in the planner's index. Object is nil for a desired
// object that does not exist yet.
type liveObject struct {
	workload.Object
	key objectKey
	// isDesired is true if the object is also a desired object, which excludes it from
	// pruning.
	isDesired bool
}

// planner holds the state of one call to Make.
type planner struct {
	options     Options
	liveObjects []liveObject
	// liveByKey points to the last entry of liveObjects with each key.
	liveByKey map[objectKey]*liveObject
	steps     Plan
	// pvcsByPrefix indexes the live PVCs by their name without the ordinal. It is initialized
	// on first access.
	pvcsByPrefix map[objectKey][]*corev1.PersistentVolumeClaim
}

// planObject appends the steps for the object desired.
func (p *planner) planObject(desired workload.Object) error {
	key, err := getObjectKey(desired)
	if err != nil {
		return err
	}
	live := p.liveByKey[key]
	if live == nil {
		p.liveByKey[key] = &liveObject{isDesired: true}
		return p.planCreate(key, desired)
	}
	if live.isDesired {
		return fmt.Errorf("duplicate %s %s", key.kind.Kind, key.name)
	}
	live.isDesired = true
	if live.GetDeletionTimestamp() != nil {
		p.retainReplacementConfigMap(key)
		p.steps = append(p.steps, newWaitBlocker("the live object is being deleted: metadata.deletionTimestamp is set", "").blockStep(newStep(Wait, key, desired)))
		return nil
	}
	if isUpToDate(desired, live.Object) {
		p.steps = append(p.steps, newStep(Nothing, key, desired))
		return nil
	}
	return p.planChange(key, desired, live.Object)
}

// planCreate appends the steps for a desired object that does not exist.
func (p *planner) planCreate(key objectKey, desired workload.Object) error {
	desired, err := normalizeUnstructured(desired)
	if err != nil {
		return err
	}
	if replacement := p.loadReplacementStatefulSet(key); replacement != nil {
		return p.resumeRecreate(key, desired, replacement)
	}
	desiredFields, err := extractDesiredFields(desired)
	if err != nil {
		return err
	}
	step := newStep(Create, key, desired)
	step.Object = copyForCreate(desired, buildFieldSet(newRootNode(desired), desiredFields).encodeAnnotation(desired))
	p.steps = append(p.steps, step)
	return nil
}

// planChange appends the steps for a desired object that may differ from live.
func (p *planner) planChange(key objectKey, desired, live workload.Object) error {
	desired, err := normalizeUnstructured(desired)
	if err != nil {
		return err
	}
	diff, err := p.computeDiff(key, desired, live)
	if err != nil {
		return err
	}
	steps, err := p.buildStepsForDiff(diff)
	p.steps = append(p.steps, steps...)
	return err
}
