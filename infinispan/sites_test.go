package infinispan_test

import (
	"strings"
	"testing"

	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/internal/testutil"
)

const threeSitesYAML = "sites: {name: a, address: 'a:1', remotes: [{name: b, namespace: other}, {name: c, url: 'infinispan+xsite://[::1]'}]}"

func TestSiteAddressesResolvesNamespacesAndURLs(t *testing.T) {
	assertEqual(t, testutil.Must(infinispan.SiteAddresses(parseSpec(t, threeSitesYAML))),
		map[string]string{"b": "grid-site.other.svc.cluster.local:7900", "c": "[::1]:7900"})
}

func TestCoordinatorLabelsReturnsOnlyChanges(t *testing.T) {
	pods := buildHealthyCluster(t, 3).Pods
	pods[0].Labels = map[string]string{"coordinator": "true"}
	assertEqual(t, infinispan.CoordinatorLabels(pods, "grid-1"), map[string]string{"grid-0": "false", "grid-1": "true"})
	assertEqual(t, infinispan.CoordinatorLabels(pods, "grid-0"), map[string]string{})
}

func TestSitesJoinedRequiresEverySiteInView(t *testing.T) {
	for name, c := range map[string]struct {
		extraYAML, view string
		expected        bool
	}{
		"all sites":            {threeSitesYAML, "c a b", true},
		"missing remote site":  {threeSitesYAML, "a b", false},
		"missing local site":   {threeSitesYAML, "b c", false},
		"no sites in the spec": {"", "c a b", false},
	} {
		t.Run(name, func(t *testing.T) {
			assertEqual(t, infinispan.SitesJoined(parseSpec(t, c.extraYAML), strings.Fields(c.view)), c.expected)
		})
	}
}

func TestShouldPushStateRequiresRecoveryAndAllSites(t *testing.T) {
	for name, c := range map[string]struct {
		view, podLog string
		expected     bool
	}{
		"recovery succeeded": {"c a b", "WARN ISPN000643: ...", true},
		"recovery attempted": {"c a b", "ISPN000642", true},
		"recovery failed":    {"c a b", "ISPN000642 ISPN000644", false},
		"no recovery":        {"c a b", "started", false},
		"missing site":       {"a b", "ISPN000643", false},
	} {
		t.Run(name, func(t *testing.T) {
			assertEqual(t, infinispan.ShouldPushState(parseSpec(t, threeSitesYAML), strings.Fields(c.view), c.podLog), c.expected)
		})
	}
}
