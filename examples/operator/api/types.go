package api

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/mariadb"
)

// GroupVersion is the API group and version of the custom resources.
var GroupVersion = schema.GroupVersion{Group: "example.setwright.io", Version: "v1"}

// AddToScheme registers the custom resources with scheme.
func AddToScheme(scheme *runtime.Scheme) {
	scheme.AddKnownTypes(GroupVersion, &Etcd{}, &EtcdList{}, &Galera{}, &GaleraList{})
	metav1.AddToGroupVersion(scheme, GroupVersion)
}

// Status is the status of a custom resource, with the conditions Applied and Ready.
type Status struct {
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions,omitempty"`
	// Writer is the Galera pod that the client Service selects.
	Writer string `json:"writer,omitempty"`
}

// Etcd is the custom resource for an etcd cluster.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Etcd struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              etcd.Spec `json:"spec"`
	Status            Status    `json:"status,omitempty"`
}

// EtcdList is a list of Etcd.
// +kubebuilder:object:root=true
type EtcdList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Etcd `json:"items"`
}

// Galera is the custom resource for a MariaDB Galera cluster.
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type Galera struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`
	Spec              mariadb.Spec `json:"spec"`
	Status            Status       `json:"status,omitempty"`
}

// GaleraList is a list of Galera.
// +kubebuilder:object:root=true
type GaleraList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`
	Items           []Galera `json:"items"`
}
