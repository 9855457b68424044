package plan_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/plan"
)

func TestPlanStringListsChanges(t *testing.T) {
	noOp := plan.Step{Action: plan.Nothing, Kind: "Service", Name: "a"}
	assertEqual(t, plan.Plan{noOp}.String(), "no changes\n")
	steps := plan.Plan{
		noOp,
		{Action: plan.Create, Kind: "ClusterRole", Name: "b"},
		{Action: plan.Wait, Kind: "StatefulSet", Namespace: "demo", Name: "c", RestartsPods: true, Reason: "reason", Remedy: "fix", Fields: []string{"x", "y"}},
	}
	assertEqual(t, steps.String(), "create ClusterRole b\nwait StatefulSet demo/c (restarts pods)\n    because: reason\n    remedy: fix\n    ~ x\n    ~ y\n")
}

func TestPlanConditionReportsMostSevereStep(t *testing.T) {
	for name, c := range map[string]struct {
		actions  []plan.Action
		expected string
	}{
		"no changes":         {[]plan.Action{plan.Nothing}, "True UpToDate: "},
		"first change":       {[]plan.Action{plan.Nothing, plan.Update, plan.Create}, "False Changing: update Service 1"},
		"wait first":         {[]plan.Action{plan.Wait, plan.Update}, "False Waiting: wait Service 0"},
		"wait after update":  {[]plan.Action{plan.Update, plan.Wait, plan.Wait}, "False Waiting: wait Service 1"},
		"refusal first":      {[]plan.Action{plan.Refuse, plan.Wait}, "False Refused: refuse Service 0"},
		"refusal after wait": {[]plan.Action{plan.Wait, plan.Refuse, plan.Refuse}, "False Refused: refuse Service 1"},
	} {
		t.Run(name, func(t *testing.T) {
			var steps plan.Plan
			for i, action := range c.actions {
				steps = append(steps, plan.Step{Action: action, Kind: "Service", Name: fmt.Sprint(i)})
			}
			condition := steps.Condition(7)
			assertEqual(t, fmt.Sprintf("%s %s: %s", condition.Status, condition.Reason, condition.Message), c.expected)
			assertEqual(t, condition.Type, "Applied")
			assertEqual(t, condition.ObservedGeneration, 7)
		})
	}
}

func TestPlanConditionLimitsFieldCount(t *testing.T) {
	steps := plan.Plan{{Action: plan.Update, Fields: slices.Repeat([]string{"field"}, 11)}}
	assertEqual(t, strings.Count(steps.Condition(1).Message, "~ field"), 10)
}

func TestStepOmitsSecretValuesFromTextAndJSON(t *testing.T) {
	const secret = "{apiVersion: v1, kind: Secret, metadata: {name: s}, %s}"
	steps := newFakeServer(t, parseObject(fmt.Sprintf(secret, "data: {k: aHVudGVyMg==}"))).planObjects(parseObject(fmt.Sprintf(secret, "stringData: {k: hunter3}")))
	assertEqual(t, summarizePlan(steps), "update Secret data[k]")
	output := fmt.Sprintf("%v %+v %#v %s %v", steps, steps[0], steps, testutil.Must(json.Marshal(steps)), steps[0].Object.GetAnnotations())
	if strings.Contains(output, "hunter") || strings.Contains(output, "aHVudGVy") {
		t.Errorf("formatted plan is %q, expected it to omit the Secret's value", output)
	}
	assertEqual(t, fmt.Sprintf("%#v", steps[0]), steps[0].String())
}
