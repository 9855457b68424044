package mariadb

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
	descriptor := workload.NewDescriptor("mariadb", s.Name)
	descriptor.AddManagedKinds("v1", "ConfigMap")
	descriptor.AddManagedKinds("apps/v1", "StatefulSet")
	descriptor.AddManagedKinds("batch/v1", "CronJob")
	service, _ := ClientService(*s) // An invalid spec has no endpoint.
	descriptor.AddEndpoint(&s.Spec, "mysql", service)
	return descriptor
}
