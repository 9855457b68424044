package testutil

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/yaml"
)

// ParseYAML decodes text into a value of type T, and fails the test on an unknown field.
func ParseYAML[T any](t *testing.T, text string) T {
	t.Helper()
	var value T
	if err := yaml.UnmarshalStrict([]byte(text), &value); err != nil {
		t.Fatalf("decoding %q into a value of type %T returned %v, expected no error", text, value, err)
	}
	return value
}

// AssertEqual fails the test unless actual semantically equals expected. It treats nil and
// empty slices or maps as equal.
func AssertEqual[T any](t *testing.T, actual, expected T) {
	t.Helper()
	if !equality.Semantic.DeepEqual(actual, expected) {
		t.Errorf("values of type %T differ:\nactual:\n%s\nexpected:\n%s", expected, Must(yaml.Marshal(actual)), Must(yaml.Marshal(expected)))
	}
}

// AssertErrors fails the test unless the messages of errs equal expected, in order.
func AssertErrors(t *testing.T, errs field.ErrorList, expected ...string) {
	t.Helper()
	if fmt.Sprint(errs) != fmt.Sprint(expected) {
		t.Errorf("validation errors:\nactual   %q\nexpected %q", errs, expected)
	}
}
