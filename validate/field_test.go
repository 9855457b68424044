package validate_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

// errorCase is the result of a check and its expected messages, one per line.
type errorCase struct {
	actual   field.ErrorList
	expected string
}

func assertErrors(t *testing.T, cases map[string]errorCase) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			var messages []string
			for _, err := range c.actual {
				messages = append(messages, err.Error())
			}
			if actual := strings.Join(messages, "\n"); actual != c.expected {
				t.Errorf("validation errors:\nactual   %q\nexpected %q", actual, c.expected)
			}
		})
	}
}

// assertValidator checks that validator returns exactly message for each value, or nothing if message is empty.
func assertValidator(t *testing.T, validator func(string) []string, message string, values ...string) {
	t.Helper()
	for _, value := range values {
		t.Run(fmt.Sprintf("%.40s", value), func(t *testing.T) {
			if actual := strings.Join(validator(value), "\n"); actual != message {
				t.Errorf("validator messages for %q: actual %q, expected %q", value, actual, message)
			}
		})
	}
}

func TestStringChecksApplyValidator(t *testing.T) {
	fieldPath := field.NewPath("f")
	rejectAll := func(string) []string { return []string{"first", "second"} }
	const bothMessages = "f: Invalid value: \"x\": first\nf: Invalid value: \"x\": second"
	assertErrors(t, map[string]errorCase{
		"required and empty":   {validate.CheckRequiredString(fieldPath, "", rejectAll), "f: Required value"},
		"required and invalid": {validate.CheckRequiredString(fieldPath, "x", rejectAll), bothMessages},
		"required and valid":   {validate.CheckRequiredString(fieldPath, "x", validate.IsHost), ""},
		"optional and empty":   {validate.CheckOptionalString("f", "", rejectAll), ""},
		"optional and invalid": {validate.CheckOptionalString("f", "x", rejectAll), bothMessages},
		"each element":         {validate.CheckElements(fieldPath, []string{"", "a:1", "a"}, validate.IsHostPort), "f[0]: Required value\nf[2]: Invalid value: \"a\": must be HOST:PORT"},
	})
}

func TestCheckObjectNameRequiresDNSSubdomain(t *testing.T) {
	invalid := `f: Invalid value: "A": ` + validation.IsDNS1123Subdomain("A")[0]
	assertErrors(t, map[string]errorCase{
		"valid":                {validate.CheckObjectName(field.NewPath("f"), "a.b"), ""},
		"empty":                {validate.CheckObjectName(field.NewPath("f"), ""), "f: Required value"},
		"invalid":              {validate.CheckObjectName(field.NewPath("f"), "A"), invalid},
		"optional and empty":   {validate.CheckOptionalObjectName("f", ""), ""},
		"optional and invalid": {validate.CheckOptionalObjectName("f", "A"), invalid},
	})
}

func TestCheckEnumListsSupportedValues(t *testing.T) {
	assertErrors(t, map[string]errorCase{
		"empty":       {validate.CheckEnum("f", "", "a"), ""},
		"supported":   {validate.CheckEnum("f", "b", "a", "b"), ""},
		"unsupported": {validate.CheckEnum("f", "c", "a", "b"), `f: Unsupported value: "c": supported values: "a", "b"`},
	})
}

func TestCheckRangeIncludesBoundsAndZero(t *testing.T) {
	assertErrors(t, map[string]errorCase{
		"unset":      {validate.CheckRange("f", 0, 2, 4), ""},
		"below low":  {validate.CheckRange("f", 1, 2, 4), "f: Invalid value: 1: must be between 2 and 4, inclusive"},
		"low":        {validate.CheckRange("f", 2, 2, 4), ""},
		"high":       {validate.CheckRange("f", 4, 2, 4), ""},
		"above high": {validate.CheckRange("f", 5, 2, 4), "f: Invalid value: 5: must be between 2 and 4, inclusive"},
	})
}

func TestCheckForbiddenFieldsReportsSetFieldsInOrder(t *testing.T) {
	assertErrors(t, map[string]errorCase{
		"two of three": {validate.CheckForbiddenFields("unused", map[string]bool{"c": true, "b": false, "a": true}), "a: Forbidden: unused\nc: Forbidden: unused"},
	})
}

func TestSelectWarningsSortsAndDoesNotMutateInput(t *testing.T) {
	conditions := map[string]bool{"c": true, "b": false, "a": true}
	if actual := validate.SelectWarnings(conditions); !slices.Equal(actual, []string{"a", "c"}) || len(conditions) != 3 {
		t.Errorf("SelectWarnings returned %q and left its input as %v, expected [a c] and 3 entries", actual, conditions)
	}
}
