package validate_test

import (
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

func TestIsSingleLineRejectsControlCharacters(t *testing.T) {
	assertValidator(t, validate.IsSingleLine, "", "", "a b", "é")
	assertValidator(t, validate.IsSingleLine, "must be UTF-8 text without line breaks or control characters", "a\nb", "\t", "\u2028", "\u2029", "\xff")
}

func TestNewCharsetValidatorLimitsLengthAndCharacters(t *testing.T) {
	validator := validate.NewCharsetValidator(4, "_")
	assertValidator(t, validator, "", "aZ9_")
	assertValidator(t, validator, validation.MaxLenError(4), "abcde")
	assertValidator(t, validator, "must consist of letters, digits and any of _", "a-", "é")
}

func TestIsImageReferenceLimitsLengthAndCharacters(t *testing.T) {
	assertValidator(t, validate.IsImageReference, "", "[::1]:5000/a_b/c-d:1.0+x@sha256:0f", strings.Repeat("a", 512))
	assertValidator(t, validate.IsImageReference, validation.MaxLenError(512), strings.Repeat("a", 513))
	assertValidator(t, validate.IsImageReference, "must consist of letters, digits and any of ._-/:@+[]", "a b")
}

func TestCheckConfigFileLimitsSizeAndOmitsText(t *testing.T) {
	const maxLength = 256 << 10
	assertErrors(t, map[string]errorCase{
		"maximum length": {validate.CheckConfigFile("f", strings.Repeat("\n", maxLength)), ""},
		"too long":       {validate.CheckConfigFile("f", strings.Repeat("\n", maxLength+1)), field.TooLong(field.NewPath("f"), "", maxLength).Error()},
		"NUL byte":       {validate.CheckConfigFile("f", "password\x00"), "f: Invalid value: must be UTF-8 text"},
		"invalid UTF-8":  {validate.CheckConfigFile("f", "password\xff"), "f: Invalid value: must be UTF-8 text"},
	})
}
