// Package valkey is an example of a custom workload that uses only the public API: one Valkey
// server with a persistent volume, which requires client certificates.
//
// Apply the results of [Credentials] and [Objects], or run the command in cmd/valkey.
package valkey
