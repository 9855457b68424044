package cluster

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/internal/testutil"
)

func TestInfinispanSitesBackUpEntries(t *testing.T) {
	skipUnlessLong(t)
	lon, nyc := newInfinispanCluster(newParallelNamespace(t)), newInfinispanCluster(newNamespace(t))
	testCrossSiteBackup(lon, nyc, func(_, other *infinispanCluster, name, remote string) string {
		return fmt.Sprintf("sites: {name: %s, remotes: [{name: %s, namespace: %s}]}", name, remote, other.namespace)
	})
}

func TestInfinispanSitesConnectThroughConfiguredAddresses(t *testing.T) {
	skipUnlessLong(t)
	lon, nyc := newInfinispanCluster(newParallelNamespace(t)), newInfinispanCluster(newNamespace(t))
	addresses := map[*infinispanCluster]string{}
	for _, ic := range []*infinispanCluster{lon, nyc} {
		service := testutil.Must(infinispan.SiteService(testutil.ParseSpec[infinispan.Spec](t, ic.buildInfinispanSpec(1, "sites: {name: a, remotes: [{name: b, namespace: b}]}"))))
		ic.requireNoError(api.Create(t.Context(), service))
		addresses[ic] = infinispan.ExposedAddress(service, nil)
	}
	testCrossSiteBackup(lon, nyc, func(ic, other *infinispanCluster, name, remote string) string {
		return fmt.Sprintf("sites: {name: %s, address: '%s', remotes: [{name: %s, url: 'infinispan+xsite://%s'}]}", name, addresses[ic], remote, addresses[other])
	})
}

func testCrossSiteBackup(lon, nyc *infinispanCluster, buildSitesLine func(ic, other *infinispanCluster, name, remote string) string) {
	lonSpec, nycSpec := lon.buildInfinispanSpec(1, buildSitesLine(lon, nyc, "lon", "nyc")), nyc.buildInfinispanSpec(1, buildSitesLine(nyc, lon, "nyc", "lon"))
	lon.installSpec(lonSpec)
	nyc.requireNoError(api.Create(nyc.Context(), &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Name: "grid-member-ca", Namespace: nyc.namespace}, Data: lon.getSecretData("grid-member-ca"),
	}))
	nyc.addCredentials(nycSpec)
	nyc.applySpec(nycSpec)
	for _, ic := range []*infinispanCluster{lon, nyc} {
		ic.waitUntilWellFormed()
		if strings.Contains(lonSpec, "address") && ic.getContainerInfo("grid-0").Coordinator {
			for pod, value := range infinispan.CoordinatorLabels(ic.observeCluster().Pods, "grid-0") {
				ic.runKubectl("label", "pod", pod, infinispan.CoordinatorLabel+"="+value)
			}
		}
	}
	lon.waitUntil(defaultTimeout, func() error {
		view := lon.getContainerInfo("grid-0").Sites
		return checkContains(fmt.Sprint(view, infinispan.SitesJoined(testutil.ParseSpec[infinispan.Spec](lon, lonSpec), view)), "true")
	})
	nyc.requireOutput(nyc.callClientPort("grid-0", http.MethodPost, "caches/shared", persistentCacheConfig))
	lon.fillCache("shared", `{"distributed-cache": {"encoding": {"media-type": "text/plain"}, "backups": {"nyc": {"backup": {"strategy": "SYNC"}}}}}`)
	nyc.checkCacheEntries("grid-0", "shared")
}
