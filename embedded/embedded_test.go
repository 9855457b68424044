package embedded_test

import (
	"fmt"
	"maps"
	"testing"

	"github.com/setwright/setwright/embedded"
)

func TestHashFilesIgnoresExcludedFiles(t *testing.T) {
	for name, expectedChange := range map[string]bool{"server.sh": true, "optional.sh": false} {
		t.Run(name, func(t *testing.T) {
			files := map[string]string{"server.sh": "a", "optional.sh": "b"}
			before := embedded.HashFiles(files, "optional.sh")
			files[name] += "# comment"
			if changed := embedded.HashFiles(files, "optional.sh") != before; changed != expectedChange || len(files) != 2 {
				t.Errorf("the result of HashFiles has changed=%t, expected %t; the files map after HashFiles: %v, expected 2 entries", changed, expectedChange, files)
			}
		})
	}
}

func TestReadFilesOverlaysExtraFiles(t *testing.T) {
	expected := map[string]string{"start.sh": "replaced", "stop.sh": "added"}
	if actual := embedded.ReadFiles(scriptDirectory, "testdata/scripts", expected); !maps.Equal(actual, expected) {
		t.Errorf("ReadFiles: actual %q, expected %q", actual, expected)
	}
}

func TestReadFilesPanicsOnMissingDirectoryOrSubdirectory(t *testing.T) {
	for directory, expected := range map[string]string{"missing": "open missing: file does not exist", "testdata": "read testdata/scripts: is a directory"} {
		t.Run(directory, func(t *testing.T) {
			defer func() {
				if actual := fmt.Sprint(recover()); actual != expected {
					t.Errorf("panic value %q, expected %q", actual, expected)
				}
			}()
			embedded.ReadFiles(scriptDirectory, directory, nil)
		})
	}
}

func TestInlineScriptsKeepsIndentationAndTrailingComments(t *testing.T) {
	actual := embedded.InlineScripts(map[string]string{"a.sh": "\t# comment\n \n\techo $# # count\nexit"})["a.sh"]
	if expected := "\techo $$# # count\nexit"; actual != expected {
		t.Errorf("InlineScripts: actual %q, expected %q", actual, expected)
	}
}
