package workload

import (
	"slices"
	"strconv"
	"strings"
)

// Version is a parsed MAJOR.MINOR.PATCH server version.
type Version struct{ Major, Minor, Patch int }

// IsAtLeast reports whether v is major.minor.patch or a later version.
func (v Version) IsAtLeast(major, minor, patch int) bool {
	return slices.Compare([]int{v.Major, v.Minor, v.Patch}, []int{major, minor, patch}) >= 0
}

// FormatSeries returns the major and minor version, such as "3.6".
func (v Version) FormatSeries() string { return strconv.Itoa(v.Major) + "." + strconv.Itoa(v.Minor) }

// parseVersion parses text as MAJOR.MINOR.PATCH, and allows a suffix such as ".Final" or
// "-ubi", which is part of an image's tag.
func parseVersion(text string) (Version, bool) {
	major, rest, _ := strings.Cut(text, ".")
	minor, patch, _ := strings.Cut(rest, ".")
	if end := strings.IndexAny(patch, ".-"); end >= 0 {
		patch = patch[:end]
	}
	var numbers [3]int
	for i, digits := range [...]string{major, minor, patch} {
		number, err := strconv.ParseUint(digits, 10, 16)
		if err != nil {
			return Version{}, false
		}
		numbers[i] = int(number)
	}
	return Version{numbers[0], numbers[1], numbers[2]}, numbers != [3]int{}
}
