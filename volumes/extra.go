package volumes

import (
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// All is the propagation tag that matches every pod, including those of Jobs.
const All = "All"

// Extra is a group of user-defined volumes and of mounts in the main container.
// +kubebuilder:object:generate=true
type Extra struct {
	// Propagation lists the tags of the pods that receive this group; each workload's manual
	// lists its tags. Empty selects the server pods and no Job. It is unrelated to a mount's
	// mountPropagation.
	Propagation []string `json:"propagation,omitempty"`
	// Volumes are added to the pod.
	Volumes []corev1.Volume `json:"volumes,omitempty"`
	// Mounts may reference any volume of the pod, including the workload's built-in volumes.
	Mounts []corev1.VolumeMount `json:"mounts,omitempty"`
}

// SelectExtras validates the groups that match a pod with podTags, and returns
// copies of their volumes and mounts for [Attach]. The tag "" matches the groups
// whose Propagation is empty. groupsPath is the field path of groups in the
// caller's spec.
func SelectExtras(groups []Extra, groupsPath *field.Path, podTags ...string) ([]Volume, field.ErrorList) {
	var selected []Volume
	var errs field.ErrorList
	for i, group := range groups {
		groupPath := groupsPath.Index(i)
		if !group.MatchesTags(podTags...) {
			errs = append(errs, group.validateTagCase(groupPath, podTags)...)
			continue
		}
		for j := range group.Volumes {
			volume, specPath := &group.Volumes[j], groupPath.Child("volumes").Index(j)
			errs = append(errs, validateVolume(volume, specPath)...)
			selected = append(selected, Volume{Name: volume.Name, Source: volume.VolumeSource.DeepCopy(), specPath: specPath})
		}
		for j := range group.Mounts {
			m := mount{VolumeMount: *group.Mounts[j].DeepCopy(), specPath: groupPath.Child("mounts").Index(j)}
			errs = append(errs, validateMount(&m.VolumeMount, m.specPath)...)
			m.MountPath = path.Clean(m.MountPath)
			selected = append(selected, Volume{Name: m.Name, mounts: []mount{m}, specPath: m.specPath})
		}
	}
	return selected, errs
}

// MatchesTags reports whether [SelectExtras] selects e for a pod with podTags.
func (e Extra) MatchesTags(podTags ...string) bool {
	if len(e.Propagation) == 0 {
		return slices.Contains(podTags, "")
	}
	return slices.ContainsFunc(e.Propagation, func(tag string) bool {
		return tag == All || (tag != "" && slices.Contains(podTags, tag))
	})
}

// validateTagCase rejects a tag that differs only in case from All or from one of
// podTags. Other unknown tags are valid, because they may select another workload.
func (e Extra) validateTagCase(groupPath *field.Path, podTags []string) field.ErrorList {
	var errs field.ErrorList
	knownTags := slices.Concat(podTags, []string{All})
	for i, tag := range e.Propagation {
		for _, knownTag := range knownTags {
			if tag != knownTag && strings.EqualFold(tag, knownTag) {
				errs = append(errs, field.Invalid(groupPath.Child("propagation").Index(i), tag,
					"matches no pod, because tags are case-sensitive; did you mean "+knownTag+"?"))
			}
		}
	}
	return errs
}
