// Package etcd builds an etcd cluster of version 3.5 to 3.7, with mutual TLS for
// clients and for peers. The etcd image needs no shell.
//
// Fill in a [Spec], and apply the Secrets from [Credentials] and then the result of
// [Objects]. Functions such as [StatefulSet] each return one of those objects.
// [Connection] returns the endpoint and the TLS configuration for a client.
//
// Scaling an existing cluster also requires calls to etcd's membership API. A
// controller calls [NextStep] in each reconcile, applies the objects of the returned
// Step.Spec, and then executes Step.Action.
package etcd
