package plan_test

import (
	"encoding/json"
	"testing"

	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

func TestVPARecommendationOverridesDefaultResources(t *testing.T) {
	server := installSpec(t, glanceRBDSpec+"replicas: 2")
	server.getStatefulSet().Spec.Replicas = ptr.To[int32](7)
	server.getStatefulSet().Annotations["updated-by-vpa"] = `[{"name": "glance-httpd", "requires": {"limits": {"cpu": "3"}}}]`
	server.executePlan(server.planSpec(glanceRBDSpec))
	server.assertPlan(glanceRBDSpec, "")
	formatResources := func() string {
		return string(testutil.Must(json.Marshal(server.getStatefulSet().Spec.Template.Spec.Containers[1].Resources)))
	}
	assertEqual(t, *server.getStatefulSet().Spec.Replicas, 7)
	assertEqual(t, formatResources(), `{"limits":{"cpu":"3"}}`)

	server.executePlan(server.planSpec(glanceRBDSpec + "resources: {requests: {cpu: 1}}"))
	assertEqual(t, formatResources(), `{"requests":{"cpu":"1"}}`)

	server.getStatefulSet().Annotations["updated-by-vpa"] = "["
	_, err := plan.Make([]workload.Object{server.getStatefulSet()}, server.live, plan.Options{})
	assertError(t, err, "desired[0]: parsing annotation updated-by-vpa of images: unexpected end of JSON input")
}

func TestVPARecommendationMatchesContainerByName(t *testing.T) {
	const containers = "containers: [{name: c, resources: {limits: {cpu: 1}}}]"
	buildCase := func(recommendation, expected string) manifestCase {
		return manifestCase{before: containers, after: containers, liveEdit: "{metadata: {annotations: {updated-by-vpa: '[" + recommendation + "]'}}}", expected: expected}
	}
	runManifestCases(t, podSpecFormat, map[string]manifestCase{
		"other container": buildCase(`{"name": "d", "requires": {}}`, ""),
		"no resources":    buildCase(`{"name": "c"}`, ""),
		"empty resources": buildCase(`{"name": "c", "requires": {}}`, podUpdate+"containers[c].resources"),
	})
}
