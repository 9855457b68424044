package env

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/quote"
)

// Text returns a variable whose value in the container is exactly text. It escapes text,
// so that the kubelet expands no $(NAME) reference in it.
func Text(name, text string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, Value: quote.EscapeVariableReferences(text)}
}

// NewFieldVariable returns a variable that reads the pod's fieldPath, such as metadata.name, through
// the downward API.
func NewFieldVariable(name, fieldPath string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{
		FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: fieldPath},
	}}
}

// NewSecretVariable returns a variable that reads key from the Secret secretName.
func NewSecretVariable(name, secretName, key string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{
		SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: secretName}, Key: key},
	}}
}

// ConfigMap returns a variable that reads key from the ConfigMap configMapName.
func ConfigMap(name, configMapName, key string) corev1.EnvVar {
	return corev1.EnvVar{Name: name, ValueFrom: &corev1.EnvVarSource{
		ConfigMapKeyRef: &corev1.ConfigMapKeySelector{LocalObjectReference: corev1.LocalObjectReference{Name: configMapName}, Key: key},
	}}
}
