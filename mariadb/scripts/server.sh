# Starts and stops the server.
# shellcheck shell=bash

# prepare_bootstrap VOLUME
prepare_bootstrap() {
  local data uuid seqno
  read -r data uuid seqno _ <<<"$1"
  [[ $data != empty ]] || install_database || return
  ! needs_time_zones || load_time_zones || return
  allow_bootstrap "$uuid" "$seqno"
}

# prepare_join VOLUME
prepare_join() {
  if [[ $1 == data* ]]; then
    ! needs_time_zones || load_time_zones
    return
  fi
  # Without a saved state, the server requests a full transfer.
  rm -f "$VOLUME_DIRECTORY/grastate.dat"
  # Half a database must not pass for a whole one if this transfer is interrupted too.
  [[ $1 != partial* ]] || rm -rf "${VOLUME_DIRECTORY:?}/mysql"
  write_state series "$(get_server_series)"
}

# start_server VOLUME ACTION FORKS DONORS [PRIMARY_ADDRESS...] leaves the server's PID in $!.
start_server() {
  local volume=$1 action=$2 forks=$3 donors=$4 data uuid seqno peers='' address
  read -r data uuid seqno _ <<<"$volume"
  [[ $data == data && $seqno != -1 ]] || uuid=$NO_UUID seqno=-1
  for address in "${@:5}"; do peers+=${peers:+,}$address:4567; done
  [[ $donors != - ]] || donors=''
  rm -f "$VOLUME_DIRECTORY/gvwstate.dat"
  delete_unwritten_tc_log
  if [[ $action == bootstrap ]]; then prepare_bootstrap "$volume"; else prepare_join "$volume"; fi || return
  # A full transfer would make the recorded view older than the data.
  [[ $action == bootstrap ]] || delete_state view || return
  write_state forks "$forks" || return
  # In its own session, so that the processes of a transfer can be found.
  BASH_ENV=$RUN_DIRECTORY/transfer-hook.sh setsid mariadbd --defaults-file="$RUN_DIRECTORY/my.cnf" --init-file="$RUN_DIRECTORY/admin.sql" \
    --wsrep-on --wsrep-cluster-name="$CLUSTER_NAME" --wsrep-start-position="$uuid:$seqno" --wsrep-cluster-address="gcomm://$peers" \
    ${donors:+"--wsrep-sst-donor=$donors"} &
}

# stop_server PID TIMEOUT sends SIGTERM, and SIGKILL after TIMEOUT seconds. A server
# that has never been synced has nothing to flush, and may ignore SIGTERM.
stop_server() {
  local deadline=$((SECONDS + $2))
  [[ $(get_phase) != starting ]] || deadline=$((SECONDS + 3))
  publish_phase stopping
  kill "$1" 2>/dev/null
  while is_running "$1" && ((SECONDS < deadline)); do sleep 0.1; done
  pkill -KILL --session "$1"
  wait "$1" 2>/dev/null
}

# check_config runs here because the init container lacks the extra mounts that the
# configuration may name.
check_config() {
  mkdir -p /tmp/check
  if ! mariadbd --defaults-file="$RUN_DIRECTORY/my.cnf" --datadir=/tmp/check --help --verbose >/dev/null 2>/tmp/check/log; then
    cat /tmp/check/log >&2
    log "the server rejects its configuration; see above, and correct the spec's config"
    return 1
  fi
  rm -rf /tmp/check
}
