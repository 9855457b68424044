package workload

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
)

// Select returns the elements of objects that have type T.
func Select[T Object](objects []Object) []T {
	var selected []T
	for _, object := range objects {
		if object, hasType := object.(T); hasType {
			selected = append(selected, object)
		}
	}
	return selected
}

// Named returns the element of objects that has type T and the given name, or nil if there is
// none.
func Named[T Object](objects []Object, name string) (found T) {
	for _, object := range objects {
		if object, hasType := object.(T); hasType && object.GetName() == name {
			return object
		}
	}
	return found
}

// List converts a slice of one type, such as Secrets, to a slice of [Object].
func List[T Object](objects []T) []Object {
	list := make([]Object, len(objects))
	for i, object := range objects {
		list[i] = object
	}
	return list
}

// FindSecret returns the first of secrets with the given namespace and name, or nil. A Secret
// without a namespace matches any namespace, and nil entries are skipped.
func FindSecret(secrets []*corev1.Secret, namespace, name string) *corev1.Secret {
	for _, secret := range secrets {
		if secret != nil && secret.Name == name && cmp.Or(secret.Namespace, namespace) == namespace {
			return secret
		}
	}
	return nil
}
