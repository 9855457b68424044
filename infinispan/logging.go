package infinispan

import (
	"maps"
	"strings"
)

// LoggerChanges returns the log levels in spec, by category, that differ from the live levels
// of a server. Calling it is optional, because servers also reload the levels from the
// ConfigMap.
func LoggerChanges(spec Spec, live map[string]string) map[string]string {
	changes := maps.Clone(spec.Logging)
	maps.DeleteFunc(changes, func(category, level string) bool { return strings.EqualFold(live[category], level) })
	for category, level := range changes {
		changes[category] = strings.ToUpper(level)
	}
	return changes
}
