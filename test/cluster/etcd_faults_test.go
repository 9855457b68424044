package cluster

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestEtcdEmptyAndStaleMembersWaitForUpToDateMember(t *testing.T) {
	s := startEtcd(newParallelNamespace(t))
	startStale := s.stopMembers("store-2")
	s.writes.waitForWrites()
	startNewest := s.stopMembers("store-0")
	s.destroyVolumes("store-1")
	startStale()
	s.checkMembersWait("no answer from store-0", "store-1")
	startNewest()
	s.checkRecovery()
	s.waitForVoters(3)
}

func TestEtcdEmptyMemberWaitsDuringPartitions(t *testing.T) {
	t.Parallel()
	for _, clusterState := range []string{"new", "existing"} {
		t.Run(clusterState, func(t *testing.T) {
			if clusterState == "new" {
				skipUnlessLong(t)
			}
			s := startEtcd(newParallelNamespace(t))
			if clusterState == "existing" {
				s.applySpec(s.buildEtcdSpec("membership: {members: [0, 1, 2]}"))
			}
			healStale := s.isolatePod("store-2")
			s.writes.waitForWriteCount(50, time.Minute)
			healNewest := s.isolatePod("store-0")
			s.destroyVolumes("store-1")
			healStale()
			s.checkMembersWait("no answer from store-0", "store-1")
			healNewest()
			s.checkRecovery()
		})
	}
}

func TestEtcdEmptyMembersWaitForSuspendedMember(t *testing.T) {
	s := startEtcd(newParallelNamespace(t))
	resumePods := s.suspendPods("store-2")
	s.destroyVolumes("store-0", "store-1")
	s.checkMembersWait("no answer from store-2", "store-0", "store-1")
	resumePods()
	s.waitForLog("store-0", "members with data: store-2")
	s.waitForLog("store-1", "members with data: store-2")
	s.runStep("the members do not bootstrap a new cluster after the last volume is lost", func() {
		s.destroyVolumes("store-2")
		s.checkMembersWait("members with data: none", s.members...)
	})
}

func TestEtcdCompletesRollingUpdateWithEphemeralStorage(t *testing.T) {
	skipUnlessLong(t)
	s := startEtcd(newParallelNamespace(t), "storage: {ephemeral: true}")
	s.runKubectl("rollout", "restart", "statefulset/store")
	s.checkRecovery()
	s.waitForVoters(3)
}

func TestEtcdDefragmentationDisarmsTheQuotaAlarm(t *testing.T) {
	s := startEtcd(newParallelNamespace(t), "quota: 4Mi")
	connection := s.openConnection("store-0")
	s.waitUntil(time.Minute, func() error {
		_, err := connection.Put(s.Context(), fmt.Sprint("large/", time.Now().UnixNano()), strings.Repeat("x", 1<<20))
		return checkContains(fmt.Sprint(err), "database space exceeded")
	})
	s.runEtcdctl("del --prefix large/")
	s.runEtcdctl(fmt.Sprint("compact --physical ", s.getRevision()))
	s.completeCronJob("store-defragger")
	s.checkRecovery()
}

// The test cannot make /livez block, so it checks the endpoint's list of health checks instead.
func TestEtcdLivenessProbePerformsNoRead(t *testing.T) {
	ns := newParallelNamespace(t)
	ns.installSpec(ns.buildEtcdSpec("replicas: 1"))
	ns.waitForStatefulSet("store", 1, defaultTimeout)
	path, query, _ := strings.Cut(ns.getPod("store-0").Spec.Containers[0].LivenessProbe.HTTPGet.Path, "?")
	for query, expectRead := range map[string]bool{"verbose": true, "verbose&" + query: false} {
		_, body, err := getURL(ns.newHTTPClient(nil), "http://store-0:2381"+path+"?"+query)
		if err != nil || strings.Contains(body, "[+]serializable_read") != expectRead {
			t.Errorf("GET %s?%s: body %q and error %v; expected no error, and the health check serializable_read to be listed=%t", path, query, body, err, expectRead)
		}
	}
}

func TestEtcdRunsWithAuthenticationEnabled(t *testing.T) {
	skipUnlessLong(t)
	ns := newParallelNamespace(t)
	ns.runScriptOnPVC("backups", "busybox", 65532, "true")
	s := startEtcd(ns, etcdBackup)
	// These commands enable authentication as described in docs/etcd.md.
	for _, arguments := range []string{
		"user add root --no-password", "user grant-role root root",
		"user add store-client --no-password", "user grant-role store-client root", "auth enable",
	} {
		s.runEtcdctl(arguments)
	}
	s.completeCronJob("store-backup")
	s.completeCronJob("store-defragger")
	s.destroyVolumes("store-1")
	s.checkRecovery()
	s.waitForVoters(3)
}

// overwriteCredentials applies newly generated Secrets for spec over the live Secrets. The API
// server rejects the update of the CA Secret, which is immutable, and accepts the other
// updates.
func (ns *testNamespace) overwriteCredentials(spec string) {
	ns.Helper()
	_, err := ns.runKubectlWithError(ns.requireOutput(runCommand(spec, ns.command, "credentials", "--new", "-")), "apply", "-f", "-")
	ns.requireNoError(checkContains(fmt.Sprint(err), "immutable"))
}

func TestEtcdServesAfterItsCredentialsAreOverwritten(t *testing.T) {
	s := startEtcd(newParallelNamespace(t))
	s.overwriteCredentials(s.buildEtcdSpec())
	s.waitUntil(recoveryTimeout, func() error {
		for _, member := range s.members {
			if _, err := s.readEntries(member); err != nil {
				return fmt.Errorf("%s rejects the new client certificate: %w", member, err)
			}
		}
		return nil
	})
	s.writes.checkMemberEntries(s.members...)
}

func TestEtcdCopyInAnotherNamespaceIsIsolated(t *testing.T) {
	s := startEtcd(newParallelNamespace(t))
	duplicate := newEtcdCluster(s.copyNamespace(s.buildEtcdSpec()), "store", 3)
	if logs, succeeded := duplicate.runCronJob("store-defragger"); succeeded {
		t.Fatalf("the copy's defragmentation Job succeeded, expected it to fail to connect to the original cluster:\n%s", logs)
	}
	duplicate.checkMembersWait("these objects were rendered for", duplicate.members...)
	s.checkRecovery()
}

func TestEtcdRecoversFromFullVolumes(t *testing.T) {
	skipUnlessLong(t)
	s := startEtcd(newParallelNamespace(t), limitedStorage)
	freeSpace := s.fillVolumes(s.getPVCNames(s.members...)...)
	s.waitForLog("store-0", "is full")
	freeSpace()
	s.checkRecovery()
}
