package mariadb

import (
	"slices"
	"strconv"

	"github.com/setwright/setwright/internal/kolla"
	"github.com/setwright/setwright/workload"
)

// Warnings returns a message for each setting that is valid but risky.
func (s Spec) Warnings() []string {
	warnings := s.Spec.Warnings()
	switch {
	case s.Replicas == nil || *s.Replicas == 0:
	case *s.Replicas == 1:
		warnings = append(warnings, "replicas: a single member is unavailable during every restart, and has the only copy of the data")
	case *s.Replicas%2 == 0:
		warnings = append(warnings, "replicas: an even member count tolerates no more failures than one member fewer")
	}
	if s.Launcher == workload.Kolla {
		warnings = append(warnings, kolla.PodSecurityWarning)
	} else {
		b := newBuilder(&s)
		warnings = slices.Concat(warnings, b.getVersionWarnings(), b.checkServerSettings().warnings)
	}
	if s.Restore != nil {
		warnings = append(warnings, "restore: remove this field after the restore, so that the pods no longer mount its PersistentVolumeClaim")
	}
	return warnings
}

func (b *builder) getVersionWarnings() []string {
	version := b.Version()
	fixedPatch := map[string]int{"10.11": 18, "11.4": 12, "11.8": 8}[version.FormatSeries()]
	if version.Patch >= fixedPatch {
		return nil
	}
	return []string{"version: " + b.spec.Version + " is vulnerable to CVE-2026-49261 through wsrep_notify_cmd, which the pods use; upgrade to " +
		version.FormatSeries() + "." + strconv.Itoa(fixedPatch) + " or later"}
}
