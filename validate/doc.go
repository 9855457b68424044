// Package validate checks the fields of a workload's spec, and reports errors in
// the format of the Kubernetes API server.
//
// A validator is a func(string) []string that returns one message for each
// violation, and nothing for a valid value. The functions named IsX are
// validators, as are those of k8s.io/apimachinery/pkg/util/validation. [CheckRequiredString],
// [CheckOptionalString] and [CheckElements] apply a validator to a field. They and the other checks
// return a field.ErrorList, so that a caller can report all errors at once.
//
// Checks of optional fields take the field path as a dotted string, such as
// "backup.schedule". The others take a *field.Path.
package validate
