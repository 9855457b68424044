package cluster

import (
	"fmt"
	"strings"
	"testing"
)

func TestGaleraBackupAndRestore(t *testing.T) {
	ns := newParallelNamespace(t)
	ns.runScriptOnPVC("backups", "busybox", 999, "true")
	const backupLine = "backup: {claimName: backups, keep: 2, schedule: '@yearly'}"
	const stateQueries = `CHECKSUM TABLE app.entries, app.odd, app.legacy; SELECT HEX(b) FROM app.odd; SELECT COUNT(*) FROM app.latest; SELECT app.twice(2);
		SELECT n FROM app.versioned FOR SYSTEM_TIME ALL ORDER BY n;
		SHOW GRANTS FOR by_hand; SELECT trigger_name FROM information_schema.triggers WHERE trigger_schema = 'app'`
	g := startGalera(ns, 1, backupLine)
	g.runAdminSQL("db-galera-0", `CREATE TABLE app.odd (id SERIAL, b BLOB); INSERT INTO app.odd (b) VALUES (X'00ff275c0a');
		CREATE VIEW app.latest AS SELECT * FROM app.entries; CREATE FUNCTION app.twice(n INT) RETURNS INT DETERMINISTIC RETURN 2 * n;
		CREATE TABLE app.versioned (n INT PRIMARY KEY) WITH SYSTEM VERSIONING; INSERT INTO app.versioned VALUES (1); UPDATE app.versioned SET n = 2;
		CREATE TRIGGER app.same BEFORE INSERT ON app.odd FOR EACH ROW SET NEW.b = NEW.b; CREATE USER by_hand IDENTIFIED BY 'x';
		SET enforce_storage_engine = NULL, wsrep_on = OFF; CREATE TABLE app.legacy ENGINE=MyISAM SELECT 1 AS n`)
	var expectedState string
	g.runStep("a single member recovers after SIGKILL", func() {
		g.killPods("db-galera-0")
		g.checkRecovery()
	})
	g.runStep("backups are created and retained", func() {
		checkBackupRetention(ns, "db-backup", "db", 999, g.writes, func() {
			expectedState = g.runAdminSQL("db-galera-0", stateQueries)
			g.runKubectl("delete", "service", "db")
		})
		g.applySpec(g.buildGaleraSpec(1, backupLine))
		g.deleteWorkload(g.buildGaleraSpec(1, backupLine), "mysql-db-db-galera-0")
	})
	g.runStep("a truncated backup is rejected, and no empty database is initialized", func() {
		g.applySpec(g.buildGaleraSpec(1, "restore: {claimName: backups, path: cut}"))
		g.waitForLog("db-galera-0", "truncated or damaged")
		if logs := g.runKubectl("logs", "db-galera-0"); strings.Contains(logs, "creating the database") {
			g.Errorf("db-galera-0 created a database, expected it to reject the damaged backup and wait:\n%s", logs)
		}
		g.deleteWorkload(g.buildGaleraSpec(1), "mysql-db-db-galera-0")
	})
	g.runStep("the latest backup is restored, and a restart does not restore it again", func() {
		g.members = getPodNames("db-galera", 0, 1)
		g.applySpec(g.buildGaleraSpec(2, "restore: {claimName: backups}"))
		g.waitForStatefulSet("db-galera", 2, defaultTimeout)
		g.writes.checkMemberEntries(g.members...)
		g.requireNoError(checkContains(g.runAdminSQL("db-galera-1", stateQueries), expectedState))
		g.runAdminSQL("db-galera-1", "CREATE DATABASE afterwards")
		g.killPods(g.members...)
		g.waitForStatefulSet("db-galera", 2, recoveryTimeout)
		g.runAdminSQL("db-galera-0", "USE afterwards")
	})
}

func TestGaleraUpgradesToNewReleaseSeries(t *testing.T) {
	skipUnlessLong(t)
	ns := newParallelNamespace(t)
	ns.runScriptOnPVC("backups", "busybox", 999, "true")
	const backupLine, databaseLine = "backup: {claimName: backups, schedule: '@yearly'}", "databases: [{name: app}]"
	g := startGalera(ns, 2, backupLine)
	buildUpgradedSpec := func(replicas int, lines ...string) string {
		return strings.NewReplacer(mariadbVersion, "11.8.9", getImage("mariadb"), getImage("mariadb-11.8")).Replace(g.buildGaleraSpec(replicas, append(lines, databaseLine)...))
	}
	g.completeCronJob("db-backup")
	g.runStep("the plan refuses a rolling update, and allows the upgrade after scaling to zero", func() {
		g.requireNoError(checkContains(fmt.Sprintln(g.runPlan(buildUpgradedSpec(2, backupLine))), "make a full stop"))
		g.applySpec(g.buildGaleraSpec(0, backupLine, databaseLine))
		g.waitForStatefulSet("db-galera", 0, defaultTimeout)
		g.requireNoError(checkContains(fmt.Sprintln(g.runPlan(buildUpgradedSpec(2, backupLine))), "update StatefulSet"))
		g.applySpec(buildUpgradedSpec(2, backupLine))
		g.checkRecovery()
		for _, member := range g.members {
			g.requireNoError(checkContains(g.runAdminSQL(member, "SELECT VERSION()"), "11.8."))
			g.waitForLog(member, "bringing the system tables up to 11.8")
		}
	})
	g.runStep("the upgraded cluster recovers from an outage, and completes a full state transfer", func() {
		g.killPods(g.members...)
		g.checkRecovery()
		g.deletePVC("mysql-db-db-galera-0")
		g.deletePods(g.members[:1])
		g.checkRecovery()
		g.runAdminSQL(g.members[0], `CREATE TABLE app.precise (n INT, born BIGINT UNSIGNED AS ROW START, gone BIGINT UNSIGNED AS ROW END,
			PERIOD FOR SYSTEM_TIME(born, gone)) WITH SYSTEM VERSIONING`)
		g.requireNoError(checkContains(g.completeCronJob("db-backup"), "by transaction: precise"))
	})
	g.runStep("a backup of the old series is restored into the new series", func() {
		g.writes.stop()
		g.deleteWorkload(buildUpgradedSpec(2, backupLine), getPodNames("mysql-db-db-galera", 0, 1)...)
		oldestBackup := strings.Fields(g.runScriptOnPVC("backups", "busybox", 999, "ls /claim/db"))[0]
		g.applySpec(buildUpgradedSpec(1, "restore: {claimName: backups, path: db/"+oldestBackup+"}"))
		g.waitForStatefulSet("db-galera", 1, defaultTimeout)
		if rows, err := g.readEntries("db-galera-0"); len(rows) < 10 {
			g.Errorf("restored %d rows, expected at least 10; read error: %v", len(rows), err)
		}
	})
}
