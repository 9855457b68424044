// Package provider builds the provider API server, a gRPC server through which
// consumer clusters obtain Ceph storage.
//
// Fill in a [Spec], and apply the Secrets from [Credentials] and then the result of
// [Objects]. Functions such as [Deployment] each return one of those objects. A
// controller that also disables or uninstalls the server calls [Decide] instead of
// Objects.
package provider
