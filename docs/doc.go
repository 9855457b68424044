// Package docs tests the manual against the code.
//
// Run "go test ./docs" after editing a Markdown file. It checks the Go blocks, the specs and the
// links.
package docs
