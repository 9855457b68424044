// Command setwright converts spec files to Kubernetes objects, credentials and plans.
//
// Its subcommands are render, credentials and plan. docs/command.md describes their arguments.
package main
