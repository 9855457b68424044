package quote

import "strings"

// EscapeVariableReferences escapes text for a container's command, args or env value, where
// Kubernetes expands $(NAME) and replaces $$ with $.
func EscapeVariableReferences(text string) string { return strings.ReplaceAll(text, "$", "$$") }

// NormalizeText removes a leading byte order mark from text and converts CRLF line
// endings to LF, so that the editor which saved a file does not affect its digest.
func NormalizeText(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, "\ufeff"), "\r\n", "\n")
}

// EscapeOsloConfigValue quotes a single line of text as a value in an OpenStack configuration
// file. oslo.config would otherwise trim spaces and quotes and expand $name. The format
// cannot represent a backslash before a dollar sign, so the caller must reject text that
// contains one.
func EscapeOsloConfigValue(text string) string {
	if text != strings.Trim(text, " \"'") || strings.TrimSpace(text) != text {
		text = `"` + text + `"`
	}
	return strings.ReplaceAll(text, "$", "$$")
}
