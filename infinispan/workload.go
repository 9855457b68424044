package infinispan

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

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
	descriptor := workload.NewDescriptor("infinispan", s.Name)
	descriptor.AddManagedKinds("v1", "ConfigMap")
	descriptor.AddManagedKinds("apps/v1", "StatefulSet")
	descriptor.AddManagedKinds("networking.k8s.io/v1", "Ingress")
	descriptor.AddManagedKinds("route.openshift.io/v1", "Route")
	descriptor.AddManagedKinds("monitoring.coreos.com/v1", "ServiceMonitor")
	// OpenShift requires this permission for a Route with spec.host.
	descriptor.RBACRules = append(descriptor.RBACRules, rbacv1.PolicyRule{
		APIGroups: []string{"route.openshift.io"}, Resources: []string{"routes/custom-host"}, Verbs: []string{"create", "update"},
	})
	scheme := "https"
	if s.TLS.Disabled {
		scheme = "http"
	}
	service, _ := ClientService(*s) // An invalid spec has no endpoint.
	descriptor.AddEndpoint(&s.Spec, scheme, service)
	return descriptor
}
