package cluster

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/setwright/setwright/workload"
)

func TestEtcd(t *testing.T) { testEtcd(t, "3.6.17", "etcd") }

func TestEtcd35(t *testing.T) { skipUnlessLong(t); testEtcd(t, "3.5.36", "etcd-3.5") }

func TestEtcd37(t *testing.T) { skipUnlessLong(t); testEtcd(t, "3.7.4", "etcd-3.7") }

func testEtcd(t *testing.T, version, imageName string) {
	s := newEtcdCluster(newParallelNamespace(t), "store", 3)
	spec := strings.Replace(s.loadExample("etcd.yaml"), "3.6.17", version, 1) + "image: " + getImage(imageName) + "\ntoolsImage: " + getImage("busybox") + "\n" +
		"probes: {liveness: {periodSeconds: 2}}\n" // A short period makes an incorrect liveness probe fail during the test.
	s.installSpec(spec)
	s.waitForStatefulSet("store", 3, defaultTimeout)
	s.startWriting()

	s.runStep("the client port requires a client certificate, which the peer port rejects", func() {
		s.requireNoError(checkContains(s.runEtcdctl("endpoint status"), version))
		for _, c := range []struct {
			port                       string
			hasCertificate, isAccepted bool
		}{{"2379", true, true}, {"2379", false, false}, {"2380", true, false}} {
			status, _, err := getURL(s.newHTTPClient(s.getTLSConfig("store-client-tls", c.hasCertificate)), "https://"+s.getPodHostname("store-1", "store")+":"+c.port+"/version")
			if (err == nil && status == http.StatusOK) != c.isAccepted {
				s.Errorf("GET /version on port %s with hasCertificate=%v: status %d and error %v, expected isAccepted=%v", c.port, c.hasCertificate, status, err, c.isAccepted)
			}
		}
	})
	s.runStep("all pods are killed simultaneously", func() {
		s.killPods(s.members...)
		s.checkRecovery()
	})
	s.runStep("the last member is not restarted after a loss of quorum", func() {
		restartCounts := s.getRestartCounts("store-0")
		startPods := s.stopMembers(s.members[1:]...)
		s.waitUntil(defaultTimeout, func() error { return checkContains(fmt.Sprint(workload.IsPodReady(s.getPod("store-0"))), "false") })
		time.Sleep(10 * time.Second)
		startPods()
		s.checkRecovery()
		s.requireNoError(checkContains(s.getRestartCounts("store-0"), restartCounts))
	})
	s.runStep("a member that lost its PVC is removed, added as a learner and promoted", func() {
		s.destroyVolumes("store-1")
		s.checkRecovery()
		s.waitForVoters(3)
		s.waitForLog("store-1", "removed the member")
	})
	s.runStep("the defragmentation completes", func() {
		if logs := s.completeCronJob("store-defragger"); strings.Count(logs, "Finished defragmenting") != 3 {
			s.Errorf("the Job defragmented %d members, expected 3:\n%s", strings.Count(logs, "Finished defragmenting"), logs)
		}
	})
	s.runStep("a change of replicas without membership is rejected, and bootstraps no second cluster", func() {
		_, err := s.runKubectlWithError(s.requireOutput(runCommand(strings.Replace(spec, "replicas: 3", "replicas: 7", 1), s.command, "render", "-")), "apply", "-f", "-")
		s.requireNoError(checkContains(fmt.Sprint(err), "immutable"))
		s.waitForLog("store-6", "store-6 is not in the member list")
		s.writes.waitForWrites()
	})
}
