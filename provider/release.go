package provider

import (
	"fmt"
	"regexp"
	"strconv"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// The supported ocs-operator releases are 4.oldestMinor to 4.newestMinor.
const (
	oldestMinor = 11
	newestMinor = 22
	// alertsMinor is the first release that queries OpenShift's Prometheus, and so requires
	// service-ca.crt next to the ServiceAccount's token.
	alertsMinor = 22
)

var (
	releasePattern = regexp.MustCompile(`^4\.([1-9]\d)$`)
	// upstreamImagePattern matches the version tag of ocs-operator and of rebuilds such as
	// ocs-rhel9-operator. The tag of any other image is unrelated to upstream's releases.
	upstreamImagePattern = regexp.MustCompile(`(?:^|/)ocs-(?:\w+-)?operator:v?(\d{1,4})\.(\d{1,4})(?:$|[-.@][^/]*$)`)
)

// getMinorRelease returns the N of release 4.N, from s.Release or else from the tag of
// s.Image. If neither names a supported release, it returns oldestMinor, with an error
// if s.Release is set or the tag is newer than newestMinor.
func (s *Spec) getMinorRelease() (int, *field.Error) {
	path := field.NewPath("release")
	if s.Release != "" {
		if match := releasePattern.FindStringSubmatch(s.Release); match != nil {
			if minor, _ := strconv.Atoi(match[1]); minor >= oldestMinor && minor <= newestMinor {
				return minor, nil
			}
		}
		return oldestMinor, field.Invalid(path, s.Release, fmt.Sprintf(`must be an ocs-operator release from "4.%d" to "4.%d"`, oldestMinor, newestMinor))
	}
	match := upstreamImagePattern.FindStringSubmatch(s.Image)
	if match == nil {
		return oldestMinor, nil
	}
	major, _ := strconv.Atoi(match[1])
	minor, _ := strconv.Atoi(match[2])
	switch {
	case major < 4:
		return oldestMinor, nil
	case major == 4 && minor <= newestMinor:
		return max(minor, oldestMinor), nil
	}
	return oldestMinor, field.Required(path, fmt.Sprintf(
		`the tag of image is newer than the supported releases; set release to "4.%d", and add any missing permissions to extraRules`, newestMinor))
}
