package workload

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"
)

// GetServiceAccountName returns the name of the pods' ServiceAccount.
func (b *Builder) GetServiceAccountName() string {
	return cmp.Or(b.spec.ServiceAccountName, b.controllerName)
}

// ServiceAccount returns the pods' ServiceAccount, or nil if the spec names an existing one.
func (b *Builder) ServiceAccount() *corev1.ServiceAccount {
	if b.spec.ServiceAccountName != "" {
		return nil
	}
	return &corev1.ServiceAccount{
		TypeMeta:                     metav1.TypeMeta{APIVersion: "v1", Kind: "ServiceAccount"},
		ObjectMeta:                   b.Meta(b.controllerName),
		AutomountServiceAccountToken: ptr.To(false),
	}
}
