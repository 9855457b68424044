# State files and free space on a member's data volume, which is at VOLUME_DIRECTORY.
# shellcheck shell=sh

# read_state NAME DEFAULT prints the state file NAME, or DEFAULT if there is none.
read_state() {
  IFS= read -r state_line 2>/dev/null <"$VOLUME_DIRECTORY/.setwright-$1" || state_line=$2
  printf '%s\n' "$state_line"
}

has_state() { [ -e "$VOLUME_DIRECTORY/.setwright-$1" ]; }

# write_state NAME TEXT replaces the state file NAME atomically and durably.
write_state() {
  [ "$(read_state "$1" '')" != "$2" ] || return 0
  set -- "$VOLUME_DIRECTORY/.setwright-$1" "$2"
  printf '%s\n' "$2" >"$1.new" && sync "$1.new" && mv "$1.new" "$1" && sync "$VOLUME_DIRECTORY"
}

delete_state() { rm -f "$VOLUME_DIRECTORY/.setwright-$1" && sync "$VOLUME_DIRECTORY"; }

# has_free_space MEBIBYTES
has_free_space() { [ "$(($(stat -f -c '%a * %S' "$VOLUME_DIRECTORY") / 1048576))" -ge "$1" ]; }

# describe_full_volume MEBIBYTES prints the reason to wait for that much free space.
describe_full_volume() {
  echo "the volume at $VOLUME_DIRECTORY is full: the server needs $1 MiB of free space; expand the PersistentVolumeClaim"
}
