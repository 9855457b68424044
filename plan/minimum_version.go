package plan

import (
	"fmt"
	"strings"

	"github.com/setwright/setwright/workload"
)

// checkMinimumVersions blocks a minor upgrade until every pod runs at least the
// guard's MinPreviousVersion. Options.Repair does not override it.
func (d statefulSetDiff) checkMinimumVersions() *blocker {
	for _, desired := range d.listDesiredGuards(workload.NextMinor) {
		live := d.liveGuards[desired.Name]
		minPatch, applies := parsePatchVersion(desired.MinPreviousVersion, live.Value)
		if !applies {
			continue
		}
		requirement := fmt.Sprintf("guard %q: the upgrade to %s requires at least %s", desired.Name, desired.Value, desired.MinPreviousVersion)
		remedy := fmt.Sprintf("first apply %s or a later %s version, and wait for its rollout to complete", desired.MinPreviousVersion, live.Value)
		livePatch, isKnown := d.getLivePatchVersion(live)
		if !isKnown {
			return newRefusalBlocker(fmt.Sprintf("%s, but the live patch version of %s is unknown", requirement, live.Value), remedy)
		}
		if livePatch < minPatch {
			return newRefusalBlocker(fmt.Sprintf("%s, but the live version is %s.%d", requirement, live.Value, livePatch), remedy)
		}
		if status := d.liveStatefulSet.Status; d.isStatusStale() || status.UpdatedReplicas < status.Replicas {
			return newWaitBlocker(fmt.Sprintf("%s, but the rollout of %s.%d is incomplete", requirement, live.Value, livePatch), "")
		}
	}
	return nil
}

// getLivePatchVersion returns the patch version that the live StatefulSet runs. An image tag
// in the guard's series takes precedence over the guard's Detail.
func (d statefulSetDiff) getLivePatchVersion(live workload.Guard) (patch int, isKnown bool) {
	for _, container := range d.liveStatefulSet.Spec.Template.Spec.Containers {
		reference, _, _ := strings.Cut(container.Image, "@")
		tag := reference[strings.LastIndexByte(reference, ':')+1:]
		if patch, isKnown = parsePatchVersion(strings.TrimPrefix(tag, "v"), live.Value); isKnown {
			return patch, true
		}
	}
	return parsePatchVersion(live.Detail, live.Value)
}

// parsePatchVersion returns the patch number of version, if version starts with series
// followed by ".PATCH".
func parsePatchVersion(version, series string) (patch int, found bool) {
	suffix, inSeries := strings.CutPrefix(version, series+".")
	_, err := fmt.Sscanf(suffix, "%d", &patch)
	return patch, inSeries && err == nil
}
