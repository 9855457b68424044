package volumes

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/validate"
)

// Storage configures each replica's data volume.
// +kubebuilder:object:generate=true
type Storage struct {
	// Size is the storage request of each PersistentVolumeClaim (PVC). Unset means the
	// workload's default. A plan can increase the size, and rejects a decrease.
	Size *resource.Quantity `json:"size,omitempty"`
	// ClassName is the StorageClass. Unset means the cluster's default; the empty string
	// disables dynamic provisioning. It is immutable.
	ClassName *string `json:"className,omitempty"`
	// Ephemeral, if true, stores the data in an emptyDir, which is deleted with the pod.
	Ephemeral bool `json:"ephemeral,omitempty"`
	// DeleteWithWorkload deletes the PVCs when the workload is deleted, and sets the
	// workload's owner reference on the credential Secrets. By default both are retained.
	DeleteWithWorkload bool `json:"deleteWithWorkload,omitempty"`
}

// Validate returns an error, under path, for an invalid Size or ClassName.
func (s Storage) Validate(path *field.Path) field.ErrorList {
	var errs field.ErrorList
	if s.Size != nil {
		errs = validate.CheckByteSize(path.Child("size").String(), s.Size)
	}
	if className := ptr.Deref(s.ClassName, ""); className != "" {
		errs = append(errs, validate.CheckObjectName(path.Child("className"), className)...)
	}
	return errs
}

// Volume returns a PersistentVolumeClaim template, or an emptyDir if s.Ephemeral is true.
// defaultSize, in bytes, applies if s.Size is nil.
func (s Storage) Volume(name string, defaultSize int64) Volume {
	size := *resource.NewQuantity(defaultSize, resource.BinarySI)
	if s.Size != nil {
		size = s.Size.DeepCopy()
	}
	if s.Ephemeral {
		return NewVolume(name, corev1.VolumeSource{EmptyDir: &corev1.EmptyDirVolumeSource{SizeLimit: ptr.To(size)}})
	}
	template := &corev1.PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{Name: name},
		Spec: corev1.PersistentVolumeClaimSpec{
			AccessModes: []corev1.PersistentVolumeAccessMode{corev1.ReadWriteOnce},
			Resources:   corev1.VolumeResourceRequirements{Requests: corev1.ResourceList{corev1.ResourceStorage: size}},
		},
	}
	if s.ClassName != nil {
		template.Spec.StorageClassName = ptr.To(*s.ClassName)
	}
	return Volume{Name: name, PVCTemplate: template}
}
