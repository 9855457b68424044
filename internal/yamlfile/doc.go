// Package yamlfile reads YAML and JSON documents within fixed limits, and reports mismatches with
// a Go type by field path.
//
// Call [Read], range over [File.ParseDocuments], and decode each document with [Document.Decode]
// or [Document.DecodeMap].
package yamlfile
