# Creates, restores and upgrades the system tables.
# shellcheck shell=bash

# For a server that runs outside the cluster, possibly without time zone tables.
MAINTENANCE_OPTIONS=(--skip-networking --default-time-zone=SYSTEM --enforce-storage-engine= --event-scheduler=OFF)

get_server_series() { mariadbd --no-defaults --version | grep -oE '[0-9]+\.[0-9]+' | head -n 1; }

# install_database fills an empty volume. Until it has finished, the volume still
# counts as empty.
install_database() {
  local backup=''
  [[ -z ${RESTORE_FROM:-} ]] || backup=$(find_complete_backup "$RESTORE_FROM") || return
  log "creating the database"
  write_state installing yes || return
  if ! mariadb-install-db --defaults-file="$RUN_DIRECTORY/my.cnf" --datadir="$VOLUME_DIRECTORY" --skip-test-db --skip-name-resolve \
    --auth-root-socket-user=root "${MAINTENANCE_OPTIONS[@]}" --autocommit=1 --skip-sql-safe-updates --skip-log-bin >/tmp/install.log 2>&1; then
    cat /tmp/install.log >&2
    return 1
  fi
  if [[ -n $backup ]]; then load_backup "$backup"; else write_state series "$(get_server_series)"; fi || return
  sync -f "$VOLUME_DIRECTORY" && delete_state installing
}

# find_complete_backup PATH
find_complete_backup() {
  local backup
  backup=$(find_backup "$1" .sql.gz) || return
  if ! gzip -dc "$backup" | tail -n 2 | grep -q '^-- Dump completed' || ! gzip -t "$backup"; then
    log "refusing to restore $backup: it is truncated or damaged"
    return 1
  fi
  echo "$backup"
}

# load_backup FILE
load_backup() {
  local server_pid status
  log "restoring $1"
  mariadbd --defaults-file="$RUN_DIRECTORY/my.cnf" "${MAINTENANCE_OPTIONS[@]}" --init-file="$RUN_DIRECTORY/admin.sql" \
    --skip-log-bin --max-allowed-packet=1G --innodb-flush-log-at-trx-commit=0 &
  server_pid=$!
  until run_sql 10 '' >/dev/null 2>&1; do
    is_running "$server_pid" || return
    sleep 0.2
  done
  gzip -dc "$1" | run_client 0 --binary-mode --max-allowed-packet=1G
  status=$?
  kill "$server_pid"
  wait "$server_pid" && return "$status"
}

# needs_time_zones: the image has time zones, and the table is empty (one Aria page)
# or half loaded. Tables that a user has filled are left alone.
needs_time_zones() {
  [[ -d /usr/share/zoneinfo ]] && { has_state loading-time-zones || [[ $(stat -c %s "$VOLUME_DIRECTORY/mysql/time_zone_name.MAD" 2>/dev/null) == 8192 ]]; }
}

# load_time_zones runs before the server, which does not start if default_time_zone
# names an unknown zone. Without InnoDB it cannot change the member's position.
load_time_zones() {
  log "loading the time zone tables"
  write_state loading-time-zones yes || return
  { echo 'USE mysql;' && mariadb-tzinfo-to-sql --skip-write-binlog /usr/share/zoneinfo 2>/dev/null; } |
    mariadbd --no-defaults --datadir="$VOLUME_DIRECTORY" --tmpdir=/tmp --bootstrap --skip-innodb --default-storage-engine=Aria --log-warnings=0 &&
    delete_state loading-time-zones
}

# upgrade_system_tables needs the running server.
upgrade_system_tables() {
  local series
  series=$(get_server_series)
  [[ $(read_state series '') != "$series" ]] || return 0
  log "bringing the system tables up to $series"
  mariadb-upgrade --defaults-file="$RUN_DIRECTORY/admin.cnf" --upgrade-system-tables --skip-write-binlog --force --silent &&
    write_state series "$series"
}
