package provider_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/manifest/golden"
	"github.com/setwright/setwright/provider"
	"github.com/setwright/setwright/workload"
)

const specWithoutImage = "kind: provider\nname: provider\nnamespace: demo\n"

func buildRules(t *testing.T, specYAML string) []rbacv1.PolicyRule {
	t.Helper()
	return testutil.Must(provider.Role(testutil.ParseSpec[provider.Spec](t, specYAML))).Rules
}

// isAllowed reports whether rules allow permission, which is "VERB RESOURCE[.GROUP]".
func isAllowed(rules []rbacv1.PolicyRule, permission string) bool {
	verb, qualifiedResource, _ := strings.Cut(permission, " ")
	resource, group, _ := strings.Cut(qualifiedResource, ".")
	return slices.ContainsFunc(rules, func(rule rbacv1.PolicyRule) bool {
		return slices.Contains(rule.Verbs, verb) && slices.Contains(rule.Resources, resource) && slices.Contains(rule.APIGroups, group)
	})
}

func TestRoleGrantsPermissionOnlyToReleasesThatNeedIt(t *testing.T) {
	releases := strings.Fields("4.11 4.12 4.13 4.14 4.15 4.16 4.17 4.18 4.19 4.20 4.21 4.22")
	for permission, expectedRange := range map[string][2]string{
		"get secrets": {"4.11", "4.22"},
		"patch storageconsumers/status.ocs.openshift.io": {"4.11", "4.22"},
		"delete storageconsumers.ocs.openshift.io":       {"4.11", "4.18"},
		"create storageclassclaims.ocs.openshift.io":     {"4.11", "4.11"},
		"create storageclassrequests.ocs.openshift.io":   {"4.12", "4.15"},
		"create storagerequests.ocs.openshift.io":        {"4.16", "4.18"},
		"list subscriptions.operators.coreos.com":        {"4.16", "4.22"},
		"list routes.route.openshift.io":                 {"4.17", "4.22"},
		"list storageclusterpeers.ocs.openshift.io":      {"4.18", "4.22"},
		"list secrets": {"4.19", "4.22"},
		"watch storageconsumers.ocs.openshift.io":   {"4.19", "4.22"},
		"watch cephclients.ceph.rook.io":            {"4.19", "4.22"},
		"create objectbucketclaims.objectbucket.io": {"4.22", "4.22"},
	} {
		t.Run(permission, func(t *testing.T) {
			for _, release := range releases {
				expected := release >= expectedRange[0] && release <= expectedRange[1]
				if actual := isAllowed(buildRules(t, specWithoutImage+"image: example.com/ocs-operator:v"+release+".1"), permission); actual != expected {
					t.Errorf("release %s: allowed is %t, expected %t", release, actual, expected)
				}
			}
		})
	}
}

func TestReleaseDefaultsToTagOfUpstreamImage(t *testing.T) {
	for fields, expected := range map[string]string{
		"image: example.com:5000/ocs-operator:4.18":                                         "4.18",
		"image: example.com/ocs-rhel9-operator:v4.19.2-3@sha256:" + strings.Repeat("a", 64): "4.19",
		"image: example.com/ocs-operator:latest":                                            "4.11",
		"image: example.com/ocs-operator:v4.10.0":                                           "4.11",
		"image: example.com/storage-operator:v4.18.0":                                       "4.11",
		"image: example.com/ocs-operator:v5.0.0\nrelease: '4.22'":                           "4.22",
	} {
		if !reflect.DeepEqual(buildRules(t, specWithoutImage+fields), buildRules(t, minimalSpec+"release: '"+expected+"'")) {
			t.Errorf("%q: expected the rules of release %s", fields, expected)
		}
	}
}

func TestRoleAndDescriptorIncludeExtraRules(t *testing.T) {
	const specYAML = minimalSpec + "release: '4.19'\nextraRules: [{apiGroups: [''], resources: [events], verbs: [create]}]"
	spec := testutil.ParseSpec[provider.Spec](t, specYAML)
	for name, rules := range map[string][]rbacv1.PolicyRule{"Role": buildRules(t, specYAML), "Descriptor": spec.GetDescriptor().RBACRules} {
		if !isAllowed(rules, "create events") || !isAllowed(rules, "watch noobaas.noobaa.io") {
			t.Errorf("%s has the rules %v, expected extraRules and the rules of release 4.19", name, rules)
		}
	}
}

