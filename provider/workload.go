package provider

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/workload"
)

var _ workload.Workload = (*Spec)(nil)

// DeepCopyWorkload implements [workload.Workload].
func (s *Spec) DeepCopyWorkload() workload.Workload { return s.DeepCopy() }

// BuildObjects implements [workload.Workload] by calling [Objects].
func (s *Spec) BuildObjects() ([]workload.Object, error) { return Objects(*s) }

// BuildCredentials implements [workload.Workload] by calling [Credentials].
func (s *Spec) BuildCredentials(live []*corev1.Secret, now time.Time) ([]*corev1.Secret, error) {
	return Credentials(*s, live, now)
}

// GetDescriptor implements [workload.Workload].
func (s *Spec) GetDescriptor() workload.Descriptor {
	descriptor := workload.NewDescriptor("provider", s.Name)
	descriptor.AddManagedKinds("apps/v1", "Deployment")
	descriptor.AddManagedKinds("rbac.authorization.k8s.io/v1", "Role", "RoleBinding")
	// The API server lets a controller grant only the permissions that it has.
	descriptor.RBACRules = append(descriptor.RBACRules, s.buildRules()...)
	clientService, _ := Service(*s) // An invalid spec has no endpoint.
	descriptor.AddEndpoint(&s.Spec, "https", clientService)
	return descriptor
}
