package glance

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
	publicAPI, internalAPI, specNames := *s, *s, []string{s.Name}
	if s.APIType == Split {
		publicAPI, internalAPI = s.Split()
		specNames = []string{internalAPI.Name, publicAPI.Name}
	}
	descriptor := workload.NewDescriptor("glance", specNames...)
	descriptor.AddManagedKinds("v1", "ConfigMap")
	descriptor.AddManagedKinds("apps/v1", "StatefulSet")
	descriptor.AddManagedKinds("batch/v1", "Job", "CronJob")
	if len(s.Validate(nil)) > 0 {
		return descriptor
	}
	addEndpoint := func(service *corev1.Service, hasUserKeyPair bool) {
		scheme := "http"
		if hasUserKeyPair || (s.Launcher != workload.Kolla && !s.TLS.Disabled) {
			scheme = "https"
		}
		descriptor.AddEndpoint(&s.Spec, scheme, service)
	}
	internalService, _ := InternalService(internalAPI)
	publicService, _ := PublicService(publicAPI)
	addEndpoint(internalService, s.TLS.Internal != nil)
	addEndpoint(publicService, s.TLS.Public != nil)
	return descriptor
}
