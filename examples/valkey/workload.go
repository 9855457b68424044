package valkey

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/workload"
)

// GetSharedSpec and Warnings are promoted from the embedded workload.Spec.
var _ workload.Workload = (*Spec)(nil)

// DeepCopyWorkload implements [workload.Workload].
func (s *Spec) DeepCopyWorkload() workload.Workload { return &Spec{Spec: *s.DeepCopy()} }

// BuildObjects implements [workload.Workload].
func (s *Spec) BuildObjects() ([]workload.Object, error) { return Objects(*s) }

// BuildCredentials implements [workload.Workload].
func (s *Spec) BuildCredentials(live []*corev1.Secret, now time.Time) ([]*corev1.Secret, error) {
	return Credentials(*s, live, now)
}

// Validate implements [workload.Workload]. Some errors appear only when the pod is built.
func (s *Spec) Validate(path *field.Path) field.ErrorList {
	b := newBuilder(s)
	buildObjects(b, s)
	return b.Errors(path)
}

// GetDescriptor implements [workload.Workload].
func (s *Spec) GetDescriptor() workload.Descriptor {
	descriptor := workload.NewDescriptor("valkey", s.Name)
	descriptor.AddManagedKinds("apps/v1", "StatefulSet")
	objects, _ := Objects(*s) // An invalid spec has no endpoint.
	descriptor.AddEndpoint(&s.Spec, "valkeys", workload.Named[*corev1.Service](objects, s.Name))
	return descriptor
}
