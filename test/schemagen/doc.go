// Command schemagen converts the CRDs of package resources to the JSON Schema of spec files.
//
// It reads standard input and writes standard output. hack/generate runs it to write
// schema/spec.json.
package main
