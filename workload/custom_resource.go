package workload

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// Custom returns a custom resource with the workload's metadata. spec may contain only JSON
// types, with int64 for integers.
func (b *Builder) Custom(kind metav1.TypeMeta, name string, spec map[string]any) *unstructured.Unstructured {
	meta := b.Meta(name)
	object := &unstructured.Unstructured{Object: map[string]any{"apiVersion": kind.APIVersion, "kind": kind.Kind, "spec": spec}}
	object.SetName(meta.Name)
	object.SetNamespace(meta.Namespace)
	object.SetLabels(meta.Labels)
	object.SetAnnotations(meta.Annotations)
	object.SetOwnerReferences(meta.OwnerReferences)
	return object
}
