package cluster

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/setwright/setwright/infinispan"
)

const persistentCacheConfig = `{"distributed-cache": {"encoding": {"media-type": "text/plain"}, "persistence": {"file-store": {}}}}`

func TestInfinispan(t *testing.T) { testInfinispan(newInfinispanCluster(newParallelNamespace(t))) }

func TestInfinispan15(t *testing.T) {
	skipUnlessLong(t)
	ic := &infinispanCluster{testNamespace: newParallelNamespace(t), version: "15.2.6.Final", image: "infinispan-15"}
	testInfinispan(ic)
	ic.runStep("the cluster is upgraded to version 16 through a full shutdown", func() {
		ic.version, ic.image = "16.0.7", "infinispan"
		ic.runLifecycleUntil(ic.buildInfinispanSpec(3), "")
		ic.requireNoError(checkContains(ic.requireOutput(ic.callAdminPort("grid-0", http.MethodGet, "server")), "16.0.7"))
		ic.checkCacheEntries("grid-2", "later")
	})
}

func TestInfinispanRecoversFromInvalidVersionAndScales(t *testing.T) {
	skipUnlessLong(t)
	ic := newInfinispanCluster(newParallelNamespace(t))
	ic.runStep("a version that does not exist is corrected", func() {
		ic.installSpec(strings.NewReplacer(ic.version, "15.2.60.Final", getImage(ic.image), getImage("absent")).Replace(ic.buildInfinispanSpec(3)))
		ic.runLifecycleUntil(ic.buildInfinispanSpec(3), infinispan.Starting)
		ic.runLifecycleUntil(ic.buildInfinispanSpec(3), "")
		ic.waitUntilWellFormed()
		ic.fillCache("spread", persistentCacheConfig)
		ic.fillCache("removed", persistentCacheConfig)
	})
	ic.runStep("entries that are removed after a scale-down do not reappear after a scale-up", func() {
		ic.runLifecycleUntil(ic.buildInfinispanSpec(2), "")
		ic.checkCacheEntries("grid-0", "spread")
		ic.requireOutput(ic.callClientPort("grid-0", http.MethodPost, "caches/removed?action=clear", ""))
		ic.runLifecycleUntil(ic.buildInfinispanSpec(3), "")
		ic.waitUntilWellFormed()
		ic.checkCacheEntries("grid-2", "spread")
		if remainingEntries := ic.requireOutput(ic.callClientPort("grid-2", http.MethodGet, "caches/removed?action=entries&limit=-1", "")); strings.Contains(remainingEntries, "value-") {
			ic.Errorf("the cache has the entries %s after the scale-up, expected none of the removed entries", remainingEntries)
		}
	})
}

func testInfinispan(ic *infinispanCluster) {
	members := getPodNames("grid", 0, 1, 2)
	ic.runStep("three pods form one cluster that requires the password", func() {
		ic.installSpec(ic.buildInfinispanSpec(3))
		ic.waitUntilWellFormed()
		ic.fillCache("spread", persistentCacheConfig)
		ic.fillCache("kept", strings.Replace(persistentCacheConfig, "distributed", "replicated", 1))
		ic.requireNoError(checkContains(ic.requireOutput(ic.callClientPort("grid-1", http.MethodGet, "caches/kept/key-7", "")), "value-7"))
		_, err := ic.sendRequest(ic.getTLSConfig("grid-cert-secret", false), "developer", "wrong", http.MethodGet, ic.buildURL("grid-1", 11222, "caches/kept/key-7"), "")
		ic.requireNoError(checkContains(fmt.Sprint(err), "status 40"))
		ic.requireNoError(checkContains(ic.requireOutput(ic.sendRequest(ic.getTLSConfig("grid-member-tls", false), "operator", string(ic.getSecretData("grid-generated-operator-secret")["password"]),
			http.MethodGet, "https://"+ic.getPodHostname("grid-0", "grid-ping")+":11223/metrics", "")), "cluster_size"))
	})
	ic.runStep("the Java client reads from every member over Hot Rod", func() {
		ic.requireNoError(checkContains(ic.requireOutput(ic.runHotRodClient(ic.password, "spread")), "100 entries from 3 members"))
		_, err := ic.runHotRodClient("wrong", "spread")
		ic.requireNoError(checkContains(fmt.Sprint(err), "uthentication"))
	})
	ic.runStep("one pod is lost with its PVC", func() {
		writes := ic.startWriter(ic.createCache("written", strings.Replace(persistentCacheConfig, "distributed", "replicated", 1)), "grid-0")
		writes.waitForWrites()
		ic.deletePVC("data-volume-grid-1")
		ic.killPods("grid-1")
		ic.waitUntilWellFormed()
		writes.waitForWrites()
		writes.stop()
		writes.checkMemberEntries(members...)
		ic.checkCacheEntries("grid-1", "spread")
		ic.checkCacheEntries("grid-1", "kept")
	})
	// After SIGKILL the servers reassign segment owners, so only a replicated cache keeps every entry.
	ic.runStep("all pods are killed", func() {
		ic.killPods(members...)
		ic.waitUntilWellFormed()
		ic.checkCacheEntries("grid-0", "kept")
	})
	ic.runStep("all pods are killed, and one restarts 15 s before the others", func() {
		unblockPod := ic.blockPodRecreation(members[1:]...)
		ic.killPods(members...)
		ic.waitForLog("grid-0", "Starting JGroups channel")
		time.Sleep(15 * time.Second)
		unblockPod()
		ic.waitUntilWellFormed()
		ic.checkCacheEntries("grid-0", "kept")
	})
	ic.runStep("the cluster shuts down gracefully and restarts", func() {
		ic.fillCache("later", persistentCacheConfig)
		ic.runLifecycleUntil(ic.buildInfinispanSpec(0), infinispan.Stopped)
		ic.runLifecycleUntil(ic.buildInfinispanSpec(3), "")
		ic.checkCacheEntries("grid-2", "later")
		ic.checkCacheEntries("grid-2", "kept")
	})
}
