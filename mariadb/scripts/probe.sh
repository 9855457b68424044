#!/bin/bash
# probe.sh startup|liveness|readiness. No probe ends a wait, a recovery or a transfer:
# the container is restarted only if its scripts or its server hang.
# shellcheck source-path=SCRIPTDIR
cd "$(dirname "$0")" || exit
. ./common.sh
. ./sql.sh
. ./protocol.sh

phase=$(get_phase) || exit
case $1 in
  liveness)
    ! pgrep --runstates T -f 'member\.sh|^mariadbd' >/dev/null || { echo "a process is stopped"; exit 1; }
    [[ $phase != serving ]] || get_server_status >/dev/null
    ;;
  readiness)
    [[ $phase == serving ]] || { echo "$phase: $(cat "$RUN_DIRECTORY/reason" 2>/dev/null)"; exit 1; }
    status=$(get_server_status)
    is_synced "$status" || { echo "${status:-no answer}"; exit 1; }
    ;;
esac
