// Package api defines the operator's custom resources. Each embeds a workload's spec.
//
// Register them with [AddToScheme], and run hack/generate after changing a type.
//
// +kubebuilder:object:generate=true
// +groupName=example.setwright.io
// +versionName=v1
package api
