#!/bin/bash
# The main container. It inspects the volume, takes part in the election, runs the
# server, and starts over when the server has stopped. protocol.sh lists the phases.
# shellcheck source-path=SCRIPTDIR source-path=SCRIPTDIR/../../internal/scripts/member
set -uo pipefail
cd "$(dirname "$0")" || exit
. ./common.sh
. ./logging.sh
. ./volume-state.sh
. ./backup-find.sh
. ./sql.sh
. ./password.sh
. ./protocol.sh
. ./peers.sh
. ./decision.sh
. ./join-order.sh
. ./election.sh
. ./install.sh
. ./volume.sh
. ./accounts.sh
. ./server.sh
. ./progress.sh
. ./monitor.sh

# Crash recovery and the temporary tablespace need space.
REQUIRED_FREE_MEBIBYTES=32
# After this many consecutive failed starts, the next join requests a full transfer.
MAX_FAILED_STARTS=3

CLUSTER_NAME=$(get_cluster_name)
export CLUSTER_NAME

# The only global variable that changes, since the trap needs it.
server_pid=''

handle_termination() {
  [[ -z $server_pid ]] || stop_server "$server_pid" 86400
  exit 0
}

# capture_output VARIABLE COMMAND... is VARIABLE=$(COMMAND), but does not delay the trap.
capture_output() {
  "${@:2}" >"$RUN_DIRECTORY/output" &
  wait $! && read -r "$1" <"$RUN_DIRECTORY/output"
}

wait_for_free_space() {
  delete_transfer_files
  until has_free_space "$REQUIRED_FREE_MEBIBYTES"; do
    publish_phase full
    describe_full_volume "$REQUIRED_FREE_MEBIBYTES" >"$RUN_DIRECTORY/reason"
    log_waiting "$(<"$RUN_DIRECTORY/reason")"
    sleep_interruptibly 1
  done
}

# run_server FAILED_STARTS VOLUME ACTION FORKS DONORS [PRIMARY_ADDRESS...] fails if the
# server never became synced.
run_server() {
  local status
  start_server "${@:2}" || { sleep_interruptibly 5 && return 1; }
  server_pid=$!
  monitor_server "$server_pid" "$3" "$1"
  status=$?
  stop_server "$server_pid" 15
  server_pid=''
  return "$status"
}

run_member() {
  local volume result failed_starts=0
  while true; do
    wait_for_free_space
    publish_phase recovering
    capture_output volume inspect_volume || continue
    # A recovery that ran out of space says nothing about the data.
    [[ $volume != unreadable* ]] || has_free_space "$REQUIRED_FREE_MEBIBYTES" || continue
    log "this member is: $volume"
    capture_output result run_election "$volume" || continue
    # The election has shown that the cluster has all of this member's data.
    if [[ $result == join* && $volume == data* ]] && ((failed_starts >= MAX_FAILED_STARTS)); then volume=$UNKNOWN_VOLUME; fi
    # shellcheck disable=SC2086 # Each field of the result is an argument.
    if run_server "$failed_starts" "$volume" $result; then failed_starts=0; else failed_starts=$((failed_starts + 1)); fi
    sleep_interruptibly 0.5
  done
}

trap handle_termination TERM INT
rm -f "$RUN_DIRECTORY/override"
publish_phase recovering
serve_reports &
check_config || exit
run_member
