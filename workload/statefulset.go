package workload

import (
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/metadatakeys"
)

// Set holds the workload-specific parts of a StatefulSet.
type Set struct {
	// ServiceName names the governing Service: see [Builder.PeerService].
	ServiceName string
	// Pod describes the server pods.
	Pod Pod
	// Quorum specifies that the members require a majority to be available. A plan then delays
	// a rolling update while a member is not ready, and does not remove a majority at once.
	Quorum bool
	// ShrinkByOne specifies that each entry is replicated to only some members. A plan then
	// removes one member at a time, and delays a rolling update while a member is not ready.
	ShrinkByOne bool
	// Guards describe the settings that a rolling update cannot change safely.
	Guards []Guard
	// DisposableClaim names a PVC template that stores only cached data, so that a plan may remove it.
	DisposableClaim string
}

// StatefulSet returns the servers' StatefulSet. Its podManagementPolicy is Parallel,
// because members wait for each other at startup.
func (b *Builder) StatefulSet(options Set) *appsv1.StatefulSet {
	result := &appsv1.StatefulSet{
		TypeMeta:   metav1.TypeMeta{APIVersion: "apps/v1", Kind: "StatefulSet"},
		ObjectMeta: b.Meta(b.controllerName),
	}
	spec := &result.Spec
	spec.Replicas, spec.Selector, spec.ServiceName = b.getDesiredReplicas(), b.buildLabelSelector(), options.ServiceName
	spec.PodManagementPolicy = appsv1.ParallelPodManagement
	spec.VolumeClaimTemplates = b.populateServerTemplate(&result.ObjectMeta, &spec.Template, &options.Pod)
	// The default value is set explicitly, because an adopted StatefulSet could otherwise keep
	// another policy.
	spec.PersistentVolumeClaimRetentionPolicy = &appsv1.StatefulSetPersistentVolumeClaimRetentionPolicy{
		WhenDeleted: appsv1.RetainPersistentVolumeClaimRetentionPolicyType,
		WhenScaled:  appsv1.RetainPersistentVolumeClaimRetentionPolicyType,
	}
	if b.spec.Storage.DeleteWithWorkload {
		spec.PersistentVolumeClaimRetentionPolicy.WhenDeleted = appsv1.DeletePersistentVolumeClaimRetentionPolicyType
	}
	if options.Quorum {
		setAnnotation(&result.Annotations, metadatakeys.Quorum, metadatakeys.Majority)
	}
	if options.ShrinkByOne {
		setAnnotation(&result.Annotations, metadatakeys.Quorum, metadatakeys.AllButOne)
	}
	if options.DisposableClaim != "" {
		setAnnotation(&result.Annotations, metadatakeys.Disposable, options.DisposableClaim)
	}
	for _, guard := range options.Guards {
		b.addGuard(&result.ObjectMeta, guard)
	}
	return result
}

func (b *Builder) getDesiredReplicas() *int32 {
	if b.spec.Replicas == nil && b.definition.Replicas == 0 {
		return nil
	}
	return ptr.To(b.Replicas())
}

func (b *Builder) buildLabelSelector() *metav1.LabelSelector {
	return &metav1.LabelSelector{MatchLabels: b.Selector()}
}
