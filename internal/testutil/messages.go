package testutil

import (
	"slices"
	"testing"
)

// MessageCase is spec text with the validation errors and warnings expected for it.
type MessageCase struct {
	Spec             string
	Errors, Warnings []string
}

// NewErrorCase returns the case in which specYAML has exactly expectedErrors.
func NewErrorCase(specYAML string, expectedErrors ...string) MessageCase {
	return MessageCase{Spec: specYAML, Errors: expectedErrors}
}

// AssertMessages appends each case's Spec to base, and compares the complete
// text of its validation errors and, if there are none, of its warnings.
func AssertMessages(t *testing.T, base string, cases []MessageCase) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Spec, func(t *testing.T) {
			spec := ParseSpecs(t, base+"\n"+c.Spec)[0]
			var actual []string
			for _, err := range spec.Validate(nil) {
				actual = append(actual, err.Error())
			}
			if !slices.Equal(actual, c.Errors) {
				t.Fatalf("errors:\nactual   %q\nexpected %q", actual, c.Errors)
			}
			if warnings := spec.Warnings(); len(actual) == 0 && !slices.Equal(warnings, c.Warnings) {
				t.Errorf("warnings:\nactual   %q\nexpected %q", warnings, c.Warnings)
			}
		})
	}
}
