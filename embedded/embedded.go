package embedded

import (
	"embed"
	"maps"
	"strings"

	"github.com/setwright/setwright/digest"
	"github.com/setwright/setwright/quote"
)

// ReadFiles returns the contents of the files in directory by file name, overlaid with
// extraFiles. It is meant to initialize a package variable, and panics if directory is
// not embedded or has a subdirectory.
func ReadFiles(files embed.FS, directory string, extraFiles map[string]string) map[string]string {
	entries, err := files.ReadDir(directory)
	if err != nil {
		panic(err)
	}
	data := map[string]string{}
	for _, entry := range entries {
		text, err := files.ReadFile(directory + "/" + entry.Name())
		if err != nil {
			panic(err)
		}
		data[entry.Name()] = string(text)
	}
	maps.Copy(data, extraFiles)
	return data
}

// HashFiles returns a digest of the names and contents of files, except those in
// excludedNames. Put it in the pod template, so that a change to a file starts a rolling
// update.
func HashFiles(files map[string]string, excludedNames ...string) string {
	included := maps.Clone(files)
	for _, name := range excludedNames {
		delete(included, name)
	}
	return digest.HashMap("", included)
}

// InlineScripts prepares shell scripts for a container's command: it removes blank lines
// and lines that start with #, even in a here-document or a multi-line string, and
// escapes the rest with [quote.EscapeVariableReferences].
func InlineScripts(scripts map[string]string) map[string]string {
	inline := make(map[string]string, len(scripts))
	for name, script := range scripts {
		for line := range strings.Lines(script) {
			if code := strings.TrimSpace(line); code != "" && code[0] != '#' {
				inline[name] += quote.EscapeVariableReferences(line)
			}
		}
	}
	return inline
}
