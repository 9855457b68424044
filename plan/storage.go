package plan

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/metadatakeys"
)

const (
	pvcTemplatesField = "volumeClaimTemplates"
	restoreRemedy     = "keep the live value, or restore a backup into a new workload"
)

// checkStorage compares the specs of the PVC templates, and adds the differences
// to d.changedPaths. It returns the steps that expand PVCs, or a blocker. It
// ignores template metadata, which affects only PVCs created later.
func (p *planner) checkStorage(d statefulSetDiff) ([]Step, *blocker) {
	if d.isIgnored(fieldNode{path: "spec." + pvcTemplatesField}) {
		return nil, nil
	}
	if blocker := d.checkRemovedTemplates(); blocker != nil {
		return nil, blocker
	}
	var expansionSteps []Step
	for _, desired := range d.desiredStatefulSet.Spec.VolumeClaimTemplates {
		steps, blocker := p.checkPVCTemplate(d, &desired)
		if blocker != nil {
			return nil, blocker
		}
		expansionSteps = append(expansionSteps, steps...)
	}
	return expansionSteps, nil
}

func (d statefulSetDiff) checkRemovedTemplates() *blocker {
	for _, live := range d.liveStatefulSet.Spec.VolumeClaimTemplates {
		if findPVCTemplate(d.desiredStatefulSet, live.Name) != nil {
			continue
		}
		d.changedPaths = append(d.changedPaths, getPVCTemplatePath(live.Name))
		if !isDisposableTemplate(d.liveStatefulSet, live.Name) {
			return newRefusalBlocker(fmt.Sprintf("removing PersistentVolumeClaim template %q would orphan the data on its volumes", live.Name), restoreRemedy)
		}
	}
	return nil
}

func (p *planner) checkPVCTemplate(d statefulSetDiff, desired *corev1.PersistentVolumeClaim) ([]Step, *blocker) {
	live := findPVCTemplate(d.liveStatefulSet, desired.Name)
	if live == nil {
		d.changedPaths = append(d.changedPaths, getPVCTemplatePath(desired.Name))
		return nil, d.checkAddedTemplate(desired.Name)
	}
	size := desired.Spec.Resources.Requests.Storage()
	blocker := checkPVCTemplateSpec(desired, live)
	if blocker == nil && size.Cmp(*live.Spec.Resources.Requests.Storage()) == 0 {
		return nil, nil
	}
	d.changedPaths = append(d.changedPaths, getPVCTemplatePath(desired.Name)+".spec")
	if blocker != nil {
		return nil, blocker
	}
	return p.buildExpansionSteps(d, desired.Name, *size)
}

// checkAddedTemplate refuses the new PVC template called name while pods exist. The
// StatefulSet controller would retry indefinitely to add the volume to their immutable specs.
func (d statefulSetDiff) checkAddedTemplate(name string) *blocker {
	if d.isStopped() {
		return nil
	}
	remedy := "scale to zero first: apply the previous spec with replicas: 0"
	if slices.ContainsFunc(d.liveStatefulSet.Spec.Template.Spec.Volumes, func(volume corev1.Volume) bool { return volume.Name == name && volume.EmptyDir != nil }) {
		remedy = "restore a backup into a new workload; stopping the pods would erase the data in the emptyDir volume"
	}
	return newRefusalBlocker(fmt.Sprintf("PersistentVolumeClaim template %q cannot be added while pods are running", name), remedy)
}

// checkPVCTemplateSpec refuses every change from live to desired except a larger storage
// request.
func checkPVCTemplateSpec(desired, live *corev1.PersistentVolumeClaim) *blocker {
	subject := fmt.Sprintf("PersistentVolumeClaim template %q", desired.Name)
	if desiredClass, liveClass := formatStorageClass(desired), formatStorageClass(live); desiredClass != liveClass {
		return newRefusalBlocker(fmt.Sprintf("%s: cannot change storageClassName from %s to %s", subject, liveClass, desiredClass),
			`set the spec's storage class to the live value ("" differs from unset), or restore a backup into a new workload`)
	}
	if !reflect.DeepEqual(getImmutablePVCSpec(desired), getImmutablePVCSpec(live)) {
		return newImmutablePVCRefusal(subject)
	}
	return checkStorageReduction(subject, *desired.Spec.Resources.Requests.Storage(), live)
}

func formatStorageClass(pvc *corev1.PersistentVolumeClaim) string {
	if pvc.Spec.StorageClassName == nil {
		return "unset"
	}
	return strconv.Quote(*pvc.Spec.StorageClassName)
}

// getImmutablePVCSpec returns pvc's spec without resources and with volumeMode defaulted.
func getImmutablePVCSpec(pvc *corev1.PersistentVolumeClaim) corev1.PersistentVolumeClaimSpec {
	spec := pvc.Spec
	spec.Resources, spec.VolumeMode = corev1.VolumeResourceRequirements{}, ptr.To(ptr.Deref(spec.VolumeMode, corev1.PersistentVolumeFilesystem))
	return spec
}

// findPVCTemplate returns the PVC template of statefulSet with the given name, or nil if there
// is none.
func findPVCTemplate(statefulSet *appsv1.StatefulSet, name string) *corev1.PersistentVolumeClaim {
	templates := statefulSet.Spec.VolumeClaimTemplates
	if index := slices.IndexFunc(templates, func(template corev1.PersistentVolumeClaim) bool { return template.Name == name }); index >= 0 {
		return &templates[index]
	}
	return nil
}

func getPVCTemplatePath(name string) string { return "spec." + pvcTemplatesField + "[" + name + "]" }

// isDisposableTemplate reports whether the named PVC template is annotated as storing only cached data.
func isDisposableTemplate(statefulSet *appsv1.StatefulSet, name string) bool {
	return name == statefulSet.Annotations[metadatakeys.Disposable]
}
