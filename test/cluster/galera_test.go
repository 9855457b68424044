package cluster

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/go-sql-driver/mysql"
)

const overrideScript = "/var/lib/pod-config-data/override.sh"

func TestGaleraRecoversFromOutages(t *testing.T) {
	g := startGalera(newParallelNamespace(t), 3)
	g.watchPrimaryComponents()
	clusterUUID := g.runAdminSQL(g.members[0], "SHOW STATUS LIKE 'wsrep_cluster_state_uuid'")
	g.runStep("all members are killed simultaneously", func() {
		g.killPods(g.members...)
		g.checkRecovery()
	})
	g.runStep("all members stop gracefully and simultaneously", func() {
		g.deletePods(g.members)
		g.checkRecovery()
	})
	g.runStep("the members stop sequentially, and the last one bootstraps", func() {
		unblockPod := g.blockPodRecreation(g.members...)
		for i := range g.members {
			g.writes.waitForWrites()
			g.deletePods(g.members[i : i+1])
		}
		unblockPod()
		g.checkRecovery()
		g.waitForLog("db-galera-2", "going to bootstrap")
	})
	g.runStep("two members are killed, and the third loses quorum", func() {
		g.killPods(g.members[:2]...)
		g.checkRecovery()
	})
	g.requireNoError(checkContains(g.runAdminSQL(g.members[0], "SHOW STATUS LIKE 'wsrep_cluster_state_uuid'"), clusterUUID))
}

func TestGaleraWaitsForMembersThatMayHaveNewerData(t *testing.T) {
	g := startGalera(newParallelNamespace(t), 3)
	g.watchPrimaryComponents()
	g.runStep("member 0 loses its PVC in an outage, and is killed during its state transfer", func() {
		unblockPod := g.blockPodRecreation("db-galera-0")
		g.deletePVC("mysql-db-db-galera-0")
		// Galera acknowledges a write once one member has persisted it. The other members must keep running
		// briefly to persist it too.
		g.killPods("db-galera-0")
		g.writes.waitForWrites()
		g.killPods(g.members[1:]...)
		unblockPod()
		g.runScriptDuringStateTransfer("db-galera-0", "true")
		g.killPods("db-galera-0")
		g.waitForLog("db-galera-0", "this member is: partial")
		g.checkRecovery()
	})

	var unblockPod func()
	g.runStep("no member bootstraps while a member of the last view is down, even after a kill during the election", func() {
		unblockPod = g.blockPodRecreation("db-galera-2")
		// The other members apply db-galera-2's last writes, and are killed before they evict it.
		g.suspendPods("db-galera-2")
		time.Sleep(500 * time.Millisecond)
		g.killPods(g.members...)
		g.waitForLog("db-galera-0", "no answer from db-galera-2")
		g.killPods("db-galera-0")
		g.waitForLog("db-galera-0", "no answer from db-galera-2")
		time.Sleep(10 * time.Second)
		for _, member := range g.members[:2] {
			if logs := g.runKubectl("logs", member); strings.Contains(logs, "going to") {
				g.Errorf("member %s bootstrapped or joined, expected it to wait:\n%s", member, logs)
			}
		}
	})
	g.runStep("the override script bootstraps the member with the highest seqno", func() {
		// The override script fails on the member with the lower seqno.
		if _, err := g.runKubectlWithError("", "exec", "db-galera-0", "--", overrideScript); err != nil {
			g.requireNoError(checkContains(err.Error(), "db-galera-1 is to start"))
			g.runKubectl("exec", "db-galera-1", "--", overrideScript)
		}
		g.writes.waitForWrites()
		g.writes.checkMemberEntries(g.members[:2]...)
		g.runKubectl("exec", "db-galera-0", "--", "test", "!", "-e", "/var/lib/pod-config-data/override")
		unblockPod()
		g.checkRecovery()
	})
}

