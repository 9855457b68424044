package validate

import (
	"net"
	"net/netip"
	"net/url"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// IsHost validates that host is a lower-case DNS name, or an IP address without brackets or a
// zone.
func IsHost(host string) []string {
	if address, err := netip.ParseAddr(host); err == nil && address.Zone() == "" {
		return nil
	}
	if len(validation.IsDNS1123Subdomain(host)) > 0 {
		return []string{"must be a lower-case DNS name or an IP address"}
	}
	return nil
}

// CheckURL validates that text is a non-empty http or https URL without user information. The error
// omits text, which can contain a password.
func CheckURL(path *field.Path, text string) field.ErrorList {
	errs := CheckRequiredString(path, text, isHTTPURL)
	for _, err := range errs {
		err.BadValue = field.OmitValueType{}
	}
	return errs
}

func isHTTPURL(text string) []string {
	parsed, err := url.Parse(text)
	switch {
	case err != nil || parsed.Hostname() == "" || (parsed.Scheme != "http" && parsed.Scheme != "https"):
		return []string{"must be an http or https URL"}
	case parsed.User != nil:
		return []string{"must not contain a user name or password"}
	case strings.Contains(text, " "):
		return []string{"must not contain spaces"}
	}
	return IsSingleLine(text)
}

// IsHostPort validates that address is HOST:PORT, where an IPv6 address is in brackets.
func IsHostPort(address string) []string {
	host, port, err := net.SplitHostPort(address)
	if number, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil || number == 0 || len(IsHost(host)) > 0 {
		return []string{"must be HOST:PORT"}
	}
	return nil
}
