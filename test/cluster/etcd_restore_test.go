package cluster

import (
	"crypto/tls"
	_ "embed"
	"fmt"
	"strings"
	"testing"
	"time"
)

//go:embed testdata/etcd-3.4.yaml
var plainEtcdFixture string

const etcdBackup = "backup: {claimName: backups, keep: 2, schedule: '@yearly'}"

func (s *etcdCluster) getRevision() int64 {
	s.Helper()
	response, err := s.getKeysWithPrefix(s.members[0], "none")
	s.requireNoError(err)
	return response.Header.Revision
}

func TestEtcdBackupAndRestore(t *testing.T) {
	ns := newParallelNamespace(t)
	ns.runScriptOnPVC("backups", "busybox", 65532, "true")
	s, spec := startEtcd(ns, etcdBackup), ns.buildEtcdSpec(etcdBackup)
	var expected string
	s.runStep("backups are created and retained", func() {
		checkBackupRetention(ns, "store-backup", "store", 65532, s.writes, func() {
			expected = s.dumpKeys("store-0")
			s.runKubectl("delete", "service", "store-client")
		})
		s.applySpec(spec)
		s.deleteWorkload(spec, s.getPVCNames(s.members...)...)
	})
	s.runStep("a truncated backup is rejected", func() {
		s.applySpec(s.buildEtcdSpec("restore: {claimName: backups, path: cut}"))
		s.waitForLog("store-0", "truncated or damaged")
	})
	s.runStep("with a valid restore.path the latest backup is restored, and a restart does not restore it again", func() {
		s.applySpec(s.buildEtcdSpec("restore: {claimName: backups}"))
		s.killPods(s.members...)
		s.waitForStatefulSet("store", 3, defaultTimeout)
		for _, member := range s.members {
			s.requireNoError(checkContains(s.dumpKeys(member), expected))
		}
		s.writes.checkMemberEntries(s.members...)
		s.runEtcdctl("put after restored")
		s.killPods(s.members...)
		s.waitForStatefulSet("store", 3, defaultTimeout)
		s.requireNoError(checkContains(s.runEtcdctl("get after"), "restored"))
	})
}

// backUpAndDestroyEtcd backs up an etcd cluster in ns during writes, then deletes the cluster
// and its PVCs. It returns the client, with its writer stopped, and the cluster's last
// revision.
func backUpAndDestroyEtcd(ns *testNamespace) (*etcdCluster, int64) {
	ns.runScriptOnPVC("backups", "busybox", 65532, "true")
	s := startEtcd(ns, etcdBackup)
	s.completeCronJob("store-backup")
	s.writes.waitForWrites()
	s.writes.stop()
	revision := s.getRevision()
	s.deleteWorkload(s.buildEtcdSpec(etcdBackup), s.getPVCNames(s.members...)...)
	return s, revision
}

func TestEtcdRestoresOnlyAtBootstrap(t *testing.T) {
	skipUnlessLong(t)
	s, _ := backUpAndDestroyEtcd(newParallelNamespace(t))
	s.applySpec(s.buildEtcdSpec("restore: {claimName: backups}"))
	s.waitForStatefulSet("store", 3, defaultTimeout)
	s.runEtcdctl("del --prefix n/")
	s.startWriting()
	s.runStep("a member that lost its PVC joins", func() {
		s.destroyVolumes("store-2")
		s.checkRecovery()
	})
	s.runStep("two members that lost their PVCs wait", func() {
		s.writes.stop()
		s.writes.checkMemberEntries(s.members...)
		s.destroyVolumes("store-0", "store-1")
		s.checkMembersWait("members with data: store-2", "store-0", "store-1")
	})
	s.runStep("the documented force-new-cluster procedure preserves every write", func() {
		s.runKubectl("exec", "store-2", "--", "/tools/touch", "/var/run/etcd/force-new-cluster")
		s.runKubectl("delete", "pod", "store-2")
		s.waitForStatefulSet("store", 3, recoveryTimeout)
		s.waitForVoters(3)
		s.writes.checkMemberEntries(s.members...)
	})
}

func TestEtcdRestoreIncreasesTheRevision(t *testing.T) {
	skipUnlessLong(t)
	s, lastRevision := backUpAndDestroyEtcd(newParallelNamespace(t))
	s.applySpec(s.buildEtcdSpec("restore: {claimName: backups}"))
	s.waitForStatefulSet("store", 3, defaultTimeout)
	if revision := s.getRevision(); revision <= lastRevision {
		s.Errorf("revision was %d before the restore and is %d after it, expected an increase", lastRevision, revision)
	}
	_, err := s.runEtcdctlWithError(fmt.Sprint("get --rev=", lastRevision-1, " any"))
	s.requireNoError(checkContains(fmt.Sprint(err), "compacted"))
}

