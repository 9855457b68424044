package cluster

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestGaleraWithLongNameWaitsForUpToDateMember(t *testing.T) {
	const name = "openstack-cell1-database-prod"
	g := newGaleraCluster(newParallelNamespace(t), name, 3)
	buildSpec := func(replicas int) string {
		return strings.Replace(g.buildGaleraSpec(replicas, appDatabase), "name: db\n", "name: "+name+"\n", 1)
	}
	g.installSpec(buildSpec(3))
	g.startWriting()
	startPods := g.blockPodRecreation(g.members[0])
	g.deletePods(g.members[:1])
	g.writes.waitForWrites()
	g.applySpec(buildSpec(0))
	startPods()
	g.waitForStatefulSet(g.statefulSet, 0, defaultTimeout)
	g.applySpec(buildSpec(1))
	g.checkMembersWait("no answer from "+g.members[1], g.members[0])
	g.applySpec(buildSpec(3))
	g.checkRecovery()
}

func TestGaleraCopyInAnotherNamespaceIsIsolated(t *testing.T) {
	skipUnlessLong(t)
	g := startGalera(newParallelNamespace(t), 2)
	duplicate := newGaleraCluster(g.copyNamespace(g.buildGaleraSpec(2, appDatabase)), "db", 2)
	duplicate.waitForStatefulSet("db-galera", 2, defaultTimeout)
	duplicate.runAdminSQL("db-galera-1", "CREATE DATABASE in_the_copy")
	if databases := g.runAdminSQL("db-galera-0", "SELECT schema_name FROM information_schema.schemata"); strings.Contains(databases, "in_the_copy") {
		t.Errorf("the original cluster has the databases %q, expected no database in_the_copy", databases)
	}
	const clusterNameQuery = "SELECT @@wsrep_cluster_name"
	if name := g.runAdminSQL("db-galera-0", clusterNameQuery); name == duplicate.runAdminSQL("db-galera-0", clusterNameQuery) {
		t.Errorf("both clusters have wsrep_cluster_name %s, expected different names so that a reused pod IP cannot merge them", name)
	}
	g.checkRecovery()
}

func TestGaleraResumesWithTheLastPrimaryView(t *testing.T) {
	skipUnlessLong(t)
	g := startGalera(newParallelNamespace(t), 3)
	g.watchPrimaryComponents()
	startPods := g.stopMembers("db-galera-2")
	g.waitForClusterSize("db-galera-0", 2)
	checkResumed := func() {
		g.writes.waitForWrites()
		g.writes.checkMemberEntries(g.members[:2]...)
	}
	g.runStep("the two remaining members are partitioned for 25 s", func() {
		restoreNetwork := g.partitionPods("db-galera-0", "db-galera-1")
		time.Sleep(25 * time.Second)
		restoreNetwork()
		checkResumed()
	})
	g.runStep("the two remaining members are killed", func() {
		g.killPods(g.members[:2]...)
		checkResumed()
	})
	startPods()
	g.checkRecovery()
}

func TestGaleraRetriesAStalledJoin(t *testing.T) {
	skipUnlessLong(t)
	t.Parallel()
	for _, transfer := range []string{"incremental", "full"} {
		t.Run(transfer, func(t *testing.T) {
			g := startGalera(newParallelNamespace(t), 3)
			startPods := g.stopMembers("db-galera-2")
			g.writes.waitForWriteCount(100, time.Minute)
			if transfer == "full" {
				g.replacePVC("mysql-db-db-galera-2")
			}
			startPods()
			g.followLogUntil("db-galera-2", "Requesting state transfer: success")
			restoreNetwork := g.isolatePod("db-galera-2")
			time.Sleep(15 * time.Second)
			restoreNetwork()
			g.checkRecovery()
		})
	}
}

func TestGaleraDoesNotInterruptSlowStateTransfer(t *testing.T) {
	skipUnlessLong(t)
	g := startGalera(newParallelNamespace(t), 2)
	startPods := g.blockPodRecreation("db-galera-1")
	g.deletePods(g.members[1:])
	g.replacePVC("mysql-db-db-galera-1")
	startPods()
	// A rate limit makes the state transfer take minutes.
	restoreNetwork := g.dropPackets("-d " + g.waitForPodIP("db-galera-1") + " -p tcp --dport 4444 -m hashlimit --hashlimit-above 100kb/s --hashlimit-name " + g.namespace)
	g.followLogUntil("db-galera-1", "Requesting state transfer: success")
	time.Sleep(90 * time.Second)
	g.runKubectl("exec", "db-galera-1", "--", "test", "-d", "/var/lib/mysql/.sst")
	restoreNetwork()
	g.checkRecovery()
	if logs := g.runKubectl("logs", "db-galera-1"); strings.Count(logs, "going to join") != 1 {
		t.Errorf("db-galera-1 logged %d join attempts, expected 1:\n%s", strings.Count(logs, "going to join"), logs)
	}
}

func TestGaleraRecoversFromFullVolumes(t *testing.T) {
	skipUnlessLong(t)
	g := startGalera(newParallelNamespace(t), 3, limitedStorage)
	g.watchPrimaryComponents()
	for round, members := range [][]string{g.members, g.members[1:], g.members[:1]} {
		g.runStep(fmt.Sprint(members, " are full"), func() {
			freeSpace := g.fillVolumes(g.getPVCNames(members...)...)
			// This statement makes all members extend their tablespaces simultaneously.
			_, err := g.runKubectlWithError("", "exec", "db-galera-0", "--", "timeout", "10", "mariadb", "app", "-e",
				fmt.Sprintf("INSERT INTO entries (n) SELECT %d - CAST(seq AS SIGNED) FROM seq_1_to_20000", -20000*round))
			if err == nil {
				g.writes.addAcknowledgedWrite(-20000*round-1, "db-galera-0")
			}
			for _, member := range members {
				g.waitUntil(time.Minute, func() error {
					log := g.getLog(member, "")
					return checkContains(log[max(0, len(log)-200):], "is full")
				})
			}
			freeSpace()
			g.checkRecovery()
		})
	}
}

func TestGaleraRestartsSuspendedServer(t *testing.T) {
	skipUnlessLong(t)
	g := startGalera(newParallelNamespace(t), 3)
	for name, freeze := range map[string]func(){
		"the server":    func() { g.runKubectl("exec", "db-galera-1", "--", "pkill", "-STOP", "-x", "mariadbd") },
		"the container": func() { g.suspendPods("db-galera-1") },
	} {
		g.runStep(name+" is frozen", func() {
			freeze()
			start := time.Now()
			g.waitForClusterSize("db-galera-0", 2)
			g.waitUntil(90*time.Second-time.Since(start), func() error { _, err := g.readEntries("db-galera-1"); return err })
			g.checkRecovery()
		})
	}
}
