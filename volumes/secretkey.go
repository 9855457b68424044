package volumes

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

// SecretKey references one key of a Secret in the workload's namespace.
// +kubebuilder:object:generate=true
type SecretKey struct {
	// SecretName is the Secret's name.
	SecretName string `json:"secretName"`
	// Key is the key in the Secret's data. The default key is documented at each field of type
	// SecretKey.
	Key string `json:"key,omitempty"`
}

// Validate returns an error, under path, for a missing or invalid SecretName and for an
// invalid Key.
func (k SecretKey) Validate(path *field.Path) field.ErrorList {
	return append(validate.CheckObjectName(path.Child("secretName"), k.SecretName), validateOptionalKey(path.Child("key"), k.Key)...)
}

// BuildProjection returns a source for [NewProjectedSecretsVolume] that writes the value to
// fileName. defaultKey applies if k.Key is empty.
func (k SecretKey) BuildProjection(fileName, defaultKey string) corev1.SecretProjection {
	return corev1.SecretProjection{
		LocalObjectReference: corev1.LocalObjectReference{Name: k.SecretName},
		Items:                []corev1.KeyToPath{{Key: cmp.Or(k.Key, defaultKey), Path: fileName}},
	}
}

func validateOptionalKey(path *field.Path, key string) field.ErrorList {
	if key == "" {
		return nil
	}
	return validate.CheckRequiredString(path, key, validation.IsConfigMapKey)
}
