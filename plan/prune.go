package plan

import (
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/workload"
)

// planDeletions prunes the objects that a plan or kubectl apply created for one
// of the desired workloads, and that are no longer desired.
func (p *planner) planDeletions(desired []workload.Object) {
	var scope map[objectKey]bool
	var deletions Plan
	for i := range p.liveObjects {
		live := &p.liveObjects[i]
		if live.isDesired || p.liveByKey[live.key] != live || !isPrunable(live) {
			continue
		}
		if scope == nil {
			scope = p.computePruneScope()
		}
		step := newStep(Delete, live.key, live)
		if (scope[step.getWorkloadKey()] || (isReplacementConfigMap(live) && scope[live.key])) && !hasForeignController(live, desired) {
			deletions = append(deletions, completeDeleteStep(step, live.Object))
		}
	}
	slices.SortFunc(deletions, func(a, b Step) int {
		return slices.Compare([]string{a.Namespace, a.Kind, a.Name}, []string{b.Namespace, b.Kind, b.Name})
	})
	p.steps = append(p.steps, deletions...)
}

// computePruneScope returns the keys of the workloads that may be pruned, and of
// the replacement ConfigMaps of the desired StatefulSets. A workload may be pruned
// if both its StatefulSet or Deployment and a Service are desired, so that a
// plan for only a StatefulSet or only the credentials deletes nothing.
func (p *planner) computePruneScope() map[objectKey]bool {
	scope, hasPodController := map[objectKey]bool{}, map[objectKey]bool{}
	for _, step := range p.steps {
		if step.Kind == "StatefulSet" || step.Kind == "Deployment" {
			hasPodController[step.getWorkloadKey()] = step.workloadID != ""
			scope[getReplacementConfigMapKey(objectKey{namespace: step.Namespace, name: step.Name})] = true
		}
	}
	for _, step := range p.steps {
		if hasPodController[step.getWorkloadKey()] && step.Kind == "Service" {
			scope[step.getWorkloadKey()] = true
		}
	}
	return scope
}

// isPrunable reports whether a plan may delete live. It excludes kinds that store data. It
// requires an annotation from a plan or kubectl apply, because controllers copy labels to the
// objects they create.
func isPrunable(live *liveObject) bool {
	switch live.key.kind {
	case secretKind, pvcKind, persistentVolumeKind, namespaceKind:
		return false
	}
	annotations := live.GetAnnotations()
	return live.GetDeletionTimestamp() == nil &&
		(annotations[metadatakeys.OwnedFields] != "" || annotations[corev1.LastAppliedConfigAnnotation] != "" || isReplacementConfigMap(live))
}

// hasForeignController reports whether live has a controller that owns none of
// the desired objects. An example is an OpenShift Route generated from an
// Ingress, which has that Ingress's labels and annotations.
func hasForeignController(live *liveObject, desired []workload.Object) bool {
	controller := metav1.GetControllerOf(live)
	return controller != nil && !slices.ContainsFunc(desired, func(object workload.Object) bool {
		return slices.ContainsFunc(object.GetOwnerReferences(), func(owner metav1.OwnerReference) bool { return owner.UID == controller.UID })
	})
}

// completeDeleteStep adds the delete request for live to step, or changes its action to Refuse
// if live is a StatefulSet with persistent data.
func completeDeleteStep(step Step, live workload.Object) Step {
	if statefulSet, err := convertToBuiltIn[*appsv1.StatefulSet](live); err == nil {
		for _, template := range statefulSet.Spec.VolumeClaimTemplates {
			if !isDisposableTemplate(statefulSet, template.Name) {
				reason := fmt.Sprintf("the StatefulSet is no longer desired, and deleting it would orphan the PersistentVolumeClaims of template %q", template.Name)
				return newRefusalBlocker(reason, "keep the StatefulSet's name, or delete it manually").blockStep(step)
			}
		}
	}
	step.Object, step.DeleteOptions = live.DeepCopyObject().(workload.Object), buildDeleteOptions(live, metav1.DeletePropagationBackground)
	return step
}
