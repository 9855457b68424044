// Package infinispan builds the Kubernetes objects of an Infinispan 15 or 16
// cluster, and computes the lifecycle steps that its controller executes.
//
// Fill in a [Spec] with a name, a namespace and a version. Create the Secrets from
// [Credentials] first, then apply the result of [Objects]. Functions such as
// [StatefulSet] and [ClientService] return one object each.
//
// A graceful shutdown, a scale-down and an upgrade between incompatible versions
// take several steps. A controller calls [NextStep] with an [Observed] in each
// reconcile, executes the returned [Step], and then stores its [State]. [Status],
// [WellFormed] and [ExposedAddress] compute the fields of a resource's status.
package infinispan
