package plan_test

import (
	"maps"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

// removeGuardDetails removes the guard details from the annotations of statefulSet, to
// simulate a release that stored only guard values.
func removeGuardDetails(statefulSet *appsv1.StatefulSet) {
	maps.DeleteFunc(statefulSet.Annotations, func(key, _ string) bool { return strings.HasPrefix(key, "setwright.io/guard-") })
}

// getStatefulSetDecision returns "ACTION: REASON" for the StatefulSet's step.
func getStatefulSetDecision(steps plan.Plan) string {
	step := findStep(steps, "StatefulSet")
	return strings.TrimSuffix(string(step.Action)+": "+step.Reason, ": ")
}

func TestCheckGuardsRefusesCAChange(t *testing.T) {
	const refusal = `refuse: guard "certificates": cannot change from `
	removeGuard := func(statefulSet *appsv1.StatefulSet) {
		delete(statefulSet.Annotations, "guard.setwright.io/certificates")
	}
	for name, c := range map[string]struct {
		before, after string
		editLive      func(*appsv1.StatefulSet)
		expected      string
	}{
		"etcd caSecretName":      {etcdSpec, etcdSpec + "caSecretName: b", nil, refusal + `"CA Secret store-ca" to "CA Secret b"`},
		"Galera caSecretName":    {galeraSpec + "caSecretName: a", galeraSpec + "caSecretName: b", nil, refusal + `"CA Secret a" to "CA Secret b"`},
		"Infinispan member CA":   {infinispanSpec, infinispanSpec + "memberTLS: {caSecretName: b}", nil, refusal + `"CA Secret grid-member-ca" to "CA Secret b"`},
		"Infinispan client CA":   {infinispanSpec, infinispanSpec + "caSecretName: b\nlabels: {a: b}", nil, "update"},
		"explicit default":       {etcdSpec, etcdSpec + "caSecretName: store-ca\nlabels: {a: b}", nil, "update"},
		"user CA bundle":         {galeraSpec + "tls: {server: {secretName: a}}", galeraSpec + "tls: {server: {secretName: b}}", nil, refusal + `"CA bundle a/ca.crt" to "CA bundle b/ca.crt"`},
		"user leaf, same bundle": {galeraSpec + "tls: {server: {secretName: a}}", galeraSpec + "tls: {server: {secretName: b, ca: {secretName: a}}}", nil, "update"},
		"issuer kind":            {galeraSpec + "certManager: {issuerName: a}", galeraSpec + "certManager: {issuerName: a, issuerKind: ClusterIssuer}", nil, refusal + `"Issuer.cert-manager.io" to "ClusterIssuer.cert-manager.io"`},
		"guard removed":          {etcdSpec, etcdSpec + "caSecretName: b", removeGuard, "update"},
		"older release":          {etcdSpec + "caSecretName: a", etcdSpec + "caSecretName: a\nlabels: {a: b}", removeGuardDetails, "update"},
		"etcd server CA, user peer key pair": {
			etcdSpec + "tls: {peer: {secretName: p}}", etcdSpec + "tls: {peer: {secretName: p}}\ncaSecretName: b", nil,
			refusal + `"CA bundle p/ca.crt, CA Secret store-ca" to "CA bundle p/ca.crt, CA Secret b"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			server := installSpec(t, c.before)
			if c.editLive != nil {
				c.editLive(server.getStatefulSet())
			}
			assertEqual(t, getStatefulSetDecision(server.planSpec(c.after)), c.expected)
		})
	}
}

func TestCheckGuardsAppliesRule(t *testing.T) {
	// live and desired are guard annotation values in the format "RULE; VALUE", or empty for a
	// StatefulSet without the guard.
	buildStatefulSet := func(guard, remedy string, replicas int32) workload.Object {
		statefulSet := &appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Spec: appsv1.StatefulSetSpec{Replicas: &replicas}}
		if guard != "" {
			statefulSet.Annotations = map[string]string{"guard.setwright.io/g": guard + "; " + remedy}
		}
		return statefulSet
	}
	for name, c := range map[string]struct {
		live, desired string
		replicas      int32
		expected      string
	}{
		"never, unchanged":               {"never; a", "never; a", 1, ""},
		"never, changed":                 {"never; a", "never; b", 0, `guard "g": cannot change from "a" to "b" | desired remedy`},
		"never, added":                   {"", "never; b", 1, `guard "g": the live StatefulSet was not created with the value "b" | desired remedy`},
		"never, added with empty value":  {"", "never; ", 1, `guard "g": the live StatefulSet was not created with the value "" | desired remedy`},
		"unknown rule":                   {"future; a", "future; b", 0, `guard "g": cannot change from "a" to "b" | desired remedy`},
		"keep, added":                    {"", "keep; a", 1, ""},
		"keep, removed":                  {"keep; a", "", 1, `guard "g": cannot change from "a" to "" | live remedy`},
		"desired rule takes precedence":  {"never; a", "managed; b", 1, ""},
		"while-stopped, stopped":         {"while-stopped; a", "while-stopped; b", 0, ""},
		"while-stopped, running":         {"while-stopped; a", "while-stopped; b", 1, `guard "g": cannot change from "a" to "b" | desired remedy`},
		"next-minor, next":               {"next-minor; 1.9", "next-minor; 1.10", 1, ""},
		"next-minor, previous":           {"next-minor; 1.2", "next-minor; 1.1", 1, `guard "g": cannot change from "1.2" to "1.1" | desired remedy`},
		"next-minor, next major":         {"next-minor; 1.2", "next-minor; 2.3", 1, `guard "g": cannot change from "1.2" to "2.3" | desired remedy`},
		"next-minor, unparsable live":    {"next-minor; custom", "next-minor; 1.5", 1, ""},
		"next-minor, unparsable desired": {"next-minor; 1.5", "next-minor; custom", 1, ""},
		"no-downgrade, upgrade":          {"no-downgrade; 1.9", "no-downgrade; 3.0", 1, ""},
		"no-downgrade, same series":      {"no-downgrade; 1.9.2", "no-downgrade; 1.9.1", 1, ""},
		"no-downgrade, downgrade":        {"no-downgrade; 1.10", "no-downgrade; 1.9", 1, `guard "g": cannot change from "1.10" to "1.9" | desired remedy`},
	} {
		t.Run(name, func(t *testing.T) {
			server := installObjects(t, buildStatefulSet(c.live, "live remedy", c.replicas))
			steps := server.planObjects(buildStatefulSet(c.desired, "desired remedy", c.replicas))
			assertEqual(t, describeReasons(steps), c.expected)
			assertEqual(t, steps.Has(plan.Refuse), c.expected != "")
		})
	}
}

func TestCheckGuardsCombinesViolations(t *testing.T) {
	const guards = "guard.setwright.io/b: 'never; VALUE; fix', guard.setwright.io/a: 'never; VALUE; fix'"
	runManifestCases(t, "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a, annotations: {%s}}}", map[string]manifestCase{
		"same remedy": {
			before: strings.ReplaceAll(guards, "VALUE", "1"), after: strings.ReplaceAll(guards, "VALUE", "2"),
			expected:        "refuse StatefulSet metadata.annotations[guard.setwright.io/a] metadata.annotations[guard.setwright.io/b]",
			expectedReasons: `guard "a": cannot change from "1" to "2"; guard "b": cannot change from "1" to "2" | fix`,
		},
	})
}

func TestCheckGuardsAllowsGaleraTLSWhileStopped(t *testing.T) {
	assertEqual(t, describeReasons(installSpec(t, galeraSpec+"launcher: kolla\nimage: x\nreplicas: 0").planSpec(galeraSpec)), "")
}
