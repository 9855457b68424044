package validate

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// IsSingleLine validates that text is UTF-8 without line breaks or control characters.
func IsSingleLine(text string) []string {
	if !utf8.ValidString(text) || strings.ContainsFunc(text, isControlOrSeparator) {
		return []string{"must be UTF-8 text without line breaks or control characters"}
	}
	return nil
}

func isControlOrSeparator(r rune) bool { return unicode.IsControl(r) || r == '\u2028' || r == '\u2029' }

// NewCharsetValidator returns a validator that accepts at most maxLength ASCII letters,
// digits and characters from extraCharacters. Use it for values that are written into a
// file or a command without quoting.
func NewCharsetValidator(maxLength int, extraCharacters string) func(string) []string {
	return func(text string) []string {
		if len(text) > maxLength {
			return []string{validation.MaxLenError(maxLength)}
		}
		for _, r := range text {
			alphanumeric := r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
			if !alphanumeric && !strings.ContainsRune(extraCharacters, r) {
				return []string{"must consist of letters, digits and any of " + extraCharacters}
			}
		}
		return nil
	}
}

// IsImageReference checks the length and the characters of a container image reference. The
// API server accepts any string as an image, and the pod then fails to start.
func IsImageReference(image string) []string { return NewCharsetValidator(512, "._-/:@+[]")(image) }

// CheckConfigFile validates that text is at most 256 KiB of UTF-8 without NUL bytes. The
// error omits text, which can contain a password.
func CheckConfigFile(path, text string) field.ErrorList {
	const maxLength = 256 << 10 // a quarter of the maximum size of a ConfigMap
	switch {
	case len(text) > maxLength:
		return field.ErrorList{field.TooLong(field.NewPath(path), "", maxLength)}
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0):
		return field.ErrorList{field.Invalid(field.NewPath(path), field.OmitValueType{}, "must be UTF-8 text")}
	}
	return nil
}
