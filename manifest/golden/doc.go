// Package golden compares Kubernetes objects with a YAML golden file in tests.
//
// Call [Assert] with the file's path and the objects. To create or update the
// file, run the test with SETWRIGHT_UPDATE_GOLDEN=1 and review the diff.
package golden
