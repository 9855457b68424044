package plan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/validate"
)

// buildPVCSteps returns the steps for d, the diff of a PVC that is a desired object and not
// created from a template.
func (p *planner) buildPVCSteps(d *objectDiff) ([]Step, error) {
	subject := "PersistentVolumeClaim " + d.key.name
	if d.changesImmutableSpec("resources", "volumeAttributesClassName") {
		return d.buildBlockedSteps(newImmutablePVCRefusal(subject))
	}
	if !d.changesPath("spec.resources") {
		return d.buildUpdateSteps()
	}
	live, err := convertToBuiltIn[*corev1.PersistentVolumeClaim](d.live)
	if err != nil {
		return nil, err
	}
	size, _ := resource.ParseQuantity(getNestedString(d.desiredFields, "spec", "resources", "requests", "storage"))
	if blocker := checkStorageReduction(subject, size, live); blocker != nil {
		return d.buildBlockedSteps(blocker)
	}
	if blocker := p.checkExpandable(live); blocker != nil {
		return d.buildBlockedSteps(blocker)
	}
	return d.buildUpdateSteps()
}

func newImmutablePVCRefusal(subject string) *blocker {
	return newRefusalBlocker(subject+": every spec field except resources.requests.storage is immutable", restoreRemedy)
}

// checkStorageReduction refuses a desiredSize below the storage request of the PVC live. The
// reason starts with subject.
func checkStorageReduction(subject string, desiredSize resource.Quantity, live *corev1.PersistentVolumeClaim) *blocker {
	liveSize := *live.Spec.Resources.Requests.Storage()
	if desiredSize.Cmp(liveSize) >= 0 {
		return nil
	}
	return newRefusalBlocker(fmt.Sprintf("%s: cannot reduce storage from %s to %s", subject, validate.FormatQuantity(liveSize), validate.FormatQuantity(desiredSize)), restoreRemedy)
}

// buildExpansionSteps returns the steps that expand every PVC of the template templateName to
// size, including the PVCs that remain from an earlier scale-down.
func (p *planner) buildExpansionSteps(d statefulSetDiff, templateName string, size resource.Quantity) ([]Step, *blocker) {
	pvcs := p.listPVCs(d.key.namespace, templateName+"-"+d.key.name)
	if len(pvcs) < int(min(d.liveReplicas, d.liveStatefulSet.Status.Replicas)) || !p.hasStorageObjects() {
		return nil, newRefusalBlocker(fmt.Sprintf("cannot expand storage: PersistentVolumeClaims of template %q are missing from the live objects", templateName),
			"add the PersistentVolumeClaims and StorageClasses to the live objects")
	}
	var steps []Step
	for _, pvc := range pvcs {
		if pvc.Spec.Resources.Requests.Storage().Cmp(size) >= 0 {
			continue
		}
		if blocker := p.checkExpandable(pvc); blocker != nil {
			return nil, blocker
		}
		expanded := pvc.DeepCopy()
		expanded.Spec.Resources.Requests = corev1.ResourceList{corev1.ResourceStorage: size.DeepCopy()}
		step := newStep(Update, objectKey{pvcKind, pvc.Namespace, pvc.Name}, d.desired)
		step.Object, step.Fields = expanded, []string{"spec.resources.requests[storage]"}
		// Encoding a string value cannot fail.
		step.Patch, _ = encodePatch(pvc, patchOperation{Op: "replace", Path: "/spec/resources/requests/storage", Value: validate.FormatQuantity(size)})
		steps = append(steps, step)
	}
	return steps, nil
}

// hasStorageObjects reports whether the live objects include a PVC or StorageClass. That
// distinguishes a StatefulSet without PVCs from a caller that passed no PVCs or
// StorageClasses. Call it after listPVCs.
func (p *planner) hasStorageObjects() bool {
	return len(p.pvcsByPrefix) > 0 || slices.ContainsFunc(p.liveObjects, func(live liveObject) bool { return live.key.kind == storageClassKind })
}

// checkExpandable returns a blocker unless pvc is bound and its StorageClass allows volume
// expansion.
func (p *planner) checkExpandable(pvc *corev1.PersistentVolumeClaim) *blocker {
	prefix := "cannot expand PersistentVolumeClaim " + pvc.Name
	className := ptr.Deref(pvc.Spec.StorageClassName, "")
	if className == "" {
		return newRefusalBlocker(prefix+": spec.storageClassName is empty", restoreRemedy)
	}
	live := p.liveByKey[objectKey{kind: storageClassKind, name: className}]
	if live == nil || live.Object == nil {
		return newRefusalBlocker(fmt.Sprintf("%s: StorageClass %q is missing from the live objects", prefix, className), "add the StorageClasses to the live objects")
	}
	if class, err := convertToBuiltIn[*storagev1.StorageClass](live.Object); err != nil || !ptr.Deref(class.AllowVolumeExpansion, false) {
		return newRefusalBlocker(fmt.Sprintf("%s: StorageClass %q does not set allowVolumeExpansion", prefix, className), restoreRemedy)
	}
	if pvc.Status.Phase != corev1.ClaimBound {
		return newWaitBlocker(prefix+" until it is bound", "")
	}
	return nil
}

// listPVCs returns the live PVCs in namespace whose name is prefix followed by an ordinal,
// sorted by name.
func (p *planner) listPVCs(namespace, prefix string) []*corev1.PersistentVolumeClaim {
	if p.pvcsByPrefix == nil {
		p.indexPVCs()
	}
	pvcs := p.pvcsByPrefix[objectKey{namespace: namespace, name: prefix}]
	return slices.SortedFunc(slices.Values(pvcs), func(a, b *corev1.PersistentVolumeClaim) int { return strings.Compare(a.Name, b.Name) })
}

func (p *planner) indexPVCs() {
	p.pvcsByPrefix = map[objectKey][]*corev1.PersistentVolumeClaim{}
	for i := range p.liveObjects {
		live := &p.liveObjects[i]
		if live.key.kind != pvcKind || p.liveByKey[live.key] != live {
			continue
		}
		dashIndex := max(strings.LastIndexByte(live.key.name, '-'), 0)
		if _, err := strconv.ParseUint(live.key.name[dashIndex+1:], 10, 31); err != nil {
			continue
		}
		if pvc, err := convertToBuiltIn[*corev1.PersistentVolumeClaim](live.Object); err == nil {
			key := objectKey{namespace: pvc.Namespace, name: pvc.Name[:dashIndex]}
			p.pvcsByPrefix[key] = append(p.pvcsByPrefix[key], pvc)
		}
	}
}
