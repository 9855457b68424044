// Package manifest encodes Kubernetes objects as YAML or JSON, and decodes them.
//
// Use [YAML] or [JSON] to produce input for kubectl apply, and [WriteYAML] or
// [WriteJSON] to stream many objects. The output is identical in every process
// and with every supported version of k8s.io/api. Use [Read] to decode the
// output of kubectl get, for example as the live objects of a plan.
package manifest
