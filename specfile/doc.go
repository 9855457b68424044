// Package specfile decodes spec files: YAML or JSON documents that each have a kind,
// a name, a namespace, an optional owner, and the fields of that kind's spec.
//
// Call [Read] with a [workload.Registry] of the kinds to accept, and iterate over
// [File.DecodeDocuments]. Decoding is strict: an unknown key, a duplicate key or a
// value of the wrong type is an error with its field path and line number.
package specfile
