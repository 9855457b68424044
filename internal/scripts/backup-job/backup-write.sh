# Naming and retention of new backups. Requires backup-find.sh. BACKUP_DIR is the
# workload's directory on the PVC, and BACKUP_KEEP the number of backups to retain.
# shellcheck shell=sh

# start_backup prints the path to write to. Its name never matches a backup's.
start_backup() {
  mkdir -p "$BACKUP_DIR" || return
  # Deletes the files of failed runs; a manually started run may still be writing.
  find "$BACKUP_DIR" -maxdepth 1 -name '.partial-*' -mmin +10 -exec rm -f {} +
  echo "$BACKUP_DIR/.partial-$(uname -n)"
}

# finish_backup FILE EXTENSION renames a complete FILE to the newest backup, and
# only then deletes the oldest.
finish_backup() {
  finished=$BACKUP_DIR/$(date -u +%Y%m%dT%H%M%SZ)$2
  sync "$1" && mv "$1" "$finished" && sync "$BACKUP_DIR" || return
  echo "saved $finished"
  list_backups "$BACKUP_DIR" "$2" | grep -vxF "$finished" | tail -n "+$BACKUP_KEEP" | while read -r old; do
    rm -v "$old"
  done || true
}
