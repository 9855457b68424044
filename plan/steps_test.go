package plan_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

func TestUpdatePatchContainsOnlyChangedFields(t *testing.T) {
	server := installSpec(t, galeraSpec)
	before := formatYAML(server.live...)
	var operations []struct{ Op, Path string }
	if err := json.Unmarshal(server.planSpec(galeraSpec + "priorityClassName: a").Changes()[0].Patch, &operations); err != nil {
		t.Fatalf("decoding Step.Patch: %v", err)
	}
	assertEqual(t, fmt.Sprint(operations),
		"[{replace /metadata/resourceVersion} {add /spec/template/spec/priorityClassName} {add /metadata/annotations/setwright.io~1fields}]")
	assertEqual(t, formatYAML(server.live...), before)
}

func TestStepConflictsWhenLiveObjectChangedAfterPlanning(t *testing.T) {
	changeVersion := func(object workload.Object) { object.SetResourceVersion("concurrent") }
	changeUID := func(object workload.Object) { object.SetUID("replaced") }
	const before, larger = etcdSpec + "monitor: {}\n", etcdSpec + "monitor: {}\nstorage: {size: 9Gi}"
	for name, c := range map[string]struct {
		after, kind string
		editLive    func(workload.Object)
	}{
		"update, resourceVersion":        {before + "priorityClassName: a", "StatefulSet", changeVersion},
		"PVC expansion, resourceVersion": {larger, "PersistentVolumeClaim", changeVersion},
		"recreate, resourceVersion":      {larger, "StatefulSet", changeVersion},
		"recreate, UID":                  {larger, "StatefulSet", changeUID},
		"delete, resourceVersion":        {etcdSpec, "ServiceMonitor", changeVersion},
		"delete, UID":                    {etcdSpec, "ServiceMonitor", changeUID},
	} {
		t.Run(name, func(t *testing.T) {
			server := installSpec(t, before)
			changes := server.planSpec(c.after).Changes()
			for _, object := range server.live {
				c.editLive(object)
			}
			step := findStep(changes, c.kind)
			if err := server.executeStep(step); !errors.Is(err, errConflict) {
				t.Errorf("executeStep returned %v, expected a conflict for the step:\n%v", err, step)
			}
		})
	}
}

func TestStepHasNoPreconditionsWhenLiveObjectHasNoVersion(t *testing.T) {
	planChange := func(live string) plan.Step {
		return newFakeServer(t, parseObject(fmt.Sprintf(configMapFormat, live))).planObjects(parseObject(fmt.Sprintf(configMapFormat, "data: {a: new}")))[0]
	}
	assertEqual(t, strings.Contains(string(planChange("data: {a: old}").Patch), "resourceVersion"), false)
	options := planChange("data: {a: old}, immutable: true").DeleteOptions
	assertEqual(t, *options.Preconditions, metav1.Preconditions{})
	assertEqual(t, *options.PropagationPolicy, metav1.DeletePropagationBackground)
}
