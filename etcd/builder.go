package etcd

import (
	"cmp"
	"slices"

	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/workload"
)

// builder builds the objects of one spec and collects its validation errors.
type builder struct {
	*workload.Builder
	spec *Spec
	// desiredReplicas is the caller's spec.Replicas. The StatefulSet's replica count follows
	// spec.Membership instead, if that is set.
	desiredReplicas int32
}

// buildResult returns the result of buildFunc, or the validation errors of spec.
func buildResult[T any](spec *Spec, buildFunc func(*builder) T) (T, error) {
	b := newBuilder(spec)
	return workload.Result(b.Builder, buildFunc(b))
}

// newBuilder returns a builder for spec. It overwrites spec.Replicas if spec.Membership is
// set, so spec must point to a copy of the caller's value.
func newBuilder(spec *Spec) *builder {
	b := &builder{spec: spec, desiredReplicas: ptr.Deref(spec.Replicas, defaultReplicas)}
	if m := spec.Membership; m != nil && len(m.Members) > 0 {
		spec.Replicas = ptr.To(min(max(slices.Max(m.Members), 0), maxMembers) + 1)
	}
	b.Builder = workload.New(workload.Definition{
		Kind:          "etcd",
		MaxNameLength: MaxNameLength,
		ImagePrefix:   cmp.Or(spec.Registry, "gcr.io") + "/etcd-development/etcd:v",
		Replicas:      defaultReplicas,
		UserID:        65532,
		HasStorage:    true,
		HasMetrics:    true,
	}, &spec.Spec)
	b.validateSpec()
	return b
}

func (b *builder) buildObjects() []workload.Object {
	return append(b.Certificates(b.getCredentialRequirements),
		b.ServiceAccount(), b.buildConfigMap(), b.buildPeerService(), b.buildClientService(), b.buildNetworkPolicy(), b.Budget(),
		b.buildServiceMonitor(), b.buildStatefulSet(), b.buildDefragCronJob(), b.buildBackupCronJob())
}
