package manifest_test

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/manifest"
)

func TestReadRoundTripsYAMLAndJSON(t *testing.T) {
	for _, c := range testutil.LoadCases(t, "") {
		t.Run(c.Name, func(t *testing.T) {
			objects := testutil.Must(testutil.ParseSpecs(t, c.Text)[0].BuildObjects())
			expected := testutil.Must(manifest.YAML(objects...))
			for format, encoded := range map[string][]byte{"YAML": expected, "JSON": testutil.Must(manifest.JSON(objects...))} {
				decoded := testutil.Must(manifest.Read(bytes.NewReader(encoded)))
				if actual := testutil.Must(manifest.YAML(decoded...)); !bytes.Equal(actual, expected) {
					t.Fatalf("objects after a round trip through %s:\nactual\n%s\nexpected\n%s", format, actual, expected)
				}
				if last := len(objects) - 1; fmt.Sprintf("%T", decoded[last]) != fmt.Sprintf("%T", objects[last]) {
					t.Errorf("%s: decoded type is %T, expected %T", format, decoded[last], objects[last])
				}
			}
		})
	}
}

func TestReadDistinguishesEmptyListFromEmptyInput(t *testing.T) {
	if actual := testutil.Must(manifest.Read(strings.NewReader("apiVersion: v1\nkind: List\nitems: []"))); actual == nil || len(actual) > 0 {
		t.Errorf("Read of an empty List: actual %#v, expected an empty slice", actual)
	}
	if actual := testutil.Must(manifest.Read(strings.NewReader("# comment\n---\n"))); actual != nil {
		t.Errorf("Read of input without a document: actual %#v, expected nil", actual)
	}
}

func TestReadRejectsInvalidDocument(t *testing.T) {
	const missingField = "line 1: not a Kubernetes object: apiVersion, kind and metadata.name are required"
	// The rest of each message comes from the YAML parser or the type converter.
	for text, expectedPrefix := range map[string]string{
		"kind: etcd\nname: a":                                          missingField,
		"{kind: Secret, metadata: {name: a}}":                          missingField,
		"{apiVersion: v1, metadata: {name: a}}":                        missingField,
		"{apiVersion: v1, kind: Secret}":                               missingField,
		"{apiVersion: v1, kind: Secret, metadata: {name: a}, data: 3}": "line 1: cannot decode Secret a: ",
		"items: [1]": "line 1: items member is not an object",
		"[1]":        "line 1: ",
		"a: &a [*a]": "line 1: ",
		"a: [":       "yaml: line 1: ",
	} {
		t.Run(text, func(t *testing.T) {
			if _, err := manifest.Read(strings.NewReader(text)); err == nil || !strings.HasPrefix(err.Error(), expectedPrefix) {
				t.Errorf("Read returned error %v, expected the prefix %q", err, expectedPrefix)
			}
		})
	}
}
