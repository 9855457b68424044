# Watches the running server, and decides when it has to be restarted.
# shellcheck shell=bash

# A server with less free space is stopped before a write can fail on it alone.
STOP_BELOW_FREE_MEBIBYTES=8
# Seconds without progress after which a server that is not synced is restarted. It
# grows with each failed start, and by half of the time for which the server has made
# progress, to allow for a slow node and for the pauses of a large transfer.
STALL_TIMEOUT=30
# Seconds for Galera to merge a partitioned server again once another member answers,
# and for a joiner's primary to answer again.
PEER_TIMEOUT=10

# monitor_server PID ACTION FAILED_STARTS returns when the server has exited or has to
# be stopped. It fails if the server never became synced.
monitor_server() {
  wait_until_synced "$@" || return
  upgrade_system_tables
  if needs_time_zones; then
    log "restarting the server, since its donor had no time zone tables"
    return 0
  fi
  publish_phase synced
  maintain_server "$1"
  return 0
}

# maintain_server PID keeps the accounts and the certificate of a synced server current.
maintain_server() {
  local applied_accounts='' loaded_certificate='' digest
  while wait_until_synced "$1" serve 0; do
    digest=$(get_accounts_digest)
    [[ $digest == "$applied_accounts" ]] || ! sync_accounts || applied_accounts=$digest
    if [[ $(get_phase) != serving ]]; then
      publish_phase serving
      log_unsafe_tables
    fi
    # The first pass reloads too: the certificate may have changed during a long join.
    digest=$(get_certificate_digest)
    [[ $digest == "$loaded_certificate" ]] || ! reload_certificate || loaded_certificate=$digest
    sleep_interruptibly 2
  done
}

reload_certificate() { run_sql 30 "FLUSH LOCAL SSL; SET GLOBAL wsrep_provider_options = 'socket.ssl_reload=1'" >/dev/null; }

# New tables are always InnoDB, but a volume or a backup can hold others.
log_unsafe_tables() {
  local tables
  tables=$(run_sql 10 "SELECT GROUP_CONCAT(table_schema, '.', table_name, ' (', engine, ')' SEPARATOR ', ') FROM information_schema.tables
    WHERE engine != 'InnoDB' AND table_schema NOT IN ('mysql', 'sys', 'information_schema', 'performance_schema') HAVING COUNT(*) > 0")
  [[ -z $tables ]] || log "only InnoDB tables keep every write; run ALTER TABLE … ENGINE=InnoDB on: $tables"
}

# wait_until_synced PID ACTION FAILED_STARTS fails, and logs why, if the server has to be
# stopped instead. ACTION is bootstrap, join, or serve for a server that has been synced before.
wait_until_synced() {
  local start_time=$SECONDS sample_time=$SECONDS progress_time=$SECONDS peers_time=$SECONDS
  local status counters last_counters='' peers last_peers='' reason
  while is_running "$1"; do
    has_free_space "$STOP_BELOW_FREE_MEBIBYTES" || { log "stopping the server: the volume is full" && return 1; }
    status=$([[ -S $RUN_DIRECTORY/mysql.sock ]] && get_server_status)
    ! is_synced "$status" || return 0
    sleep_interruptibly 0.5
    ((SECONDS >= sample_time + 2)) || continue
    sample_time=$SECONDS counters=$(get_progress_counters "$1" "$status")
    if [[ $counters != "$last_counters" ]]; then
      last_counters=$counters progress_time=$SECONDS last_peers=''
      continue
    fi
    peers=$(classify_peers "$(omit_own_report "$(collect_reports)")")
    [[ $peers == "$last_peers" ]] || last_peers=$peers peers_time=$SECONDS
    reason=$(find_stop_reason "$2" "$status" "$peers" $((SECONDS - peers_time)) \
      $((sample_time - progress_time)) $((STALL_TIMEOUT * ($3 + 1) + (progress_time - start_time) / 2)))
    [[ -z $reason ]] || { log "stopping the server: $reason" && return 1; }
  done
  return 1
}

# classify_peers OTHER_REPORTS prints unreachable, electing or reachable.
classify_peers() {
  if [[ -z $1 ]]; then
    echo unreachable
  elif [[ $1 == *" waiting "* && $1 != *" primary "* ]]; then
    echo electing
  else
    echo reachable
  fi
}

# find_stop_reason ACTION SERVER_STATUS PEERS PEERS_SECONDS IDLE_SECONDS IDLE_TIMEOUT prints
# why a server that makes no progress has to stop, or nothing. PEERS is the result of
# classify_peers for the last PEERS_SECONDS. A partitioned server that reaches nobody
# keeps running, since Galera merges fastest by itself.
find_stop_reason() {
  local action=$1 status=$2 peers=$3 peers_seconds=$4 idle_seconds=$5 idle_timeout=$6
  if [[ -e $RUN_DIRECTORY/override ]]; then
    echo "the override was requested"
  elif [[ $peers == electing && -n $status && $status != Primary* ]]; then
    echo "it is outside a primary component, and the other members wait for an election"
  elif [[ $peers == electing && $action == join ]] && ((peers_seconds >= PEER_TIMEOUT)); then
    echo "the cluster that this member was joining is gone"
  elif [[ $action == serve && $status == non-Primary* ]]; then
    [[ $peers == unreachable ]] || ((peers_seconds < PEER_TIMEOUT)) || echo "it has not merged into a primary component"
  elif ((idle_seconds >= idle_timeout)); then
    echo "it is not synced (${status:-no answer}), and has made no progress for $idle_seconds s"
  fi
}
