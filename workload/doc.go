// Package workload has the spec fields that all workloads share, the [Builder] that
// turns them into Kubernetes objects, and the [Workload] interface for generic code.
//
// To write a workload:
//
//  1. Embed [Spec] in your spec struct.
//  2. Call [New] with a [Definition]. It validates the shared fields; record your own
//     validation errors with [Builder.Refuse].
//  3. Describe the containers in a [Pod], and build the objects with methods such as
//     [Builder.StatefulSet] and [Builder.Service]. Return them through [Builder.Objects].
//  4. List passwords and certificates in [Needs], and call [Builder.Credentials].
//  5. Implement [Workload], so that a [Registry] and the cli package accept your spec.
//
// A controller uses [Select], [Named], [SetReady] and [References] to inspect live
// objects. A [Guard] tells the plan package which changes of a StatefulSet are safe.
package workload
