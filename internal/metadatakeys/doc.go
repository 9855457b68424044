// Package metadatakeys defines the label and annotation keys that builders write and plans read.
//
// Use these constants instead of string literals. Their values are stored in clusters, so they
// must not change.
package metadatakeys
