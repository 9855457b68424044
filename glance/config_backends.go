package glance

import (
	"maps"
	"slices"
	"strings"

	"github.com/setwright/setwright/digest"
	"github.com/setwright/setwright/quote"
	"github.com/setwright/setwright/workload"
)

// backendLocationOptions are the options of a backend's section that select where it stores images.
var backendLocationOptions = []string{
	"filesystem_store_datadir", "filesystem_store_datadirs", "rbd_store_pool", "s3_store_bucket", "s3_store_host", "swift_store_container",
}

// parseConfigBackendOptions returns the values of the options in Config that declare or move a
// backend, by SECTION.OPTION. Stored specs can have them, so they are guarded and not rejected.
func (s *Spec) parseConfigBackendOptions() map[string][]string {
	options, section := map[string][]string{}, "DEFAULT"
	for line := range strings.Lines(quote.NormalizeText(s.Config)) {
		if header, found := strings.CutPrefix(line, "["); found {
			section, _, _ = strings.Cut(header, "]")
			continue
		}
		separatorIndex := strings.IndexAny(line, "=:")
		if separatorIndex < 0 {
			continue
		}
		// An indented line continues the previous value, so leading whitespace is significant.
		option := strings.TrimRight(line[:separatorIndex], " \t")
		isReservedStore := strings.HasPrefix(section, "os_glance_")
		if (option == "enabled_backends" && strings.EqualFold(section, "DEFAULT")) ||
			(slices.Contains(backendLocationOptions, option) && !isReservedStore) {
			key := section + "." + option
			options[key] = append(options[key], strings.TrimSpace(line[separatorIndex+1:]))
		}
	}
	return options
}

func (s *Spec) listConfigBackendWarnings() (warnings []string) {
	for _, key := range slices.Sorted(maps.Keys(s.parseConfigBackendOptions())) {
		warnings = append(warnings, "config: validation does not read "+key+"; declare each backend and its location in the field backends")
	}
	return warnings
}

// buildConfigBackendsGuard returns the guard that makes a plan reject adding, changing or removing
// an option in Config that declares or moves a backend.
func (s *Spec) buildConfigBackendsGuard() workload.Guard {
	guard := workload.Guard{
		Name: "config-backends", Value: "none", Rule: workload.Keep,
		Remedy: "declare each backend and its location in the field backends; if every image stays reachable, remove this annotation from the live StatefulSet",
	}
	options := s.parseConfigBackendOptions()
	if len(options) == 0 {
		return guard
	}
	var hashInputs []string
	for _, key := range slices.Sorted(maps.Keys(options)) {
		hashInputs = append(append(hashInputs, key), options[key]...)
	}
	guard.Value = digest.HashStrings(hashInputs...)[:8]
	return guard
}
