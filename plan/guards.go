package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/setwright/setwright/workload"
)

// checkGuards refuses every change of a guard's value that its rule does not allow.
func (d statefulSetDiff) checkGuards() *blocker {
	// Use the rule and remedy of the desired guard, or those of the live guard if the desired
	// object no longer has it.
	effectiveGuards := maps.Clone(d.liveGuards)
	maps.Copy(effectiveGuards, d.desiredGuards)
	var reasons, remedies []string
	for _, name := range slices.Sorted(maps.Keys(effectiveGuards)) {
		guard := effectiveGuards[name]
		if reason := d.getGuardViolation(name, guard.Rule); reason != "" {
			reasons, remedies = append(reasons, reason), append(remedies, guard.Remedy)
		}
	}
	if len(reasons) == 0 {
		return d.checkMinimumVersions()
	}
	return newRefusalBlocker(strings.Join(reasons, "; "), strings.Join(slices.Compact(remedies), "; "))
}

// getGuardViolation describes how the change of the guard called name violates rule, or
// returns "" if rule allows it. An unknown rule, from a later release, is treated as
// workload.Never.
func (d statefulSetDiff) getGuardViolation(name string, rule workload.Rule) string {
	desired, hasDesired := d.desiredGuards[name]
	live, hasLive := d.liveGuards[name]
	if rule == workload.Keep && live.Value == desired.Value && live.Detail != "" && desired.Detail != "" {
		live.Value, desired.Value = live.Detail, desired.Detail
	}
	isAllowed := false
	switch rule {
	case workload.Managed:
		isAllowed = true
	case workload.Keep:
		isAllowed = !hasLive
	case workload.WhileStopped:
		isAllowed = d.isStopped()
	case workload.NextMinor, workload.NoDowngrade:
		isAllowed = isVersionChangeAllowed(rule, live.Value, desired.Value)
	}
	if isAllowed || (hasDesired && hasLive && desired.Value == live.Value) {
		return ""
	}
	if !hasLive {
		return fmt.Sprintf("guard %q: the live StatefulSet was not created with the value %q", name, desired.Value)
	}
	return fmt.Sprintf("guard %q: cannot change from %q to %q", name, live.Value, desired.Value)
}

// isVersionChangeAllowed reports whether rule, which is NextMinor or NoDowngrade, allows the
// change from liveVersion to desiredVersion. It allows the change if either version does not
// start with MAJOR.MINOR.
func isVersionChangeAllowed(rule workload.Rule, liveVersion, desiredVersion string) bool {
	var live, desired [2]int
	_, liveErr := fmt.Sscanf(liveVersion, "%d.%d", &live[0], &live[1])
	_, desiredErr := fmt.Sscanf(desiredVersion, "%d.%d", &desired[0], &desired[1])
	if liveErr != nil || desiredErr != nil {
		return true
	}
	if rule == workload.NextMinor {
		return desired == [2]int{live[0], live[1] + 1}
	}
	return slices.Compare(desired[:], live[:]) >= 0
}

// listDesiredGuards returns the desired guards with the given rule, sorted by name.
func (d statefulSetDiff) listDesiredGuards(rule workload.Rule) []workload.Guard {
	var guards []workload.Guard
	for _, name := range slices.Sorted(maps.Keys(d.desiredGuards)) {
		if guard := d.desiredGuards[name]; guard.Rule == rule {
			guards = append(guards, guard)
		}
	}
	return guards
}

// hasManagedMembership reports whether the caller adds and removes cluster members itself.
func (d statefulSetDiff) hasManagedMembership() bool {
	return len(d.listDesiredGuards(workload.Managed)) > 0
}

// changesMinorVersion reports whether the value of a NextMinor guard changes.
func (d statefulSetDiff) changesMinorVersion() bool {
	return slices.ContainsFunc(d.listDesiredGuards(workload.NextMinor), func(desired workload.Guard) bool {
		live, hasLive := d.liveGuards[desired.Name]
		return hasLive && desired.Value != live.Value
	})
}
