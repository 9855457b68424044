// Package convert converts Kubernetes objects between Go types and unstructured maps.
//
// [ToMap] returns the fields to send to the API server, [ToTyped] converts an unstructured object
// of a built-in kind, and [GetKind] returns an object's kind even if its TypeMeta is empty.
package convert
