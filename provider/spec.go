package provider

import (
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

// MaxNameLength is the maximum length of Spec.Name, chosen so that "provider.NAME" is a valid
// label value.
const MaxNameLength = validation.LabelValueMaxLength - len("provider.")

// Spec describes a provider API server. Image is required. Without
// AllowedClients, the NetworkPolicy of a ClusterIP Service allows ingress only from
// the same namespace.
// +kubebuilder:object:generate=true
type Spec struct {
	workload.Spec `json:",inline"`

	// Release is the ocs-operator release that the image is built from, "4.11" to "4.22".
	// It selects the Role's rules. The default is the version in the tag of an image
	// named ocs-operator or ocs-VARIANT-operator, and otherwise "4.11".
	Release string `json:"release,omitempty"`
	// ExtraRules are appended to the Role's rules.
	ExtraRules []rbacv1.PolicyRule `json:"extraRules,omitempty"`
	// WatchNamespace is the namespace whose resources the server manages. The default is the
	// server's own namespace. For any other namespace, you must bind the server's
	// ServiceAccount to a Role in that namespace.
	WatchNamespace string `json:"watchNamespace,omitempty"`
	// TLS selects the source of the serving certificate.
	TLS TLS `json:"tls,omitempty"`
}

// TLS selects the source of the serving certificate. If neither field is set, the
// certificate is generated into the Secret NAME-cert.
// +kubebuilder:object:generate=true
type TLS struct {
	// Server references an existing Secret with the certificate.
	Server *volumes.KeyPair `json:"server,omitempty"`
	// OpenShift requests the Secret NAME-cert from OpenShift's service CA.
	OpenShift bool `json:"openShift,omitempty"`
}
