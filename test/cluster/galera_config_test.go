package cluster

import (
	"fmt"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/go-sql-driver/mysql"

	"github.com/setwright/setwright/workload"
)

func TestGaleraRejectsOrReplicatesNonInnoDBTables(t *testing.T) {
	g := startGalera(newParallelNamespace(t), 2)
	for _, engine := range []string{"MyISAM", "Aria", "MEMORY", "CSV"} {
		_, err := g.openAppDatabase("db-galera-0").ExecContext(g.Context(), "CREATE TABLE rejected (n INT NOT NULL) ENGINE="+engine)
		g.requireNoError(checkContains(fmt.Sprint(err), "Error 1290"))
	}
	g.runStep("writes to an existing MyISAM or Aria table are replicated", func() {
		for _, engine := range []string{"MyISAM", "Aria"} {
			for _, member := range g.members {
				g.runAdminSQL(member, "SET wsrep_on = OFF, enforce_storage_engine = NULL; CREATE TABLE app.old_"+engine+" (n INT PRIMARY KEY) ENGINE="+engine)
			}
			_, err := g.openAppDatabase("db-galera-0").ExecContext(g.Context(), "INSERT INTO old_"+engine+" VALUES (42)")
			g.requireNoError(err)
			g.requireNoError(checkContains(g.runAdminSQL("db-galera-1", "SELECT n FROM app.old_"+engine), "42"))
		}
	})
	g.runStep("an existing MyISAM table can be converted to InnoDB", func() {
		_, err := g.openAppDatabase("db-galera-0").ExecContext(g.Context(), "ALTER TABLE old_MyISAM ENGINE=InnoDB")
		g.requireNoError(err)
		g.requireNoError(checkContains(g.runAdminSQL("db-galera-1", "SHOW CREATE TABLE app.old_MyISAM"), "ENGINE=InnoDB"))
	})
}

func TestGaleraStaysReadyAtItsConnectionLimit(t *testing.T) {
	g := startGalera(newParallelNamespace(t), 1, "config: max_connections = 10",
		"probes: {liveness: {periodSeconds: 1, failureThreshold: 2}, readiness: {periodSeconds: 1, failureThreshold: 1}}")
	restartCounts, deadline := g.getRestartCounts(g.members...), time.Now().Add(20*time.Second)
	var clients sync.WaitGroup
	defer clients.Wait()
	for range 20 {
		db := g.openAppDatabase("db-galera-0")
		clients.Go(func() {
			for ; time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
				_, _ = db.ExecContext(g.Context(), "SELECT SLEEP(5)")
			}
		})
	}
	// An administrator's session occupies the connection that is reserved for the SUPER privilege.
	clients.Go(func() {
		for time.Now().Before(deadline) {
			_, _ = g.runKubectlWithError("", "exec", "db-galera-0", "--", "mariadb", "-e", "SELECT SLEEP(5)")
		}
	})
	for ; time.Now().Before(deadline); time.Sleep(200 * time.Millisecond) {
		if !workload.IsPodReady(g.getPod("db-galera-0")) {
			t.Fatal("pod db-galera-0 is not ready at max_connections, expected it to stay ready")
		}
	}
	g.requireNoError(checkContains(g.getRestartCounts(g.members...), restartCounts))
}

func TestGaleraRunsWithCommonConfigOptions(t *testing.T) {
	skipUnlessLong(t)
	ns := newParallelNamespace(t)
	ns.runScriptOnPVC("backups", "busybox", 999, "true")
	config := fmt.Sprintf("config: %q", strings.Join([]string{
		"default_time_zone = Europe/Berlin", "sql_mode = ANSI_QUOTES,NO_BACKSLASH_ESCAPES,ONLY_FULL_GROUP_BY,TRADITIONAL", "autocommit = 0",
		"lower_case_table_names = 1", "plugin_load_add = simple_password_check", "wsrep_sync_wait = 15", "log_bin", "log_slave_updates",
		"character_set_server = latin1", "sql_safe_updates = 1", "old_passwords = 1", "enforce_storage_engine =",
		"[mysql]", "table", "verbose", "[client]", "default-character-set = utf8mb4",
	}, "\n"))
	const backupLine = "backup: {claimName: backups, schedule: '@yearly'}"
	g := newGaleraCluster(ns, "db", 2)
	checkServers := func() {
		g.waitForStatefulSet("db-galera", 2, recoveryTimeout)
		for _, member := range g.members {
			var zone, convertedTime string
			g.requireNoError(g.openAppDatabase(member).QueryRowContext(g.Context(), "SELECT @@time_zone, CONVERT_TZ('2027-01-01 12:00', 'UTC', 'Asia/Tokyo')").Scan(&zone, &convertedTime))
			g.requireNoError(checkContains(zone+" "+convertedTime, "Europe/Berlin 2027-01-01 21:00"))
		}
	}
	g.installSpec(g.buildGaleraSpec(2, config, backupLine, appDatabase))
	checkServers()
	g.runAdminSQL("db-galera-0", "CREATE TEMPORARY TABLE app.scratch (n INT) ENGINE=MEMORY")
	g.completeCronJob("db-backup")
	g.killPods(g.members...)
	checkServers()
	g.deleteWorkload(g.buildGaleraSpec(2, backupLine), g.getPVCNames(g.members...)...)
	g.applySpec(g.buildGaleraSpec(2, config, appDatabase, "restore: {claimName: backups}"))
	checkServers()
}

func TestGaleraScriptsParsePasswordIdentically(t *testing.T) {
	ns := newParallelNamespace(t)
	const password = " it's \"$HOME\" #1 \\n\n"
	ns.runScriptOnPVC("backups", "busybox", 999, "true")
	ns.runKubectl("create", "secret", "generic", "db-backup", "--from-literal=password="+password)
	spec := ns.buildGaleraSpec(1, "backup: {claimName: backups, schedule: '@yearly'}")
	ns.addCredentials(spec)
	ns.applySpec(spec)
	ns.waitForStatefulSet("db-galera", 1, defaultTimeout)
	ns.requireNoError(newGaleraCluster(ns, "db", 1).openConnection("db-galera-0", "setwright_backup", password, func(*mysql.Config) {}).PingContext(ns.Context()))
	ns.completeCronJob("db-backup")
}

func TestGaleraServesAfterItsCredentialsAreOverwritten(t *testing.T) {
	skipUnlessLong(t)
	g := startGalera(newParallelNamespace(t), 3)
	g.overwriteCredentials(g.buildGaleraSpec(3, appDatabase))
	for _, member := range g.members {
		g.waitUntil(recoveryTimeout, func() error { _, err := g.readEntries(member); return err })
	}
	g.writes.stop() // The writer's connections use the old password.
	g.killPods("db-galera-1")
	g.waitForStatefulSet("db-galera", 3, recoveryTimeout)
	g.writes.checkMemberEntries(g.members...)
}
