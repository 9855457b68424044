package plan_test

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
)

func TestCheckMinimumVersionsBlocksMinorUpgrade(t *testing.T) {
	const customImage, tooOld = "\nimage: registry:5000/etcd:custom", `refuse: guard "version": the upgrade to 3.6 requires at least 3.5.32, but the live version is 3.5.11`
	const incompleteRollout = `wait: guard "version": the upgrade to 3.6 requires at least 3.5.32, but the rollout of 3.5.32 is incomplete`
	incrementGeneration := func(statefulSet *appsv1.StatefulSet) { statefulSet.Generation++ }
	startRollout := func(statefulSet *appsv1.StatefulSet) { statefulSet.Status.UpdatedReplicas = 1 }
	for name, c := range map[string]struct {
		before, after string
		editLive      func(*appsv1.StatefulSet)
		expected      string
	}{
		"below the minimum":           {"3.5.11", "3.6.17", nil, tooOld},
		"below the minimum of 3.7":    {"3.6.9", "3.7.4", nil, `refuse: guard "version": the upgrade to 3.7 requires at least 3.6.11, but the live version is 3.6.9`},
		"at the minimum":              {"3.5.32", "3.6.17", nil, "update"},
		"patch upgrade":               {"3.5.11", "3.5.12", nil, "update"},
		"custom image":                {"3.5.11" + customImage, "3.6.17", nil, tooOld},
		"custom image, minimum":       {"3.5.36" + customImage, "3.6.17", nil, "update"},
		"tag older than version":      {"3.5.36\nimage: etcd:v3.5.11-arm64@sha256:00", "3.6.17", nil, tooOld},
		"older release":               {"3.5.11", "3.6.17", removeGuardDetails, tooOld},
		"older release, minimum":      {"3.5.32", "3.6.17", removeGuardDetails, "update"},
		"older release, custom image": {"3.5.36" + customImage, "3.6.17", removeGuardDetails, `refuse: guard "version": the upgrade to 3.6 requires at least 3.5.32, but the live patch version of 3.5 is unknown`},
		"stale status":                {"3.5.32", "3.6.17", incrementGeneration, incompleteRollout},
		"rollout in progress":         {"3.5.32", "3.6.17", startRollout, incompleteRollout},
	} {
		t.Run(name, func(t *testing.T) {
			server := installSpec(t, strings.Replace(etcdSpec, "3.6.17", c.before, 1))
			server.options.Repair = true // The minimum applies with Repair too.
			if c.editLive != nil {
				c.editLive(server.getStatefulSet())
			}
			assertEqual(t, getStatefulSetDecision(server.planSpec(strings.Replace(etcdSpec, "3.6.17", c.after, 1))), c.expected)
		})
	}
}

func TestCheckMinimumVersionsNamesRequiredVersionInRemedy(t *testing.T) {
	steps := installSpec(t, strings.Replace(etcdSpec, "3.6.17", "3.5.31", 1)).planSpec(etcdSpec)
	assertEqual(t, findStep(steps, "StatefulSet").Remedy, "first apply 3.5.32 or a later 3.5 version, and wait for its rollout to complete")
}