func TestGaleraPreservesWritesExcludedByForcedBootstrap(t *testing.T) {
	skipUnlessLong(t)
	g := startGalera(newParallelNamespace(t), 2)
	unblockPod, unblockNewest := g.blockPodRecreation("db-galera-0"), g.blockPodRecreation("db-galera-1")
	g.deletePods(g.members[:1])
	g.writes.waitForWrites()
	g.deletePods(g.members[1:])
	unblockPod()
	g.waitForLog("db-galera-0", "no answer from db-galera-1")
	g.runKubectl("exec", "db-galera-0", "--", overrideScript)
	for range 10 { // Advance the cluster's seqno beyond that of the stopped member.
		g.writes.waitForWrites()
	}
	unblockNewest()
	g.waitForLog("db-galera-1", "writes that an override left out")
}

func TestGaleraAbortsJoinWhenClusterIsUnreachable(t *testing.T) {
	skipUnlessLong(t)
	g := startGalera(newParallelNamespace(t), 3)
	g.watchPrimaryComponents()
	g.deletePVC("mysql-db-db-galera-0")
	g.killPods("db-galera-0")
	// SIGSTOP blocks the joiner's state transfer, as a power failure of the donor would.
	g.runScriptDuringStateTransfer("db-galera-0", `pkill -STOP --session "$(pgrep -xo mariadbd)"`)
	g.killPods(g.members[1:]...)
	g.waitForLog("db-galera-1", "db-galera-0 is receiving")
	g.waitForLog("db-galera-0", "the cluster that this member was joining is gone")
	g.checkRecovery()
}

func TestGaleraWaitsWhenVolumeIsUnreadable(t *testing.T) {
	skipUnlessLong(t)
	ns := newParallelNamespace(t)
	ns.runScriptOnPVC("mysql-db-db-galera-1", "busybox", 999, "echo precious >/claim/ibdata1")
	ns.installSpec(ns.buildGaleraSpec(2))
	ns.waitForLog("db-galera-0", "the position of db-galera-1 is unknown")
	restartCounts := ns.getRestartCounts(getPodNames("db-galera", 0, 1)...)
	ns.requireNoError(checkContains(ns.runKubectl("exec", "db-galera-1", "--", "sh", "-c", "cd /var/lib/mysql; cat ibdata1; rm ibdata1"), "precious"))
	ns.waitForStatefulSet("db-galera", 2, defaultTimeout)
	ns.requireNoError(checkContains(ns.getRestartCounts(getPodNames("db-galera", 0, 1)...), restartCounts))
}

func TestGaleraReportsInvalidOption(t *testing.T) {
	ns := newParallelNamespace(t)
	ns.installSpec(ns.buildGaleraSpec(1, "config: max_conections = 1"))
	ns.waitForLog("db-galera-0", "unknown variable 'max_conections=1'")
	ns.waitForLog("db-galera-0", "correct the spec's config")
}

