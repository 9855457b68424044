package workload

import (
	"maps"
	"slices"
)

// Registry creates workloads by kind. It is immutable, and safe for concurrent use.
type Registry struct {
	prototypes map[string]Workload
}

// NewRegistry returns a Registry of the prototypes' kinds. A prototype is usually an empty
// spec, such as &etcd.Spec{}. If two prototypes have the same kind, the later one is used.
func NewRegistry(prototypes ...Workload) Registry {
	registry := Registry{prototypes: map[string]Workload{}}
	for _, prototype := range prototypes {
		registry.prototypes[prototype.GetDescriptor().Kind] = prototype.DeepCopyWorkload()
	}
	return registry
}

// GetKinds returns the registered kinds, sorted.
func (r Registry) GetKinds() []string { return slices.Sorted(maps.Keys(r.prototypes)) }

// NewWorkload returns a copy of the prototype for kind, or nil if kind is not registered.
func (r Registry) NewWorkload(kind string) Workload {
	prototype, isRegistered := r.prototypes[kind]
	if !isRegistered {
		return nil
	}
	return prototype.DeepCopyWorkload()
}
