// Package cli implements the subcommands render, credentials and plan for any
// [workload.Registry]. They read files and never connect to a cluster.
//
// To get them for your own workload, implement [workload.Workload] and call [Main]
// from your main function. To run them in a test, use [Command].
//
// The credentials subcommand passes to BuildCredentials only the live Secrets that
// it generates, and those that the spec names in a JSON field called secretName.
package cli
