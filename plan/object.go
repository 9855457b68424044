package plan

import (
	"fmt"
	"maps"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/setwright/setwright/internal/convert"
	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/workload"
)

var (
	configMapKind        = schema.GroupKind{Kind: "ConfigMap"}
	jobKind              = schema.GroupKind{Group: "batch", Kind: "Job"}
	namespaceKind        = schema.GroupKind{Kind: "Namespace"}
	persistentVolumeKind = schema.GroupKind{Kind: "PersistentVolume"}
	pvcKind              = schema.GroupKind{Kind: "PersistentVolumeClaim"}
	secretKind           = schema.GroupKind{Kind: "Secret"}
	serviceKind          = schema.GroupKind{Kind: "Service"}
	statefulSetKind      = schema.GroupKind{Group: "apps", Kind: "StatefulSet"}
	storageClassKind     = schema.GroupKind{Group: "storage.k8s.io", Kind: "StorageClass"}
)

// objectKey identifies an object independently of its API version.
type objectKey struct {
	kind            schema.GroupKind
	namespace, name string
}

func getObjectKey(object workload.Object) (objectKey, error) {
	if object == nil || reflect.ValueOf(object).IsNil() {
		return objectKey{}, fmt.Errorf("object of type %T is nil", object)
	}
	kind, err := convert.GetKind(object)
	if err == nil && object.GetName() == "" {
		err = fmt.Errorf("metadata.name of the %s is empty", kind.Kind)
	}
	return objectKey{kind.GroupKind(), object.GetNamespace(), object.GetName()}, err
}

// convertToType returns a copy of fields as an object of prototype's Go type.
func convertToType(prototype workload.Object, fields map[string]any) (workload.Object, error) {
	object := reflect.New(reflect.TypeOf(prototype).Elem()).Interface().(workload.Object)
	if unstructuredObject, isUnstructured := object.(runtime.Unstructured); isUnstructured {
		unstructuredObject.SetUnstructuredContent(runtime.DeepCopyJSON(fields))
		return object, nil
	}
	return object, runtime.DefaultUnstructuredConverter.FromUnstructured(fields, object)
}

// convertToBuiltIn returns an object of a built-in kind as its Go type T.
func convertToBuiltIn[T runtime.Object](object workload.Object) (T, error) {
	converted, err := convert.ToTyped(object)
	result, hasType := converted.(T)
	if err == nil && !hasType {
		err = fmt.Errorf("object %s has type %T, expected %T", object.GetName(), converted, result)
	}
	return result, err
}

// normalizeUnstructured converts the values of an unstructured object to JSON
// types, because DeepCopy panics on other values such as an int or a []string.
// It returns a typed object unchanged.
func normalizeUnstructured(desired workload.Object) (workload.Object, error) {
	if _, isUnstructured := desired.(runtime.Unstructured); !isUnstructured {
		return desired, nil
	}
	fields, err := convert.ToMap(desired)
	if err != nil {
		return nil, err
	}
	return convertToType(desired, fields)
}

// copyForCreate returns a copy of object without server-assigned metadata, and
// with fieldsAnnotation as its owned-fields annotation.
func copyForCreate(object workload.Object, fieldsAnnotation string) workload.Object {
	object = object.DeepCopyObject().(workload.Object)
	annotations := map[string]string{}
	maps.Copy(annotations, object.GetAnnotations())
	annotations[metadatakeys.OwnedFields] = fieldsAnnotation
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	object.SetAnnotations(annotations)
	object.SetResourceVersion("")
	object.SetUID("")
	object.SetManagedFields(nil)
	return object
}
