// Command operator runs etcd and Galera clusters from custom resources. It is an example to copy:
// the library makes every decision, and this program executes them.
//
// The directory config has its CRDs and the manifest that deploys it. docs/controller.md explains
// the code.
package main
