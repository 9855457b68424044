// Package resources embeds each spec in a custom resource, for controller-gen.
//
// The cluster tests install the CRDs, and test/schemagen converts them to the JSON Schema. Add a
// type here for each new workload.
//
// +groupName=test.setwright.io
// +versionName=v1
package resources
