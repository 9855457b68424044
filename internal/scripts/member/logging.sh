# Log lines of a member's scripts. `kubectl logs POD | grep setwright:` shows them.
# shellcheck shell=sh

log() { echo "$(date '+%F %T') setwright: $*" >&2; }

# log_waiting REASON logs why the member does not start. It repeats an unchanged
# REASON once a minute.
log_waiting() {
  set -- "$(date +%M) $*"
  [ "${last_waiting_entry:-}" != "$1" ] || return 0
  last_waiting_entry=$1
  log "waiting: ${1#* }"
}
