package workload

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Object is any Kubernetes object. A controller-runtime client accepts it.
type Object interface {
	metav1.Object
	runtime.Object
}

// Workload is the interface through which generic code, such as the cli package,
// uses a spec. It is implemented by a pointer to a struct that embeds [Spec],
// such as *etcd.Spec. No method modifies the spec.
type Workload interface {
	// GetSharedSpec returns a pointer to the embedded Spec, from which the method is promoted.
	GetSharedSpec() *Spec
	// DeepCopyWorkload returns a copy that shares no memory with the receiver.
	DeepCopyWorkload() Workload
	// GetDescriptor returns the workload's [Descriptor]. It also accepts an invalid or empty
	// spec.
	GetDescriptor() Descriptor
	// Validate returns all validation errors, with field paths under path, which may be nil.
	Validate(path *field.Path) field.ErrorList
	// Warnings returns a message for each setting that is valid but risky.
	Warnings() []string
	// BuildCredentials returns the generated Secrets, and reuses those in live.
	// See [Builder.Credentials].
	BuildCredentials(live []*corev1.Secret, now time.Time) ([]*corev1.Secret, error)
	// BuildObjects returns every object except the credentials, in creation order.
	// It returns an error if Validate does.
	BuildObjects() ([]Object, error)
}

// GetSharedSpec returns s. It implements [Workload] for the structs that embed Spec.
func (s *Spec) GetSharedSpec() *Spec { return s }