func TestEtcdMembersRestoreSameSnapshot(t *testing.T) {
	skipUnlessLong(t)
	ns := newParallelNamespace(t)
	ns.runScriptOnPVC("backups", "busybox", 65532, "true")
	source := newEtcdCluster(ns, "source", 1)
	ns.installSpec(strings.Replace(ns.buildEtcdSpec("replicas: 1", etcdBackup), "name: store", "name: source", 1))
	ns.waitForStatefulSet("source", 1, defaultTimeout)
	source.startWriting()
	ns.completeCronJob("source-backup")

	// The last pod stays Pending while its PVC names a volume that does not exist.
	ns.requireOutput(ns.runKubectlWithError("{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data-store-2}, "+
		"spec: {accessModes: [ReadWriteOnce], volumeName: absent, resources: {requests: {storage: 5Gi}}}}", "create", "-f", "-"))
	ns.installSpec(ns.buildEtcdSpec("restore: {claimName: backups, path: source}"))
	ns.waitForPodIP("store-1")
	time.Sleep(10 * time.Second)
	source.writes.waitForWrites()
	ns.completeCronJob("source-backup")
	ns.deletePVC("data-store-2")
	ns.runKubectl("delete", "pod", "store-2")

	s := newEtcdCluster(ns, "store", 3)
	ns.waitForStatefulSet("store", 3, recoveryTimeout)
	for _, member := range s.members[1:] {
		ns.requireNoError(checkContains(s.dumpKeys(member), s.dumpKeys("store-0")))
		ns.waitForLog(member, "restored revision")
	}
}

func TestEtcdMigratesFromClusterWithoutTLS(t *testing.T) {
	ns := newParallelNamespace(t)
	ns.applyFixture(plainEtcdFixture, "etcd-3.4")
	ns.runKubectl("wait", "--for=condition=Ready", "pod/old", "--timeout=5m")
	source, s := newEtcdCluster(ns, "old", 1), newEtcdCluster(ns, "store", 3)
	source.members, source.getTLS = []string{"old"}, func() *tls.Config { return nil }
	source.startWriting()
	ns.installSpec(ns.buildEtcdSpec("restore: {endpoint: 'http://old:2379'}"))
	ns.waitForLog("store-0", "the source was written to after the snapshot")
	source.writes.stop()
	ns.waitForStatefulSet("store", 3, defaultTimeout)
	for _, member := range s.members {
		ns.requireNoError(checkContains(s.dumpKeys(member), source.dumpKeys("old")))
	}
}

func TestEtcdMigratesOverTLSAndScalesManually(t *testing.T) {
	skipUnlessLong(t)
	ns := newParallelNamespace(t)
	source, s := newEtcdCluster(ns, "old", 1), newEtcdCluster(ns, "store", 1)
	s.runStep("the cluster migrates from a source whose last revision is a compacted delete", func() {
		s.installSpec(strings.Replace(s.buildEtcdSpec("replicas: 1"), "name: store", "name: old", 1))
		s.waitForStatefulSet("old", 1, defaultTimeout)
		for _, arguments := range []string{"put kept 1", "put gone 2", "del gone", "compact --physical 4"} {
			source.runEtcdctl(arguments)
		}
		s.installSpec(s.buildEtcdSpec("replicas: 1", "restore: {endpoint: 'https://old-client:2379', tls: {secretName: old-client-tls}}"))
		s.waitForStatefulSet("store", 1, defaultTimeout)
		s.requireNoError(checkContains(s.dumpKeys("store-0"), source.dumpKeys("old-0")))
		s.applySpec(s.buildEtcdSpec("replicas: 1"))
		s.waitForStatefulSet("store", 1, defaultTimeout)
	})
	s.startWriting()
	restartCounts := s.getRestartCounts("store-0")
	var memberID string
	retryEtcdctl := func(arguments string) (output string) {
		s.waitUntil(time.Minute, func() (err error) { output, err = s.runEtcdctlWithError(arguments); return err })
		return output
	}
	applyMembership := func(members string, ordinals ...int) {
		s.applySpec(s.buildEtcdSpec("membership: {members: [" + members + "]}"))
		s.members = getPodNames("store", ordinals...)
	}
	s.runStep("a learner is added and promoted with etcdctl", func() {
		_, _ = fmt.Sscanf(retryEtcdctl("member add store-1 --learner --peer-urls=https://"+s.getPodHostname("store-1", "store")+":2380"), "Member %s", &memberID)
		applyMembership("0, 1", 0, 1)
		retryEtcdctl("member promote " + memberID)
		s.checkRecovery()
	})
	s.runStep("the added member is removed with etcdctl", func() {
		s.requireNoError(checkContains(fmt.Sprintln(s.runPlan(s.buildEtcdSpec("membership: {members: [0]}"))), "still ready"))
		retryEtcdctl("member remove " + memberID)
		applyMembership("0", 0)
		s.checkRecovery()
		s.runKubectl("delete", "pvc", "data-store-1")
	})
	s.runStep("listed members add and promote themselves", func() {
		applyMembership("0, 1, 2", 0, 1, 2)
		s.checkRecovery()
		s.waitForVoters(3)
		s.requireNoError(checkContains(s.getRestartCounts("store-0"), restartCounts))
	})
}