func TestValidateRejectsUnsupportedReleaseAndInvalidRules(t *testing.T) {
	const clusterRoleWarning = "release: from 4.19 the server also needs a ClusterRole and a ClusterRoleBinding, which you must apply separately"
	const releaseError = `: must be an ocs-operator release from "4.11" to "4.22"`
	testutil.AssertMessages(t, minimalSpec, []testutil.MessageCase{
		{Spec: "release: '4.10'", Errors: []string{`release: Invalid value: "4.10"` + releaseError}},
		{Spec: "release: '4.23'", Errors: []string{`release: Invalid value: "4.23"` + releaseError}},
		{Spec: "release: 4.18.1", Errors: []string{`release: Invalid value: "4.18.1"` + releaseError}},
		{Spec: "extraRules: [{nonResourceURLs: [/metrics]}]", Errors: []string{
			"extraRules[0].apiGroups: Required value", "extraRules[0].nonResourceURLs: Forbidden: a Role cannot grant non-resource URLs",
			"extraRules[0].resources: Required value", "extraRules[0].verbs: Required value",
		}},
		{Spec: "release: '4.22'", Warnings: []string{clusterRoleWarning, "release: from 4.22 the server exits at startup unless it runs on OpenShift, which mounts service-ca.crt"}},
		{Spec: "release: '4.22'\ntls: {openShift: true}", Warnings: []string{clusterRoleWarning}},
		{Spec: "release: '4.19'", Warnings: []string{clusterRoleWarning}},
		{Spec: "release: '4.18'"},
	})
	testutil.AssertMessages(t, specWithoutImage, []testutil.MessageCase{{Spec: "image: example.com/ocs-operator:v5.0.0", Errors: []string{
		`release: Required value: the tag of image is newer than the supported releases; set release to "4.22", and add any missing permissions to extraRules`,
	}}})
}

func TestWatchNamespaceSetsEveryNamespaceVariable(t *testing.T) {
	deployment := testutil.Must(provider.Deployment(testutil.ParseSpec[provider.Spec](t, minimalSpec+"watchNamespace: other")))
	actual := map[string]string{}
	for _, variable := range deployment.Spec.Template.Spec.Containers[0].Env {
		actual[variable.Name] = variable.Value
	}
	if expected := map[string]string{"WATCH_NAMESPACE": "other", "OPERATOR_NAMESPACE": "other", "POD_NAMESPACE": "other"}; !reflect.DeepEqual(actual, expected) {
		t.Errorf("actual %v, expected %v", actual, expected)
	}
}

func TestClusterRoleExistsFromRelease419(t *testing.T) {
	spec := testutil.ParseSpec[provider.Spec](t, minimalSpec+"release: '4.18'\nowner: {apiVersion: v1, kind: ConfigMap, name: a, uid: b}")
	if role, binding := testutil.Must(provider.ClusterRole(spec)), testutil.Must(provider.ClusterRoleBinding(spec)); role != nil || binding != nil {
		t.Errorf("release 4.18 has %v and %v, expected no cluster-scoped object", role, binding)
	}
	spec.Release = "4.19"
	if rules := testutil.Must(provider.ClusterRole(spec)).Rules; !isAllowed(rules, "watch storageclasses.storage.k8s.io") || isAllowed(rules, "get objectbuckets.objectbucket.io") {
		t.Errorf("release 4.19 has the rules %v, expected storageclasses and no objectbuckets", rules)
	}
	spec.Release = "4.22"
	golden.Assert[workload.Object](t, testutil.GetRepoPath("testdata", "provider", "cluster-role.golden.yaml"),
		testutil.Must(provider.ClusterRole(spec)), testutil.Must(provider.ClusterRoleBinding(spec)))
}
