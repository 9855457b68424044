package cluster

import (
	"strings"
)

// checkBackupRetention runs cronJob three times and checks that two backups are retained, and
// that a run that fails after breakBackup deletes neither. It also writes a truncated backup
// to the file "cut" on the PVC.
func checkBackupRetention(ns *testNamespace, cronJob, directory string, userID int, writes *writer, breakBackup func()) {
	ns.Helper()
	for round := range 3 {
		if writes.waitForWrites(); round == 2 {
			writes.stop()
		}
		ns.completeCronJob(cronJob)
	}
	expectedFiles := ns.runScriptOnPVC("backups", "busybox", userID, "cd /claim; ls "+directory+"; for f in "+directory+"/*; do head -c $(($(wc -c <$f) - 4096)) $f >cut; done")
	breakBackup()
	if _, succeeded := ns.runCronJob(cronJob); succeeded {
		ns.Error("the backup Job succeeded without a reachable server, expected it to fail")
	}
	ns.runKubectl("delete", "jobs", "--all")
	if actualFiles := ns.runScriptOnPVC("backups", "busybox", userID, "ls /claim/"+directory); actualFiles != expectedFiles || len(strings.Fields(expectedFiles)) != 2 {
		ns.Errorf("backup files were %q before the failed Job and are %q after it, expected the same two files", expectedFiles, actualFiles)
	}
}
