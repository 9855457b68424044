package golden

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/setwright/setwright/internal/yamlfile"
	"github.com/setwright/setwright/manifest"
	"github.com/setwright/setwright/workload"
)

// UpdateVariable names the environment variable that makes Assert write the golden
// file when it is 1. A flag could conflict with the test's own -update flag.
const UpdateVariable = "SETWRIGHT_UPDATE_GOLDEN"

// T is the subset of *testing.T that Assert uses.
type T interface {
	Helper()
	Errorf(format string, args ...any)
}

// Assert fails t, with a diff, unless objects equal the documents in the file
// at path. Comments, line endings and formatting in the file are ignored.
func Assert[O workload.Object](t T, path string, objects ...O) {
	t.Helper()
	diff, err := diffOrUpdateFile(path, objects)
	switch {
	case err != nil:
		t.Errorf("golden file %s: %v\nTo write it, set %s=1.", path, err, UpdateVariable)
	case diff != "":
		t.Errorf("objects differ from %s (-file +objects):\n%s\nTo accept the change, set %s=1.", path, diff, UpdateVariable)
	}
}

// diffOrUpdateFile returns the diff between the file at path and objects. If
// UpdateVariable is 1, it writes the file instead.
func diffOrUpdateFile[O workload.Object](path string, objects []O) (string, error) {
	actual, err := manifest.YAML(objects...)
	if err != nil {
		return "", err
	}
	if os.Getenv(UpdateVariable) == "1" {
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return "", err
		}
		return "", os.WriteFile(path, actual, 0o644)
	}
	expected, err := os.ReadFile(path)
	if err != nil || bytes.Equal(expected, actual) {
		return "", err
	}
	if expected, err = normalizeYAML(expected); err != nil {
		return "", err
	}
	return cmp.Diff(strings.Split(string(expected), "\n"), strings.Split(string(actual), "\n")), nil
}

// normalizeYAML re-encodes text in the format of manifest.YAML. It keeps fields
// that the Go types lack, so that the diff shows them.
func normalizeYAML(text []byte) ([]byte, error) {
	file, err := yamlfile.Read(bytes.NewReader(text), yamlfile.Limits{File: 64, Document: 64})
	if err != nil {
		return nil, err
	}
	var objects []*unstructured.Unstructured
	for document, err := range file.ParseDocuments() {
		if err != nil {
			return nil, err
		}
		fields, err := document.DecodeMap()
		if err != nil {
			return nil, err
		}
		objects = append(objects, &unstructured.Unstructured{Object: fields})
	}
	return manifest.YAML(objects...)
}
