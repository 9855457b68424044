// Package plan computes the API requests that change live Kubernetes objects
// into the desired ones. It sends no request and has no knowledge of specific
// workloads: it accepts any Kubernetes objects, typed or unstructured.
//
// A controller uses it in each reconcile:
//
//  1. Build the desired objects.
//  2. List the live objects, using the labels from [Selector].
//  3. Call [Make].
//  4. Execute each [Step] in order, and stop at the first error.
//  5. Store [Plan.Condition] in the status of the custom resource.
//
// Make skips no-op writes and keeps fields that other clients have set. It
// returns a [Refuse] or [Wait] step for a change that could lose data or quorum.
// Every write stores the names of the fields that it set in the annotation
// setwright.io/fields, so that a later plan can remove those no longer desired.
//
// [Mutate] adapts a plan for one object to controller-runtime's CreateOrUpdate.
package plan
