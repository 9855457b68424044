package volumes

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/digest"
)

// secretFileMode makes a Secret's files readable only by their owner and the pod's
// fsGroup.
const secretFileMode int32 = 0o440

// Volume is a pod volume, or a PersistentVolumeClaim template, with its mounts.
type Volume struct {
	// Name is the volume's name in the pod. Name a volume after its purpose, not its source,
	// so that several volumes can use one Secret.
	Name string
	// Source is the volume's source. It is nil if PVCTemplate is set.
	Source *corev1.VolumeSource
	// PVCTemplate is an entry of a StatefulSet's volumeClaimTemplates.
	PVCTemplate *corev1.PersistentVolumeClaim

	mounts   []mount
	specPath *field.Path // field path in the user's spec; nil for a built-in volume
}

type mount struct {
	corev1.VolumeMount
	containerNames []string    // empty means the main container
	specPath       *field.Path // nil for a built-in mount
}

// At returns a copy of v with a volumeMount at path in each of containerNames, or in the
// main container if containerNames is empty. Names that match no container are ignored, so
// optional containers can be listed. Secret, ConfigMap and projected volumes are mounted
// read-only.
func (v Volume) At(path string, containerNames ...string) Volume {
	return v.Mount(corev1.VolumeMount{MountPath: path}, containerNames...)
}

// Mount returns a copy of v with volumeMount in each of containerNames, as [Volume.At] does
// for a path. It sets volumeMount.Name to v.Name. The kubelet does not update a SubPath mount
// when its Secret or ConfigMap changes.
func (v Volume) Mount(volumeMount corev1.VolumeMount, containerNames ...string) Volume {
	volumeMount.Name = v.Name
	if s := v.Source; s != nil && (s.Secret != nil || s.ConfigMap != nil || s.Projected != nil) {
		volumeMount.ReadOnly = true
	}
	v.mounts = append(slices.Clip(v.mounts), mount{VolumeMount: volumeMount, containerNames: containerNames})
	return v
}

// NewVolume returns a volume with the given name and any source.
func NewVolume(name string, source corev1.VolumeSource) Volume {
	return Volume{Name: name, Source: &source}
}

// NewSecretVolume returns a volume with the given items of the Secret secretName, or with all its
// keys if items is empty. The files have mode 0440.
func NewSecretVolume(name, secretName string, items ...corev1.KeyToPath) Volume {
	return NewVolume(name, corev1.VolumeSource{
		Secret: &corev1.SecretVolumeSource{SecretName: secretName, Items: items, DefaultMode: ptr.To(secretFileMode)},
	})
}

// NewProjectedSecretsVolume returns a projected volume with files from several Secrets. The files
// have mode 0440.
func NewProjectedSecretsVolume(name string, secrets ...corev1.SecretProjection) Volume {
	sources := make([]corev1.VolumeProjection, len(secrets))
	for i := range secrets {
		sources[i].Secret = &secrets[i]
	}
	return NewVolume(name, corev1.VolumeSource{
		Projected: &corev1.ProjectedVolumeSource{Sources: sources, DefaultMode: ptr.To(secretFileMode)},
	})
}

// ConfigMap returns a volume with the given items of the ConfigMap configMapName, or with
// all its keys if items is empty.
func ConfigMap(name, configMapName string, items ...corev1.KeyToPath) Volume {
	return NewVolume(name, corev1.VolumeSource{ConfigMap: &corev1.ConfigMapVolumeSource{
		LocalObjectReference: corev1.LocalObjectReference{Name: configMapName}, Items: items,
	}})
}

// NewEmptyDirVolume returns an emptyDir volume, which is deleted with the pod.
func NewEmptyDirVolume(name string) Volume {
	return NewVolume(name, corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{}})
}

// NewMemoryEmptyDirVolume returns an emptyDir volume on tmpfs, for files that must not be written
// to disk.
func NewMemoryEmptyDirVolume(name string) Volume {
	return NewVolume(name, corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{Medium: corev1.StorageMediumMemory}})
}

// NewPVCVolume returns a volume for the existing PVC claimName.
func NewPVCVolume(name, claimName string, readOnly bool) Volume {
	return NewVolume(name, corev1.VolumeSource{
		PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: claimName, ReadOnly: readOnly},
	})
}

// DeriveName returns a valid volume name for the Secret or ConfigMap objectName. A hash
// suffix keeps the results for names such as a.b and a-b distinct.
func DeriveName(objectName string) string {
	const maxPrefixLength = 50
	prefix := strings.ReplaceAll(objectName[:min(len(objectName), maxPrefixLength)], ".", "-")
	return prefix + "-" + digest.HashStrings(objectName)[:12]
}

// MapKeysToPaths returns items that project each of keys to a file of the same name.
func MapKeysToPaths(keys ...string) []corev1.KeyToPath {
	items := make([]corev1.KeyToPath, len(keys))
	for i, key := range keys {
		items[i] = corev1.KeyToPath{Key: key, Path: key}
	}
	return items
}