func TestGaleraAppliesSpecChangesWhileRunning(t *testing.T) {
	skipUnlessLong(t)
	g := startGalera(newParallelNamespace(t), 3)
	const password = `it's "$HOME" #1 \n\`
	changedLines := []string{`config: "max_connections = 321\nsecure_file_priv = /import"`,
		"extraMounts: [{volumes: [{name: import, emptyDir: {}}], mounts: [{name: import, mountPath: /import}]}]",
		"databases: [{name: app}, {name: new_db, user: Odd_one, password: {secretName: odd}}]"}
	newLoginCheck := func(password string) func() error {
		return func() error {
			return g.openConnection("db-galera-0", "Odd_one", password, func(c *mysql.Config) { c.DBName = "new_db" }).PingContext(g.Context())
		}
	}
	g.runStep("new configuration and a new database roll out", func() {
		g.runKubectl("create", "secret", "generic", "odd", "--from-literal=password="+password)
		g.applySpec(g.buildGaleraSpec(3, changedLines...))
		g.waitForStatefulSet("db-galera", 3, defaultTimeout)
		g.checkRecovery()
		g.requireNoError(checkContains(g.runAdminSQL("db-galera-0", "SELECT @@max_connections"), "321"))
		g.requireNoError(newLoginCheck(password)())
		g.requireNoError(checkContains(fmt.Sprint(g.openConnection("db-galera-0", "Odd_one", password, func(c *mysql.Config) { c.TLS = nil }).PingContext(g.Context())), "Error"))
	})
	restartCounts := g.getRestartCounts(g.members...)
	g.runStep("changed passwords and a renewed certificate take effect", func() {
		g.runKubectl("patch", "secret", "odd", "-p", `{"stringData": {"password": "second"}}`)
		g.runKubectl("patch", "secret", "db-root", "-p", `{"stringData": {"DbRootPassword": "third"}}`)
		g.addCredentials(g.buildGaleraSpec(3, append(changedLines, "service: {hosts: [renewed.example.com]}")...))
		g.waitUntil(defaultTimeout, newLoginCheck("second"))
		g.waitUntil(defaultTimeout, func() error {
			_, err := g.runKubectlWithError("", "exec", "db-galera-1", "--", "mariadb", "-uroot", "-pthird", "-e", "")
			return err
		})
		for _, member := range g.members {
			renewedConnection := g.openConnection(member, "Odd_one", "second", func(c *mysql.Config) { c.TLS.ServerName = "renewed.example.com" })
			g.waitUntil(defaultTimeout, func() error { return renewedConnection.PingContext(g.Context()) })
		}
	})
	g.runStep("the cluster scales to five members and back to three", func() {
		g.applySpec(g.buildGaleraSpec(5, changedLines...))
		g.waitForStatefulSet("db-galera", 5, defaultTimeout)
		g.writes.checkMemberEntries(getPodNames("db-galera", 3, 4)...)
		g.applySpec(g.buildGaleraSpec(3, append(changedLines, "writer: db-galera-1")...))
		g.checkRecovery()
		g.requireNoError(checkContains(g.runAdminSQL("db-galera-0", "SHOW STATUS LIKE 'wsrep_cluster_size'"), "\t3"))
		if endpointPods := g.runKubectl("get", "endpointslices", "-l", "kubernetes.io/service-name=db", "-o", "jsonpath={..targetRef.name}"); endpointPods != "db-galera-1" {
			g.Errorf("the client Service has the endpoints %q, expected db-galera-1", endpointPods)
		}
	})
	g.requireNoError(checkContains(g.getRestartCounts(g.members...), restartCounts))
}

func TestGaleraAdoptsVolumeWithDataInRootDirectory(t *testing.T) {
	g := newGaleraCluster(newParallelNamespace(t), "db", 2)
	// Create a data directory like the upstream operator's: its files have another UID, and root has a
	// password.
	g.runScriptOnPVC("mysql-db-db-galera-1", "mariadb", 42434, `
		mariadb-install-db --no-defaults --datadir=/claim --auth-root-authentication-method=normal >/dev/null
		printf '%s;\n' 'CREATE DATABASE old' 'CREATE TABLE old.t (word TEXT)' "INSERT INTO old.t VALUES ('kept')" \
			"ALTER USER root@localhost IDENTIFIED BY 'unknown'" >/tmp/init.sql
		mariadbd --no-defaults --datadir=/claim --socket=/tmp/s --skip-networking --init-file=/tmp/init.sql &
		until mariadb-admin --no-defaults --socket=/tmp/s -uroot -punknown shutdown; do sleep 1; done; wait`)
	g.installSpec(g.buildGaleraSpec(2))
	g.waitForStatefulSet("db-galera", 2, defaultTimeout)
	for _, member := range getPodNames("db-galera", 0, 1) {
		g.requireNoError(checkContains(g.runAdminSQL(member, "SELECT word FROM old.t"), "kept"))
	}
}
