package infinispan

import "regexp"

var finalVersionPattern = regexp.MustCompile(`^((15|16)\.\d+\.\d+)(?:\.Final)?$`)

// getImageTag returns the tag of the public image for version. The tag of a final
// release ends in ".Final" for version 15, and has no suffix for version 16.
func getImageTag(version string) string {
	match := finalVersionPattern.FindStringSubmatch(version)
	switch {
	case match == nil:
		return version
	case match[2] == "15":
		return match[1] + ".Final"
	}
	return match[1]
}
