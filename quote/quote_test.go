package quote_test

import (
	"strings"
	"testing"

	"github.com/setwright/setwright/quote"
	"github.com/setwright/setwright/validate"
)

// parseOsloValue emulates how oslo.config parses the text after the equals sign. It
// replaces an unescaped dollar sign with "<reference>".
func parseOsloValue(text string) string {
	text = strings.TrimSpace(text)
	if n := len(text); n > 0 && text[0] == text[n-1] && strings.ContainsRune(`"'`, rune(text[0])) {
		text = text[1:max(n-1, 1)]
	}
	return strings.NewReplacer("$$", "$", "$", "<reference>").Replace(strings.ReplaceAll(text, `\$`, "$$"))
}

func FuzzEscapeOsloConfigValueRoundTrips(f *testing.F) {
	for _, seed := range []string{" a ", `"a"`, `'`, "$a $$ ${b}", "a # b", "\u00a0"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if len(validate.IsSingleLine(text)) == 0 && !strings.Contains(text, `\$`) && parseOsloValue(quote.EscapeOsloConfigValue(text)) != text {
			t.Errorf("the result of EscapeOsloConfigValue parses to %q, expected %q", parseOsloValue(quote.EscapeOsloConfigValue(text)), text)
		}
	})
}

func TestNormalizeTextRemovesByteOrderMarkAndCRLF(t *testing.T) {
	for text, expected := range map[string]string{"\ufeffa\r\nb\r\n": "a\nb\n", "a\ufeff\rb\n": "a\ufeff\rb\n"} {
		t.Run(text, func(t *testing.T) {
			if actual := quote.NormalizeText(text); actual != expected {
				t.Errorf("NormalizeText(%q): actual %q, expected %q", text, actual, expected)
			}
		})
	}
}
