# Lookup of existing backups.
# shellcheck shell=sh

# list_backups DIRECTORY EXTENSION prints the backups, newest first.
list_backups() { find "$1" -maxdepth 1 -type f -name "[0-9]???????T??????Z$2" | sort -r; }

# find_backup PATH EXTENSION prints PATH if it is a file, or else its newest backup.
find_backup() {
  found=$1
  [ ! -d "$1" ] || found=$(list_backups "$1" "$2" | sed -n 1p)
  [ -f "$found" ] || { echo "there is no backup at $1" >&2 && return 1; }
  echo "$found"
}
