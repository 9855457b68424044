package cluster

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/manifest"
)

func TestInfinispanCopyInAnotherNamespaceIsIsolated(t *testing.T) {
	skipUnlessLong(t)
	original, copied := newInfinispanCluster(newParallelNamespace(t)), newInfinispanCluster(newNamespace(t))
	// The remote site never starts; it is listed only to enable cross-site discovery.
	spec := original.buildInfinispanSpec(1, "sites: {name: here, remotes: [{name: there, clusterName: absent}]}")
	objects := testutil.Must(manifest.Read(strings.NewReader(
		original.requireOutput(runCommand(spec, command, "credentials", "--new", "-")) + original.requireOutput(runCommand(spec, command, "render", "-")))))
	createObjects := func(ic *infinispanCluster) {
		for _, object := range objects {
			// The clusters must remain isolated from each other even if NetworkPolicies are
			// not enforced.
			if object.GetObjectKind().GroupVersionKind().Kind != "NetworkPolicy" {
				object.SetNamespace(ic.namespace)
				ic.requireOutput(ic.runKubectlWithError(string(testutil.Must(manifest.YAML(object))), "create", "-f", "-"))
			}
		}
		ic.waitForStatefulSet("grid", 1, defaultTimeout)
	}
	// The copied certificate has the DNS names of the original cluster.
	getFromAdminPort := func(ic *infinispanCluster, path string) string {
		tlsConfig := ic.getTLSConfig("grid-member-ca.crt", false)
		tlsConfig.ServerName = original.getPodHostname("grid-0", "grid-ping")
		password := string(ic.getSecretData("grid-generated-operator-secret")["password"])
		return ic.requireOutput(ic.sendRequest(tlsConfig, "operator", password, http.MethodGet, ic.buildURL("grid-0", 11223, path), ""))
	}
	original.runStep("the original cluster starts and stores a cache", func() {
		createObjects(original)
		original.fillCache("kept", persistentCacheConfig)
	})
	original.runStep("the copy forms its own cluster", func() {
		createObjects(copied)
		for _, ic := range []*infinispanCluster{original, copied} {
			var info containerInfo
			ic.requireNoError(json.Unmarshal([]byte(getFromAdminPort(ic, "container")), &info))
			if len(info.Members) != 1 || !slices.Equal(info.Sites, []string{"here"}) {
				t.Errorf("namespace %s has the members %v and the sites %v, expected one member and one site", ic.namespace, info.Members, info.Sites)
			}
		}
		if cacheNames := getFromAdminPort(copied, "caches"); strings.Contains(cacheNames, `"kept"`) {
			t.Errorf("the copy has the caches %s, expected no cache \"kept\" from the original cluster", cacheNames)
		}
		original.checkCacheEntries("grid-0", "kept")
	})
}
