// Package cluster tests the workloads on the Kubernetes cluster in KUBECONFIG, through the
// setwright command and kubectl as a user would. CONTRIBUTING.md describes how to run the tests.
//
// A test calls newParallelNamespace, installs a spec with installSpec, startEtcd or startGalera,
// injects a fault, and verifies the result with waitUntil or checkRecovery.
package cluster
