package workload

import (
	"github.com/setwright/setwright/embedded"
	"github.com/setwright/setwright/internal/scripts"
)

// GetMemberScripts returns POSIX shell libraries for servers, by file name:
// logging.sh, volume-state.sh (state files on the data volume) and
// backup-find.sh (the backup that [Builder.MountBackup] selects).
func GetMemberScripts() map[string]string { return embedded.ReadFiles(scripts.Files, "member", nil) }

// GetBackupJobScripts returns the files of [GetMemberScripts] and backup-write.sh,
// which writes and prunes backups in a [Builder.BackupCronJob].
func GetBackupJobScripts() map[string]string {
	return embedded.ReadFiles(scripts.Files, "backup-job", GetMemberScripts())
}
