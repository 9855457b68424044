// Package setwright is the overview of a library that builds Kubernetes objects for
// operators. The library is pure: it takes specs and live objects as values, returns
// objects and steps as values, and never connects to a cluster.
//
// # Building objects
//
// Each workload package has a Spec type, a function for each object, such as
// StatefulSet(spec), and Objects(spec) for all of them. Credentials(spec, live, now)
// generates passwords and certificates, and reuses the live ones.
//
//   - [github.com/setwright/setwright/etcd]: an etcd cluster
//   - [github.com/setwright/setwright/mariadb]: a MariaDB Galera cluster
//   - [github.com/setwright/setwright/glance]: the OpenStack image service
//   - [github.com/setwright/setwright/infinispan]: an Infinispan cluster
//   - [github.com/setwright/setwright/provider]: the storage provider API server
//
// # Applying objects
//
// [github.com/setwright/setwright/plan] compares desired objects with live ones, and
// returns the create, patch and delete steps for your client to execute. It skips no-op
// writes, and rejects changes that would lose data or quorum.
// [github.com/setwright/setwright/manifest] converts objects to and from YAML and
// JSON, and its golden package compares them with files in tests.
//
// # Helpers for any pod
//
// The packages [github.com/setwright/setwright/affinity],
// [github.com/setwright/setwright/volumes], [github.com/setwright/setwright/probes]
// and [github.com/setwright/setwright/env] also work on hand-written pod specs.
//
// # Your own workload
//
// [github.com/setwright/setwright/workload] has the spec fields that all workloads
// share, the Builder that turns them into objects, and the Workload interface. The
// packages validate, quote, embedded and digest support it. If your spec implements
// Workload, [github.com/setwright/setwright/specfile] decodes it from YAML, and
// [github.com/setwright/setwright/cli] gives it the subcommands render, credentials
// and plan. The directory examples/valkey has a complete example.
package setwright
