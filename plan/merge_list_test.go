package plan_test

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
)

func TestMergeKeyedListOrdersItems(t *testing.T) {
	// Each letter is one finalizer. Upper-case letters are finalizers that another client
	// added.
	formatList := func(letters string) string {
		return "finalizers: [" + strings.Join(strings.Split(letters, ""), ", ") + "]"
	}
	for name, c := range map[string]struct{ before, live, after, expectedChanges, expectedOrder string }{
		"remove first and last":      {"abcd", "abcd", "bc", "da", "bc"},
		"remove middle":              {"abc", "aXbc", "ac", "b", "aXc"},
		"insert":                     {"ac", "ac", "dabce", "dbe", "dabce"},
		"move to front":              {"abc", "abc", "cab", "c", "cab"},
		"reverse":                    {"abcd", "abcd", "dcba", "dcb", "dcba"},
		"move around foreign items":  {"ab", "XaZbW", "ba", "bZ", "XbZaW"},
		"remove, insert and move":    {"abcd", "abXcd", "edac", "bedX", "edXac"},
		"append after foreign items": {"a", "aX", "ab", "b", "aXb"},
	} {
		expected := "update ConfigMap"
		for _, letter := range c.expectedChanges {
			expected += fmt.Sprintf(" metadata.finalizers[%c]", letter)
		}
		runManifestCases(t, metadataFormat, map[string]manifestCase{name: {
			before: formatList(c.before), liveEdit: "{metadata: {" + formatList(c.live) + "}}", after: formatList(c.after),
			expected: expected, expectedFields: "{metadata: {" + formatList(c.expectedOrder) + "}}",
		}})
	}
}

func TestMergeListSelectsMergeKey(t *testing.T) {
	runManifestCases(t, podSpecFormat, map[string]manifestCase{
		"toleration key and effect": {before: "tolerations: [{key: a, effect: NoSchedule}, {key: a, effect: NoExecute}]", after: "tolerations: [{key: a, effect: NoExecute}]",
			expected: podUpdate + "tolerations[a:NoSchedule]"},
		"duplicate desired key": {before: "tolerations: [{key: a}]", after: "tolerations: [{key: a, value: b}, {key: a, value: c}]", expected: podUpdate + "tolerations"},
		"duplicate live key":    {before: "tolerations: [{key: a, value: b}, {key: a, value: c}]", after: "tolerations: [{key: a}]", expected: podUpdate + "tolerations"},
	})
}

func TestMergeListKeepsForeignEnvFrom(t *testing.T) {
	server := installSpec(t, etcdSpec)
	container := &server.getStatefulSet().Spec.Template.Spec.Containers[0]
	container.EnvFrom = append(container.EnvFrom, corev1.EnvFromSource{SecretRef: &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: "injected"}}})
	server.assertPlan(etcdSpec, "")
	container.EnvFrom = container.EnvFrom[1:]
	server.executePlan(server.assertPlan(etcdSpec, "update StatefulSet restarts "+etcdContainerPath+"envFrom[store-founders:]"))
}
