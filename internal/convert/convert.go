package convert

import (
	"fmt"
	"reflect"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// scheme maps the built-in kinds to their Go types. It is read-only after initialization.
var scheme = func() *runtime.Scheme {
	s := runtime.NewScheme()
	builder := runtime.NewSchemeBuilder(appsv1.AddToScheme, batchv1.AddToScheme, corev1.AddToScheme,
		networkingv1.AddToScheme, policyv1.AddToScheme, rbacv1.AddToScheme, storagev1.AddToScheme)
	if err := builder.AddToScheme(s); err != nil {
		panic(err)
	}
	return s
}()

// GetKind returns the kind of object, which clients often leave empty in typed objects.
func GetKind(object runtime.Object) (schema.GroupVersionKind, error) {
	if kind := object.GetObjectKind().GroupVersionKind(); kind.Kind != "" && kind.Version != "" {
		return kind, nil
	}
	kinds, _, err := scheme.ObjectKinds(object)
	if err != nil {
		return schema.GroupVersionKind{}, fmt.Errorf("object of type %T must have apiVersion and kind set", object)
	}
	return kinds[0], nil
}

// ToTyped returns object as its Go type if it is unstructured and of a built-in
// kind that workloads use, and otherwise object itself.
func ToTyped(object runtime.Object) (runtime.Object, error) {
	untyped, isUnstructured := object.(runtime.Unstructured)
	if kind := object.GetObjectKind().GroupVersionKind(); isUnstructured && scheme.Recognizes(kind) {
		typed, err := scheme.New(kind)
		if err != nil {
			return nil, err
		}
		return typed, runtime.DefaultUnstructuredConverter.FromUnstructured(untyped.UnstructuredContent(), typed)
	}
	return object, nil
}

// ToMap returns a copy of object's fields with its kind, and without the
// placeholders for unset fields, which differ between versions of k8s.io/api.
func ToMap(object runtime.Object) (map[string]any, error) {
	if object == nil || reflect.ValueOf(object).IsNil() {
		return nil, fmt.Errorf("object of type %T is nil", object)
	}
	kind, err := GetKind(object)
	if err != nil {
		return nil, err
	}
	// Pass a pointer to the map, which the converter copies. For an unstructured object it would return the
	// object's own map.
	if untyped, isUnstructured := object.(runtime.Unstructured); isUnstructured {
		content := untyped.UnstructuredContent()
		return runtime.DefaultUnstructuredConverter.ToUnstructured(&content)
	}
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(object)
	if err != nil {
		return nil, err
	}
	fields["apiVersion"], fields["kind"] = kind.ToAPIVersionAndKind()
	if status := reflect.ValueOf(object).Elem().FieldByName("Status"); status.IsValid() && status.IsZero() {
		delete(fields, "status")
	}
	removeUnsetFields(fields)
	return fields, nil
}

func removeUnsetFields(value any) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			removeUnsetFields(item)
		}
	case map[string]any:
		for key, child := range value {
			removeUnsetFields(child)
			if nested, isMap := child.(map[string]any); child == nil || (isMap && len(nested) == 0 && isPlaceholder(key)) {
				delete(value, key)
			}
		}
	}
}

// isPlaceholder reports whether key names a struct field that is encoded even when unset.
// Other empty maps, such as emptyDir, are significant values.
func isPlaceholder(key string) bool {
	switch key {
	case "metadata", "status", "resources", "strategy", "updateStrategy":
		return true
	}
	return false
}
