package infinispan_test

import (
	"testing"

	"github.com/setwright/setwright/infinispan"
)

func TestLoggerChangesReturnsLevelsThatDiffer(t *testing.T) {
	spec, live := parseSpec(t, "logging: {a: debug, b: warn, c: info}"), map[string]string{"a": "DEBUG", "b": "INFO", "d": "OFF"}
	assertEqual(t, infinispan.LoggerChanges(spec, live), map[string]string{"b": "WARN", "c": "INFO"})
}
