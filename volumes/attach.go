package volumes

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Attach replaces pod.Volumes with volumes, appends their mounts to the pod's
// containers and init containers, and returns the PersistentVolumeClaim templates.
// Mounts that name no container go to mainContainerName. The result shares memory
// with volumes, so do not attach a Volume to two pods.
//
// Volumes are sorted by name, and mounts by path so that parent directories come
// first. Identical entries are deduplicated. Different entries with the same name
// or mount path produce an error that names both.
func Attach(pod *corev1.PodSpec, mainContainerName string, volumes []Volume) ([]corev1.PersistentVolumeClaim, field.ErrorList) {
	declared, errs := collectDeclaredVolumes(volumes)
	var pvcTemplates []corev1.PersistentVolumeClaim
	pod.Volumes = make([]corev1.Volume, 0, len(declared))
	for _, v := range declared {
		if v.PVCTemplate != nil {
			pvcTemplates = append(pvcTemplates, *v.PVCTemplate)
		} else {
			pod.Volumes = append(pod.Volumes, corev1.Volume{Name: v.Name, VolumeSource: *v.Source})
		}
	}
	for i := range volumes {
		v := &volumes[i]
		if _, found := slices.BinarySearchFunc(declared, v, compareVolumeNames); !found {
			errs = append(errs, field.NotFound(v.specPath.Child("name"), v.Name))
		}
	}
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			container := &containers[i]
			errs = append(errs, appendMounts(container, selectMounts(volumes, container.Name, mainContainerName))...)
		}
	}
	return pvcTemplates, errs
}

// isDeclaration reports whether the Volume declares a pod volume or PVC template. It is false
// for a user-defined mount, which only references a volume by name.
func (v *Volume) isDeclaration() bool { return v.Source != nil || v.PVCTemplate != nil }

func compareVolumeNames(a, b *Volume) int { return strings.Compare(a.Name, b.Name) }

// collectDeclaredVolumes returns the first declaration of each name, sorted by name, and an
// error for each declaration that differs from the previous declaration with the same name.
func collectDeclaredVolumes(volumes []Volume) ([]*Volume, field.ErrorList) {
	var declared []*Volume
	for i := range volumes {
		if volumes[i].isDeclaration() {
			declared = append(declared, &volumes[i])
		}
	}
	slices.SortStableFunc(declared, compareVolumeNames)
	var errs field.ErrorList
	for i := 1; i < len(declared); i++ {
		previous, current := declared[i-1], declared[i]
		if current.Name == previous.Name && !haveEqualSources(previous, current) {
			errs = append(errs, newConflictError(current.specPath, previous.specPath, "name", current.Name, "volume "+previous.Name))
		}
	}
	return slices.CompactFunc(declared, func(a, b *Volume) bool { return a.Name == b.Name }), errs
}

func haveEqualSources(a, b *Volume) bool {
	return equality.Semantic.DeepEqual(a.Source, b.Source) && equality.Semantic.DeepEqual(a.PVCTemplate, b.PVCTemplate)
}

// selectMounts returns the mounts of the container containerName, sorted by path.
func selectMounts(volumes []Volume, containerName, mainContainerName string) []*mount {
	var mounts []*mount
	for i := range volumes {
		for j := range volumes[i].mounts {
			m := &volumes[i].mounts[j]
			if slices.Contains(m.containerNames, containerName) || (len(m.containerNames) == 0 && containerName == mainContainerName) {
				mounts = append(mounts, m)
			}
		}
	}
	slices.SortStableFunc(mounts, func(a, b *mount) int { return strings.Compare(a.MountPath, b.MountPath) })
	return mounts
}

// appendMounts appends the first mount of each path to container, and returns an error for
// each mount that differs from the previous mount with the same path.
func appendMounts(container *corev1.Container, sortedMounts []*mount) field.ErrorList {
	var errs field.ErrorList
	for i, m := range sortedMounts {
		if i == 0 || sortedMounts[i-1].MountPath != m.MountPath {
			container.VolumeMounts = append(container.VolumeMounts, m.VolumeMount)
		} else if previous := sortedMounts[i-1]; !equality.Semantic.DeepEqual(previous.VolumeMount, m.VolumeMount) {
			errs = append(errs, newConflictError(m.specPath, previous.specPath, "mountPath", m.MountPath, "mount of volume "+previous.Name))
		}
	}
	return errs
}

// newConflictError reports that value, in fieldName under specPath, conflicts with
// the entry at otherPath. A nil path denotes a built-in volume or mount.
func newConflictError(specPath, otherPath *field.Path, fieldName, value, otherDescription string) *field.Error {
	detail := "conflicts with the built-in " + otherDescription
	if otherPath != nil {
		detail = fmt.Sprintf("conflicts with the %s at %s", otherDescription, otherPath)
	}
	return field.Invalid(cmp.Or(specPath, field.NewPath("volumes")).Child(fieldName), value, detail)
}
