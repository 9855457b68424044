package cluster

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/setwright/setwright/internal/testutil"
)

// releasedRevision is the commit of the latest release.
const releasedRevision = "2a0d82f"

var buildReleasedCommand = sync.OnceValue(func() string { return buildBinaryAtRevision(releasedRevision) })

// buildBinaryAtRevision builds the setwright binary of the git commit revision, and returns its path.
func buildBinaryAtRevision(revision string) string {
	directory := testutil.Must(os.MkdirTemp(buildDirectory, revision))
	testutil.Must(runCommand(testutil.Must(runCommand("", "git", "-C", testutil.GetRepoPath(), "archive", revision)), "tar", "-x", "-C", directory))
	testutil.Must(runCommand("", "go", "build", "-C", directory, "-buildvcs=false", "./cmd/setwright"))
	return filepath.Join(directory, "setwright")
}

// upgradeToCurrentRelease checks that a plan allows the update of spec to the current code's
// objects, and applies them.
func (c *replicatedCluster) upgradeToCurrentRelease(spec string) {
	c.Helper()
	c.command = command
	steps, _ := c.runPlan(spec) // Ignore the error: the command exits with status 1 if the plan has changes.
	c.requireNoError(checkContains(steps, "update StatefulSet "+c.namespace+"/"+c.statefulSet+" (restarts pods)"))
	c.addCredentials(spec)
	c.applySpec(spec)
}

func newReleasedNamespace(t *testing.T) *testNamespace {
	ns := newParallelNamespace(t)
	ns.command = buildReleasedCommand()
	return ns
}

func TestEtcdUpgradesFromPreviousRelease(t *testing.T) {
	s := startEtcd(newReleasedNamespace(t))
	s.upgradeToCurrentRelease(s.buildEtcdSpec())
	s.checkRecovery()
	s.destroyVolumes("store-0")
	s.checkRecovery()
}

func TestGaleraUpgradesFromPreviousRelease(t *testing.T) {
	skipUnlessLong(t)
	g := startGalera(newReleasedNamespace(t), 3)
	g.watchPrimaryComponents()
	g.runAdminSQL("db-galera-0", "CREATE TABLE app.legacy (n INT PRIMARY KEY) ENGINE=MyISAM")
	g.upgradeToCurrentRelease(g.buildGaleraSpec(3, appDatabase))
	g.waitForStatefulSet("db-galera", 3, defaultTimeout)
	g.checkRecovery()
	g.runAdminSQL("db-galera-0", "INSERT INTO app.legacy VALUES (HOUR(CONVERT_TZ('2027-01-01 12:00', 'UTC', 'Asia/Tokyo')))")
	g.requireNoError(checkContains(g.runAdminSQL("db-galera-2", "SELECT n FROM app.legacy"), "21"))
	g.waitForLog("db-galera-1", "app.legacy")
}

// Members of both releases participate in one election, and a pod that is recreated from the
// old template mounts the new scripts.
func TestGaleraRecoversInTheMiddleOfARollFromTheRelease(t *testing.T) {
	skipUnlessLong(t)
	g := startGalera(newReleasedNamespace(t), 3)
	g.watchPrimaryComponents()
	setPartition := func(ordinal int) {
		g.runKubectl("patch", "statefulset", "db-galera", "-p", fmt.Sprintf(`{"spec": {"updateStrategy": {"rollingUpdate": {"partition": %d}}}}`, ordinal))
	}
	setPartition(2)
	g.waitForStatefulSet("db-galera", 3, defaultTimeout)
	g.upgradeToCurrentRelease(g.buildGaleraSpec(3, appDatabase))
	g.runKubectl("rollout", "status", "statefulset/db-galera", "--timeout=5m")
	signalContainers(syscall.SIGKILL, g.getContainerIDs("db-galera-0"))
	g.killPods(g.members[1:]...)
	g.waitUntil(defaultTimeout, g.checkEachMemberAcceptsWrites)
	g.writes.checkMemberEntries(g.members...)
	setPartition(0)
	g.waitForStatefulSet("db-galera", 3, defaultTimeout)
	g.checkRecovery()
}

// TestRecoveryTimes logs recovery times and sets no limit on them. Run it without other tests.
func TestRecoveryTimes(t *testing.T) {
	skipUnlessLong(t)
	starters := map[string]func(*testNamespace) *replicatedCluster{
		"etcd":   func(ns *testNamespace) *replicatedCluster { return &startEtcd(ns).replicatedCluster },
		"galera": func(ns *testNamespace) *replicatedCluster { return &startGalera(ns, 3).replicatedCluster },
	}
	for kind, startCluster := range starters {
		for release, path := range map[string]string{releasedRevision: buildReleasedCommand(), "current": command} {
			t.Run(kind+"/"+release, func(t *testing.T) {
				ns, startTime := newNamespace(t), time.Now()
				ns.command = path
				c := startCluster(ns)
				t.Logf("from installation until all pods are ready: %.1f s", time.Since(startTime).Seconds())
				c.logRecoveryTimes()
			})
		}
	}
}

// logRecoveryTimes kills all pods five times, and logs the recovery times. Each measurement
// starts when the old pods are deleted, because the duration of the deletion depends on the
// kubelet.
func (c *replicatedCluster) logRecoveryTimes() {
	var firstWrite, allReady []time.Duration
	for range 5 {
		c.killPods(c.members...)
		start := time.Now()
		c.writes.waitForWriteCount(1, recoveryTimeout)
		firstWrite = append(firstWrite, time.Since(start).Round(100*time.Millisecond))
		c.waitForStatefulSet(c.statefulSet, len(c.members), recoveryTimeout)
		allReady = append(allReady, time.Since(start).Round(100*time.Millisecond))
		c.checkRecovery()
	}
	c.Logf("first write: %v; all ready: %v", slices.Sorted(slices.Values(firstWrite)), slices.Sorted(slices.Values(allReady)))
}
