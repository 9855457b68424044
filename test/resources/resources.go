package resources

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/glance"
	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/mariadb"
	"github.com/setwright/setwright/provider"
)

// Etcd is a custom resource with an etcd.Spec.
type Etcd struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              etcd.Spec `json:"spec"`
}

// Glance is a custom resource with a glance.Spec.
type Glance struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              glance.Spec `json:"spec"`
}

// Infinispan is a custom resource with an infinispan.Spec.
type Infinispan struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              infinispan.Spec `json:"spec"`
}

// Mariadb is a custom resource with a mariadb.Spec.
type Mariadb struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              mariadb.Spec `json:"spec"`
}

// Provider is a custom resource with a provider.Spec.
type Provider struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              provider.Spec `json:"spec"`
}
