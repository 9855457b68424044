package validate_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

func TestIsHostAcceptsDNSNamesAndIPAddresses(t *testing.T) {
	assertValidator(t, validate.IsHost, "", "a.example.com", "192.0.2.1", "2001:db8::1")
	assertValidator(t, validate.IsHost, "must be a lower-case DNS name or an IP address", "", "A", "[::1]", "fe80::1%eth0", "a:1")
}

func TestIsHostPortRequiresHostAndPort(t *testing.T) {
	assertValidator(t, validate.IsHostPort, "", "a:1", "[::1]:65535")
	assertValidator(t, validate.IsHostPort, "must be HOST:PORT", "a", "a:0", "a:65536", "a:http", ":1", "A:1", "::1:80")
}

func TestCheckURLOmitsValueFromErrors(t *testing.T) {
	const invalid, notHTTP = "url: Invalid value: ", "url: Invalid value: must be an http or https URL"
	cases := map[string]errorCase{}
	for text, expected := range map[string]string{
		"http://example.com": "", "https://[::1]:8443/a?b": "", "": "url: Required value",
		"ftp://example.com": notHTTP, "https://:80": notHTTP, "user:hunter2@example.com": notHTTP, "https://user:hunter2%@example.com": notHTTP,
		"https://user:hunter2@example.com": invalid + "must not contain a user name or password",
		"https://example.com/a b":          invalid + "must not contain spaces",
		"https://example.com/\u2028":       invalid + "must be UTF-8 text without line breaks or control characters",
	} {
		cases[text] = errorCase{validate.CheckURL(field.NewPath("url"), text), expected}
	}
	assertErrors(t, cases)
}
