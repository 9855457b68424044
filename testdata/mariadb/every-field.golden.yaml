---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/instance: db
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: mariadb
    setwright.io/workload: mariadb.db
  name: db-galera
  namespace: demo
---
apiVersion: v1
data:
  accounts: |
    root root
    backup setwright_backup
    user Shop_User shop_eu
    user Shop_User shop_us
    user blog blog
  galera.cnf: |
    # The server reads this, then the spec's config, then what the pod works out.
    # It reads none of the image's files, which differ between distributions.

    [client]
    socket = /var/lib/pod-config-data/mysql.sock

    [mysqld]
    datadir = /var/lib/mysql
    ignore_db_dirs = lost+found
    socket = /var/lib/pod-config-data/mysql.sock
    pid_file = /var/lib/pod-config-data/mysql.pid
    tmpdir = /tmp
    skip_name_resolve
    character_set_server = utf8mb4
    max_connections = 4096
    # For the probes and scripts, when clients hold every other connection.
    extra_port = 33062
    extra_max_connections = 16
    max_allowed_packet = 16M

    ssl_cert = /var/lib/tls/tls.crt
    ssl_key = /var/lib/tls/tls.key
    ssl_ca = /var/lib/tls/ca.crt
    tls_version = TLSv1.2,TLSv1.3
    require_secure_transport = ON

    binlog_format = ROW
    default_storage_engine = InnoDB
    # Galera replicates only InnoDB durably, so new tables of other engines are rejected.
    enforce_storage_engine = InnoDB
    # Writes to existing tables of these engines are replicated as statements.
    wsrep_mode = REPLICATE_MYISAM,REPLICATE_ARIA
    innodb_autoinc_lock_mode = 2
    # An acknowledged write must survive the loss of every member at once.
    innodb_flush_log_at_trx_commit = 1
    # A client reads its own writes, whichever member the Service picks.
    wsrep_sync_wait = 1
    wsrep_sst_method = mariabackup
    wsrep_notify_cmd = /var/lib/pod-config-data/notify.sh

    [sst]
    ssl-mode = VERIFY_CA
    # What a transfer leaves in place when it clears the data directory.
    cpat = '.*/[.]setwright-[a-z.]*$\\|.*/lost[+]found$\\|.*/[.]snapshots?$\\|.*/galera[.]cache$\\|.*/sst_in_progress$\\|.*/[.]sst$\\|.*/grastate[.]dat$\\|.*/wsrep_sst[.]pid$'
  galera_custom.cnf: |
    [mysqld]
    innodb_buffer_pool_size = 1G
  members: "5"
  provider-options: evs.suspect_timeout=PT10S;gcache.size=1G;gcs.vote_policy=1;pc.recovery=false;pc.wait_prim_timeout=PT15S
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/instance: db
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: mariadb
    setwright.io/workload: mariadb.db
  name: db-config-data
  namespace: demo
---
apiVersion: v1
data:
  accounts.sh: |
    # Makes the databases and accounts match the spec and the mounted Secrets.
    # shellcheck shell=bash

    get_accounts_digest() { sha256sum "$CONFIG_DIRECTORY/accounts" "$SECRETS_DIRECTORY"/* 2>/dev/null; }

    # sync_accounts processes the lines "ROLE USER DATABASE". The builder allows only
    # names that need no escaping.
    sync_accounts() {
      local role user database status=0
      while read -r role user database; do
        sync_account "$role" "$user" "$database" </dev/null || status=1
      done <"$CONFIG_DIRECTORY/accounts"
      return "$status"
    }

    # sync_account ROLE USER DATABASE
    sync_account() {
      local role=$1 user=$2 database=$3 host=% pattern=${3//_/\\_} password hash grants is_granted
      if ! read_password password "$SECRETS_DIRECTORY/$role-$user"; then
        log "not changing the account $user: its password is missing or empty in the Secret, has a NUL byte, or is not mounted yet"
        return 0
      fi
      hash=$(hash_password "$password")
      case $role in
        root)
          host=localhost is_granted=TRUE
          grants="ALTER USER IF EXISTS root@'%' IDENTIFIED BY PASSWORD '$hash'"
          ;;
        backup)
          is_granted="Event_priv = 'Y'"
          grants="GRANT SELECT, SHOW VIEW, TRIGGER, EVENT, LOCK TABLES, PROCESS ON *.* TO '$user'@'%'"
          ;;
        *)
          is_granted="EXISTS (SELECT 1 FROM mysql.db WHERE User = '$user' AND Host = '%' AND Db = '${pattern//\\/\\\\}')
            AND EXISTS (SELECT 1 FROM information_schema.schemata WHERE schema_name = BINARY '$database')"
          grants="CREATE DATABASE IF NOT EXISTS \`$database\`; GRANT ALL PRIVILEGES ON \`$pattern\`.* TO '$user'@'%'"
          ;;
      esac
      # Each account statement blocks the whole cluster briefly, so check first.
      [[ $(run_sql 30 "SELECT 'yes' FROM mysql.user
        WHERE User = '$user' AND Host = '$host' AND authentication_string = '$hash' AND $is_granted") != yes ]] || return 0
      log "setting up the account $user${database:+ and the database $database}"
      run_sql 30 "$(allow_password_hashes "CREATE USER IF NOT EXISTS '$user'@'$host' IDENTIFIED BY PASSWORD '$hash';
        ALTER USER '$user'@'$host' IDENTIFIED BY PASSWORD '$hash'; $grants")" >/dev/null
    }
  backup-find.sh: |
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
  backup-write.sh: |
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
  common.sh: |
    # Paths and identity that every script of a member shares.
    # shellcheck shell=bash disable=SC2034

    VOLUME_DIRECTORY=/var/lib/mysql
    CONFIG_DIRECTORY=/var/lib/config-data
    SECRETS_DIRECTORY=/var/lib/secrets
    TLS_DIRECTORY=/var/lib/tls
    # In memory, and deleted with the pod: scripts, configuration, socket and phase.
    RUN_DIRECTORY=/var/lib/pod-config-data

    MAX_MEMBERS=15
    NO_UUID=00000000-0000-0000-0000-000000000000
    OWN_ORDINAL=${POD_NAME##*-}
    SET_NAME=${POD_NAME%-*}

    if [[ $POD_IP == *:* ]]; then
      OWN_ADDRESS="[$POD_IP]" WILDCARD_ADDRESS="[::]" IP_FAMILY=ip6
    else
      OWN_ADDRESS=$POD_IP WILDCARD_ADDRESS=0.0.0.0 IP_FAMILY=ip4
    fi

    # format_node_name POD_NAME prints the wsrep_node_name. Galera keeps 31 characters,
    # so a longer name loses its start and keeps its ordinal.
    format_node_name() { echo "${1:${#1} > 31 ? ${#1} - 31 : 0}"; }

    # get_cluster_name prints the wsrep_cluster_name, which differs between namespaces:
    # 24 hex digits of the SHA-256 of PEER_DOMAIN after its length as a varint. Running
    # members have this name, so the formula cannot change.
    get_cluster_name() {
      local length=${#PEER_DOMAIN} prefix
      printf -v prefix '\\x%02x' "$length"
      ((length < 128)) || printf -v prefix '\\x%02x\\x%02x' $((length & 127 | 128)) $((length >> 7))
      printf '%b%s' "$prefix" "$PEER_DOMAIN" | sha256sum | cut -c1-24
    }

    # sleep_interruptibly SECONDS. A sleep in the foreground would delay the TERM trap.
    sleep_interruptibly() { sleep "$1" & wait $!; }

    # is_running PID
    is_running() { [[ -n $1 ]] && kill -0 "$1" 2>/dev/null; }
  decision.sh: |
    # The election's rules, which docs/mariadb.md explains. Nothing here reads a file or
    # the network. decide_start declares one array for each report field, indexed by
    # ordinal; the functions below it only read those arrays, and print their results.
    # shellcheck shell=bash

    # decide_start ORDINAL IS_FORCED REPORTS prints "ACTION FORKS REASON" for that member.
    # ACTION is join, bootstrap or wait, and FORKS the history to record before starting.
    decide_start() {
      local -a phase=() data=() uuid=() seqno=() replicas=() size=() forks=() integrity=() view=()
      local own=$1 is_forced=$2 i
      parse_reports "$3"
      for i in "${!phase[@]}"; do
        [[ ${phase[i]} != primary ]] || { decide_join "$own" "$i"; return; }
      done
      for i in "${!phase[@]}"; do
        ((i == own)) || [[ ${phase[i]} =~ ^(waiting|recovering|full)$ ]] || { echo "wait - $SET_NAME-$i is ${phase[i]}"; return; }
      done
      decide_bootstrap "$own" "$is_forced"
    }

    # decide_join ORDINAL PRIMARY. Joining can erase the member's data, so that has to be
    # part of the cluster's history.
    decide_join() {
      local own=$1 primary=$2 remedy="to discard it, delete this pod's PersistentVolumeClaim and then the pod"
      if [[ ${data[own]} == empty || ${data[own]} == partial ]]; then
        :
      elif [[ ${uuid[own]} != "${uuid[primary]}" ]]; then
        echo "wait - this member's data (${uuid[own]}) is not from the running cluster (${uuid[primary]}); $remedy" && return
      elif ! is_in_history "$own" "${forks[primary]}" || [[ ${data[own]} == unreadable && ${forks[own]} != "${forks[primary]}" ]]; then
        echo "wait - this member has writes that an override left out of the running cluster; $remedy" && return
      elif ((seqno[own] > seqno[primary])); then
        echo "wait - this member's data is newer than that of $SET_NAME-$primary" && return
      fi
      echo "join ${forks[primary]} $SET_NAME-$primary is in a primary component"
    }

    # is_in_history ORDINAL FORKS. A member that went past a fork without taking part in
    # it has writes that the cluster lacks, whatever the seqnos say now.
    is_in_history() {
      local missed_forks=${2#"${forks[$1]}"}
      [[ $2, == "${forks[$1]}",* ]] || return 1
      missed_forks=${missed_forks#,}
      [[ -z $missed_forks ]] || ((seqno[$1] <= ${missed_forks%%.*}))
    }

    # decide_bootstrap ORDINAL IS_FORCED
    decide_bootstrap() {
      local own=$1 is_forced=$2 history_uuid history_forks obstacle winner
      local -a newest
      read -r history_uuid history_forks obstacle < <(choose_history "$own" "$is_forced")
      mapfile -t newest < <(list_newest_members "$history_uuid" "$history_forks")
      winner=$(choose_winner "$own" "$is_forced" "$history_uuid" "${newest[@]}")
      obstacle=$(describe_missing_members "${newest[@]}" || echo "$obstacle")
      if [[ -n $obstacle ]] && ((!is_forced)); then
        echo "wait - $obstacle"
      elif [[ -z $winner ]]; then
        echo "wait - no member has complete data, though a cluster has existed; restore a backup"
      elif ((winner != own)); then
        echo "wait - $SET_NAME-$winner is to start the cluster, at seqno ${seqno[winner]}"
      elif [[ -n $obstacle ]]; then
        echo "bootstrap $history_forks,${seqno[own]}.$RANDOM$RANDOM the override was used, in spite of this: $obstacle"
      else
        echo "bootstrap $history_forks $(describe_bootstrap "$own")"
      fi
    }

    # list_candidates prints the ordinals whose reports are final.
    list_candidates() {
      local i
      for i in "${!phase[@]}"; do [[ ${phase[i]} =~ ^(recovering|full)$ ]] || echo "$i"; done
    }

    # choose_history ORDINAL IS_FORCED prints "UUID FORKS [CONFLICT]": the history to
    # continue, and why the members' data cannot be compared. An override decides a
    # conflict in favour of its member.
    choose_history() {
      local i history_uuid='' history_forks=- conflict='' data_count=0
      if (($2)) && [[ ${data[$1]} == data ]]; then history_uuid=${uuid[$1]} history_forks=${forks[$1]}; fi
      for i in $(list_candidates); do
        [[ ${data[i]} != unreadable ]] || conflict="the position of $SET_NAME-$i is unknown"
        [[ ${data[i]} == data ]] || continue
        : "${history_uuid:=${uuid[i]}}"
        if [[ ${uuid[i]} == "$history_uuid" && ${forks[i]}, == "$history_forks",* ]]; then
          history_forks=${forks[i]}
        elif [[ ${uuid[i]} != "$history_uuid" || $history_forks, != "${forks[i]}",* ]]; then
          conflict="the members hold data of different clusters"
        fi
        if [[ ${uuid[i]} == "$NO_UUID" ]] && ((data_count++)); then conflict="several members hold data that has no position"; fi
      done
      echo "${history_uuid:--} $history_forks $conflict"
    }

    # list_newest_members UUID FORKS prints the ordinals with that history's highest seqno.
    list_newest_members() {
      local i newest=()
      for i in $(list_candidates); do
        if [[ ${data[i]} != data || ${uuid[i]} != "$1" ]] || ! is_in_history "$i" "$2"; then continue; fi
        if ((${#newest[@]} == 0)) || ((seqno[i] > seqno[newest[0]])); then newest=(); fi
        if ((${#newest[@]} == 0)) || ((seqno[i] == seqno[newest[0]])); then newest+=("$i"); fi
      done
      ((${#newest[@]} == 0)) || printf '%s\n' "${newest[@]}"
    }

    # choose_winner ORDINAL IS_FORCED UUID NEWEST... prints the member to bootstrap, if
    # there is one. Among the newest it prefers one that is in all their views, or the
    # others could later resume without it; then an intact one; then the lowest ordinal.
    choose_winner() {
      local own=$1 is_forced=$2 history_uuid=$3 i other rank best_rank=-1 winner=''
      shift 3
      for i; do
        rank=2
        for other; do [[ ${view[other]} == - || ,${view[other]}, == *,$i,* ]] || rank=0; done
        [[ ${integrity[i]} != intact ]] || rank=$((rank + 1))
        ((rank <= best_rank)) || winner=$i best_rank=$rank
      done
      if ((is_forced)) && [[ $history_uuid == "$NO_UUID" && ${data[own]} == data ]]; then winner=$own; fi
      if are_all_empty; then winner=$((is_forced ? own : 0)); fi
      echo "$winner"
    }

    are_all_empty() {
      local i
      for i in $(list_candidates); do [[ ${data[i]} == empty ]] || return; done
    }

    # list_required_members NEWEST... prints the ordinals that have to answer. Every later
    # primary view includes a member of the newest members' view, which would then be
    # newer still. So that view is enough while all of its members have their data.
    # Otherwise every member is required that the spec or that view counts.
    list_required_members() {
      local i count=0 is_view_enough=$# view_members=''
      for i in "${!phase[@]}"; do ((replicas[i] <= count)) || count=${replicas[i]}; done
      for i; do
        ((size[i] <= count)) || count=${size[i]}
        if [[ ${view[i]} == - ]]; then is_view_enough=0; else view_members+=" ${view[i]//,/ }"; fi
      done
      for i in $view_members; do
        [[ ${data[i]:-} != empty && ${data[i]:-} != partial ]] || is_view_enough=0
      done
      if ((is_view_enough)); then tr ' ' '\n' <<<"$view_members" | grep . | sort -nu; else seq 0 $((count - 1)); fi
    }

    # describe_missing_members NEWEST... prints why the reports are incomplete, and fails
    # if they are complete.
    describe_missing_members() {
      local i silent_names='' obstacles=''
      for i in $(list_required_members "$@"); do
        case ${phase[i]:-} in
          '') silent_names+=" $SET_NAME-$i" ;;
          recovering) obstacles+="; $SET_NAME-$i is recovering" ;;
          full) obstacles+="; the volume of $SET_NAME-$i is full" ;;
        esac
      done
      [[ -z $silent_names ]] || obstacles="; no answer from$silent_names, which may have newer data$obstacles"
      [[ ${replicas[*]} =~ [1-9] ]] || obstacles+="; the spec asks for no members"
      [[ -n $obstacles ]] && echo "${obstacles#; }"
    }

    # describe_bootstrap ORDINAL
    describe_bootstrap() {
      local i reason="this member is at seqno ${seqno[$1]}, and no other is further"
      [[ ${data[$1]} != empty ]] || { echo "every member is empty" && return; }
      for i in "${!phase[@]}"; do
        [[ ${data[i]} != empty ]] || reason+="; $SET_NAME-$i is empty, and writes that it alone held are gone"
      done
      echo "$reason"
    }
  dump.sh: |
    #!/bin/bash
    # The backup Job: one consistent dump of all databases and accounts.
    # shellcheck source-path=SCRIPTDIR/../scripts source-path=SCRIPTDIR/../../internal/scripts/member source-path=SCRIPTDIR/../../internal/scripts/backup-job
    set -euo pipefail
    cd "$(dirname "$0")"
    . ./password.sh
    . ./backup-find.sh
    . ./backup-write.sh

    read_password MYSQL_PWD /var/lib/secrets/password || { echo "the backup password is missing or empty, or has a NUL byte" >&2 && exit 1; }
    export MYSQL_PWD
    connection=(--no-defaults --host="$DATABASE_HOST" --user=setwright_backup --ssl-ca=/var/lib/tls/ca.crt --ssl-verify-server-cert)

    # One table whose history is kept by transaction would fail the whole dump.
    history=--dump-history
    by_transaction=$(mariadb "${connection[@]}" --batch --skip-column-names -e "SELECT table_name FROM information_schema.columns
      WHERE generation_expression = 'ROW START' AND data_type = 'bigint'")
    if [[ -n $by_transaction ]]; then
      echo "leaving out the history of all system-versioned tables, since these keep theirs by transaction: $by_transaction" >&2
      history=--skip-dump-history
    fi

    partial=$(start_backup)
    # The wsrep tables describe this cluster's members, not its data.
    mariadb-dump "${connection[@]}" --max-allowed-packet=1G --all-databases --single-transaction --routines --events --hex-blob "$history" \
      --ignore-table=mysql.wsrep_{cluster,cluster_members,streaming_log,allowlist} | gzip >"$partial"
    finish_backup "$partial" .sql.gz
  election.sh: |
    # The election loop: asks the other members until decision.sh lets this one start.
    # shellcheck shell=bash

    # Seconds to let another member's join go first; see join-order.sh.
    JOIN_TURN_TIMEOUT=120
    # Seconds after which an unreadable volume is inspected again.
    INSPECTION_INTERVAL=60

    # run_election VOLUME prints "ACTION FORKS DONORS PRIMARY_ADDRESS...", where ACTION is
    # join or bootstrap. It fails when it is time to inspect the volume again.
    run_election() {
      local volume=$1 round=$RANDOM$RANDOM$RANDOM start_time=$SECONDS turn_deadline=$((SECONDS + JOIN_TURN_TIMEOUT))
      local reports action forks reason joiner
      publish_phase waiting "$round" "$volume"
      while true; do
        { read -r action forks reason && read -r -d '' reports; } < <(run_election_round "$round" "$volume")
        [[ $action == join ]] || turn_deadline=$((SECONDS + JOIN_TURN_TIMEOUT))
        if [[ $action == join ]] && ((SECONDS <= turn_deadline)) && joiner=$(find_earlier_joiner "$POD_NAME" "$reports"); then
          action=wait reason="$joiner is joining, and its transfer goes first"
        fi
        echo "$reason" >"$RUN_DIRECTORY/reason"
        [[ $action == wait ]] || break
        [[ $(get_phase) == waiting ]] || publish_phase waiting "$round" "$volume"
        [[ $reason != "no answer"* ]] || reason+=$(describe_tls_error)
        log_waiting "$reason"
        [[ $volume != unreadable* ]] || ((SECONDS < start_time + INSPECTION_INTERVAL)) || return
        # Each request costs the answering pod CPU time, which its recovery or transfer needs.
        if ((SECONDS < start_time + 20)); then sleep 0.5; else sleep 1.5; fi
      done
      publish_phase starting "$round" "$volume"
      rm -f "$RUN_DIRECTORY/override"
      log "going to $action: $reason"
      echo "$action $forks $(choose_donors "$POD_NAME" "$reports") $(list_addresses primary "$reports" | xargs)"
    }

    # run_election_round ROUND VOLUME prints the decision, and then the reports behind it.
    # A member claims first and then looks again: of two claimants, at least one sees the other.
    run_election_round() {
      local is_forced=0 minimum_count=0 first_reports reports decision
      [[ ! -e $RUN_DIRECTORY/override ]] || is_forced=1
      reports=$(collect_reports)
      decision=$(decide_start "$OWN_ORDINAL" "$is_forced" "$reports")
      if [[ $decision == bootstrap* ]] || { [[ $decision == join* ]] && ! find_earlier_joiner "$POD_NAME" "$reports" >/dev/null; }; then
        # Before a first install, look for members that the spec does not count.
        [[ $decision != bootstrap* || $2 != empty* ]] || minimum_count=$MAX_MEMBERS
        publish_phase claiming "$@"
        first_reports=$reports reports=$(collect_reports "$minimum_count")
        [[ $decision != join* ]] || reports=$(wait_for_later_claimants "$reports")
        decision=$(decide_start "$OWN_ORDINAL" "$is_forced" "$reports")
        if [[ $decision == bootstrap* && $(omit_own_report "$reports") != "$(omit_own_report "$first_reports")" ]]; then
          decision="wait - the members changed during the election"
        fi
      fi
      printf '%s\n' "$decision" "$reports"
    }

    # wait_for_later_claimants REPORTS prints reports in which no higher ordinal claims a
    # conflicting join. Such a member either withdraws, or has looked before this one claimed.
    wait_for_later_claimants() {
      local reports=$1 deadline=$((SECONDS + 5))
      while ((SECONDS < deadline)) && [[ -n $(list_conflicting_joiners "$POD_NAME" "$reports") ]] && ! find_earlier_joiner "$POD_NAME" "$reports" >/dev/null; do
        sleep 0.2
        reports=$(collect_reports)
      done
      echo "$reports"
    }
  install.sh: |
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
  join-order.sh: |
    # Which joins may overlap. Nothing here reads a file or the network.
    #
    # Two servers that connect to the group at once can delay each other by 7 s, so each
    # waits until the other is receiving its transfer.
    #
    # When two transfers overlap, the first joiner can be left with a gap in its cache, which
    # fails the second's transfer if it becomes the donor. So joins overlap only if both
    # prefer established members as their donors. Both also have to expect an incremental
    # transfer, since a full one would keep the donor from the other for a long time.
    # shellcheck shell=bash

    # The number of writes by which a member can lag and still expect an incremental transfer.
    MAX_INCREMENTAL_LAG=10000

    # expects_incremental_transfer POD REPORTS.
    expects_incremental_transfer() {
      local pod phase data seqno integrity own_seqno='' primary_seqno=''
      while read -r _ pod _ phase _ data _ seqno _ _ _ integrity _; do
        [[ $phase != primary ]] || primary_seqno=$seqno
        [[ $pod != "$1" || $data != data || $integrity != intact || $seqno == -1 ]] || own_seqno=$seqno
      done <<<"$2"
      [[ -n $own_seqno && -n $primary_seqno ]] && ((primary_seqno - own_seqno <= MAX_INCREMENTAL_LAG))
    }

    # list_conflicting_joiners POD REPORTS prints "POD PHASE" for each other member that is
    # joining, or claims to, and whose join may not overlap with that of POD.
    list_conflicting_joiners() {
      local pod phase
      while read -r _ pod _ phase _; do
        [[ $pod != "$1" && $phase =~ ^(claiming|starting|receiving)$ ]] || continue
        { [[ $phase == receiving ]] && expects_incremental_transfer "$1" "$2" && expects_incremental_transfer "$pod" "$2"; } || echo "$pod $phase"
      done <<<"$2"
    }

    # find_earlier_joiner POD REPORTS prints a member whose join goes first, or fails.
    find_earlier_joiner() {
      local pod phase
      while read -r pod phase; do
        if [[ -n $pod && ($phase != claiming || ${pod##*-} -lt ${1##*-}) ]]; then echo "$pod" && return; fi
      done <<<"$(list_conflicting_joiners "$@")"
      return 1
    }

    # choose_donors POD REPORTS prints the wsrep_sst_donor list, or "-" to let Galera choose.
    # The final comma lets it choose another donor when none of these is available.
    choose_donors() {
      local pod phase donors=''
      expects_incremental_transfer "$@" || { echo - && return; }
      while read -r _ pod _ phase _; do [[ $phase != primary ]] || donors+=$(format_node_name "$pod"),; done <<<"$2"
      echo "$donors"
    }
  logging.sh: |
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
  member.sh: |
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
  monitor.sh: |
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
  notify.sh: |
    #!/bin/bash
    # The server calls this on each change of its view, before it commits a write in the
    # new one. It records the members of each primary view: they may have newer data.
    # shellcheck source-path=SCRIPTDIR source-path=SCRIPTDIR/../../internal/scripts/member
    cd "$(dirname "$0")" || exit
    . ./common.sh
    . ./volume-state.sh
    . ./view.sh

    [[ " $* " == *" --primary yes "* && " $* " =~ \ --members\ ([^ ]+) ]] || exit 0
    read -r size view < <(parse_view "${BASH_REMATCH[1]}")
    # An outdated view must not stay. Deleting works on a full volume too.
    { write_state size "$size" && write_state view "$view"; } || delete_state view
  override.sh: |
    #!/bin/bash
    # Lets this member start the cluster once, without the members that do not answer.
    # It still has to have the newest data among those that do.
    # shellcheck source-path=SCRIPTDIR source-path=SCRIPTDIR/../../internal/scripts/member
    cd "$(dirname "$0")" || exit
    . ./common.sh
    . ./volume-state.sh
    . ./sql.sh
    . ./protocol.sh

    # A partitioned server is stopped and its position recovered first, which takes longer.
    read -r _ _ _ phase _ < <(format_report 1)
    case $phase in
      waiting) timeout_seconds=20 ;;
      serving) timeout_seconds=60 ;;
      *) echo "Nothing to override: this member is $phase." >&2 && exit 1 ;;
    esac
    trap 'rm -f "$RUN_DIRECTORY/override"' EXIT
    touch "$RUN_DIRECTORY/override"
    while ((SECONDS < timeout_seconds)); do
      sleep 1
      [[ -e $RUN_DIRECTORY/override ]] || { echo "Starting: $(<"$RUN_DIRECTORY/reason")."; exit; }
    done
    echo "Not used: $(<"$RUN_DIRECTORY/reason")." >&2
    exit 1
  password.sh: |
    # The one reader of password files, for the members and the backup Job.
    # shellcheck shell=bash

    # read_password VARIABLE FILE sets VARIABLE to the exact bytes of FILE, a final
    # newline included. It fails for a file that is missing or empty, or has a NUL byte.
    read_password() { [[ -s $2 ]] && ! IFS= read -r -d '' "$1" <"$2"; }

    # hash_password PASSWORD prints the mysql_native_password hash, so that no password
    # is ever SQL text, or reaches a log or another member.
    hash_password() { printf '*%s' "$(printf %s "$1" | openssl sha1 -binary | sha1sum | cut -c1-40 | tr a-f A-F)"; }

    # allow_password_hashes STATEMENTS prints STATEMENTS in a form that works with a
    # password validation plugin, which otherwise rejects every hash.
    allow_password_hashes() {
      printf '%s;\n' 'SET @strict = @@global.strict_password_validation' 'SET GLOBAL strict_password_validation = OFF' \
        "$1" 'SET GLOBAL strict_password_validation = @strict'
    }
  peers.sh: |
    # The election's transport: the listener that answers, and the requests to the others.
    # shellcheck shell=bash

    ELECTION_PORT=4570
    TLS_OPTIONS=cert=$TLS_DIRECTORY/tls.crt,key=$TLS_DIRECTORY/tls.key,cafile=$TLS_DIRECTORY/ca.crt,verify=1

    get_certificate_digest() { cat "$TLS_DIRECTORY"/*.crt | sha256sum; }

    # serve_reports keeps a listener running, with the current certificate.
    serve_reports() {
      local listener_pid digest
      while true; do
        digest=$(get_certificate_digest)
        socat -T10 "OPENSSL-LISTEN:$ELECTION_PORT,pf=$IP_FAMILY,reuseaddr,fork,max-children=32,$TLS_OPTIONS" "EXEC:$RUN_DIRECTORY/report.sh" 2>/dev/null &
        listener_pid=$!
        while sleep 3 && is_running "$listener_pid" && [[ $(get_certificate_digest) == "$digest" ]]; do :; done
        kill "$listener_pid" 2>/dev/null
        wait "$listener_pid"
      done
    }

    # fetch_report POD prints the pod's report, or nothing. It dials the
    # pod's name in this namespace, and verifies the name that the certificate was issued
    # for. The two differ in a copy of the objects, which thus forms its own cluster.
    fetch_report() {
      local report
      report=$(timeout 6 socat -t6 - 2>"$RUN_DIRECTORY/error-$1" <<<2 \
        "OPENSSL:$1.$PEER_DOMAIN.:$ELECTION_PORT,pf=$IP_FAMILY,connect-timeout=1,shut-none,commonname=$1.${CERTIFICATE_DOMAIN:-$PEER_DOMAIN},$TLS_OPTIONS")
      ! is_valid_report "$report" "$1" "$CLUSTER_NAME" || echo "$report"
    }

    # collect_reports [MINIMUM_COUNT] prints this member's report and those of all members
    # that any report mentions, or that have an ordinal below MINIMUM_COUNT.
    collect_reports() {
      local reports count asked_count=0 ordinal
      reports=$(format_report 2)
      while count=$(count_known_members "$reports") && ((count = count > ${1:-0} ? count : ${1:-0}, count > asked_count)); do
        reports=$({
          echo "$reports"
          for ((ordinal = asked_count; ordinal < count; ordinal++)); do
            ((ordinal == OWN_ORDINAL)) || fetch_report "$SET_NAME-$ordinal" &
          done
        } | sort -k2)
        asked_count=$count
      done
      echo "$reports"
    }

    # describe_tls_error prints the cause if a member was unreachable for its certificate.
    describe_tls_error() { grep -hsom1 'SSL_.*certificate.*' "$RUN_DIRECTORY"/error-* | sed -n '1s/^/; /p'; }
  prepare.sh: |
    #!/bin/bash
    # The init container. It writes the pod's configuration, and copies the scripts beside
    # it so that a later change of the ConfigMaps cannot mix two versions.
    # shellcheck source-path=SCRIPTDIR source-path=SCRIPTDIR/../../internal/scripts/member
    set -euo pipefail
    cd "$(dirname "$0")"
    . ./common.sh
    . ./logging.sh
    . ./password.sh

    find_provider() {
      local path
      for path in ${GALERA_PROVIDER:-} /usr/lib{,64}/{galera/,galera-4/,}libgalera_smm.so; do
        [[ -f $path ]] && echo "$path" && return
        [[ -z ${GALERA_PROVIDER:-} ]] || break
      done
      log "this image has no ${GALERA_PROVIDER:-libgalera_smm.so in the usual directories}; set providerPath"
      return 1
    }

    # format_admin_sql PASSWORD prints the server's init file. Each start sets the pod's own
    # account without replicating it, so the scripts never depend on a Secret's value, or
    # on the accounts that a transfer, a restore or an old volume brought.
    format_admin_sql() {
      local hash
      hash=$(hash_password "$1")
      echo "SET SESSION wsrep_on = OFF, sql_log_bin = OFF, sql_mode = '', old_passwords = 0;"
      allow_password_hashes "CREATE OR REPLACE USER setwright@localhost IDENTIFIED BY PASSWORD '$hash', setwright@'127.0.0.1' IDENTIFIED BY PASSWORD '$hash'"
      echo "GRANT ALL PRIVILEGES ON *.* TO setwright@localhost, setwright@'127.0.0.1' WITH GRANT OPTION;"
    }

    # format_client_options PASSWORD
    format_client_options() { printf '%s\n' '[client]' "socket = $RUN_DIRECTORY/mysql.sock" 'user = setwright' "password = $1"; }

    # format_server_options PROVIDER PASSWORD prints what follows the spec's config.
    format_server_options() {
      local tls="socket.ssl=yes;socket.ssl_cert=$TLS_DIRECTORY/tls.crt;socket.ssl_key=$TLS_DIRECTORY/tls.key;socket.ssl_ca=$TLS_DIRECTORY/ca.crt"
      cat <<END

    [mysqld]
    wsrep_provider = "$1"
    wsrep_provider_options = "$tls;gmcast.listen_addr=tcp://$WILDCARD_ADDRESS:4567;$(<"$CONFIG_DIRECTORY/provider-options")"
    wsrep_node_name = $(format_node_name "$POD_NAME")
    wsrep_node_address = $OWN_ADDRESS:4567
    wsrep_sst_receive_address = $OWN_ADDRESS:4444
    wsrep_sst_auth = setwright:$2

    [sst]
    sockopt = ,pf=$IP_FAMILY

    END
    }

    install -m 750 ./*.sh "$RUN_DIRECTORY"
    provider=$(find_provider)
    password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
    umask 077
    format_admin_sql "$password" >"$RUN_DIRECTORY/admin.sql"
    {
      cat "$CONFIG_DIRECTORY"/{galera,galera_custom}.cnf
      format_server_options "$provider" "$password"
      format_client_options "$password"
    } >"$RUN_DIRECTORY/my.cnf"
    # The scripts' sessions undo the global settings that would change their statements.
    {
      format_client_options "$password"
      echo '[mysql]'
      echo "init-command = \"SET wsrep_sync_wait = 0, sql_mode = '', autocommit = 1, sql_safe_updates = 0, max_statement_time = 0, old_passwords = 0\""
    } >"$RUN_DIRECTORY/admin.cnf"
  probe.sh: |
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
  progress.sh: |
    # Tells a server that is slow to become synced from one that has stalled.
    # shellcheck shell=bash

    # get_progress_counters SERVER_PID SERVER_STATUS prints text that changes while the
    # server receives a transfer, opens its database, or applies writes.
    get_progress_counters() {
      echo "$2"
      ss -Htin '( sport = :4444 or sport = :4568 )' | grep -o 'bytes_received:[0-9]*'
      if [[ -n $2 ]]; then
        # One large transaction or DDL statement does not change the seqno for a long time.
        [[ $2 != Primary* ]] || run_sql 8 "SHOW STATUS LIKE 'Innodb_buffer_pool_write_requests';
          SELECT MAX(time) FROM information_schema.processlist WHERE user = 'system user' AND info IS NOT NULL" 2>/dev/null
      elif pgrep --parent "$1" >/dev/null; then
        count_transfer_bytes "$1"
      else
        # Only here, since the server's I/O includes the replication that a stalled joiner receives.
        echo $(($(count_io_bytes "$1") >> 20))
      fi
    }

    # count_transfer_bytes SERVER_PID prints the I/O of the transfer script and its programs.
    count_transfer_bytes() {
      local pid programs='socat|mbstream|mariabackup|mariadb-backup' bytes=0
      # The script polls while it receives into .sst; otherwise its own work is progress.
      [[ -d $VOLUME_DIRECTORY/.sst ]] || programs+='|bash|wsrep_sst_maria'
      for pid in $(pgrep --session "$1" -x "$programs"); do bytes=$((bytes + $(count_io_bytes "$pid"))); done
      echo "$bytes"
    }

    # count_io_bytes PID prints the bytes read and written, or 0 if the process has exited.
    count_io_bytes() {
      local read_bytes=0 written_bytes=0
      { read -r _ read_bytes && read -r _ written_bytes; } 2>/dev/null <"/proc/$1/io"
      echo $((read_bytes + written_bytes))
    }
  protocol.sh: |
    # The election's states and its report format. This is their only definition.
    #
    # A member connects to port 4570 of another over mutual TLS, sends the line "2",
    # and receives one line. A member of format 1 sends nothing, and gets and gives only
    # the fields up to FORKS; both formats meet during a rolling update.
    #
    #   2 POD ADDRESS PHASE ROUND DATA UUID SEQNO REPLICAS SIZE FORKS INTEGRITY VIEW CLUSTER
    #
    #   PHASE      full        the volume has no free space, so nothing is known about it
    #              recovering  the volume is being inspected
    #              waiting     the server is stopped, and DATA, UUID and SEQNO are final
    #              claiming    about to start a server, unless a second look shows a conflict
    #              starting    the server is bootstrapping or joining
    #              receiving   as starting, while the transfer script runs; only in format 2
    #              synced      as serving, before the accounts are set up; reported as serving
    #              serving     the server has been synced, but is not in a primary component now
    #              primary     the server is in a primary component
    #              stopping    the server is shutting down
    #   ROUND      a random number that changes each time the member starts to wait
    #   DATA       empty       no files, and never part of a cluster
    #              partial     no usable data, but a cluster existed: a transfer was interrupted
    #              unreadable  files at an unknown position; they may be the newest
    #              data        a database at the position UUID:SEQNO
    #   REPLICAS   the member count in the ConfigMap
    #   SIZE       the highest ordinal in the last primary view plus one, or 0
    #   FORKS      "-", followed by ",SEQNO.ID" for each override in the data's history
    #   INTEGRITY  suspect if Galera has invalidated the saved state, as it does during DDL
    #              and after it failed to apply a write; otherwise intact
    #   VIEW       the ordinals in the last primary view, such as 0,2; "-" if unknown
    #   CLUSTER    the wsrep_cluster_name; a stale DNS record can lead to another cluster
    # shellcheck shell=bash disable=SC2034

    REPORT_PATTERN='^[12] ([^ ]+) ([][0-9a-f:.]+) ([a-z]+) [0-9]+ ([a-z]+) ([0-9a-f-]{36}) (-1|[0-9]{1,18}) ([0-9]{1,2}) ([0-9]{1,2})'
    REPORT_PATTERN+=' (-(,-?[0-9]+\.[0-9]+)*)( (intact|suspect) (-|[0-9,]+) ([0-9a-f]{24}))?$'

    # A VOLUME is "DATA UUID SEQNO INTEGRITY".
    UNKNOWN_VOLUME="unreadable $NO_UUID -1 intact"

    # publish_phase PHASE [ROUND VOLUME] writes the file that report.sh and probe.sh read.
    publish_phase() {
      echo "$1 ${2:-0} ${3:-$UNKNOWN_VOLUME}" >"$RUN_DIRECTORY/state.new" && mv "$RUN_DIRECTORY/state"{.new,}
    }

    get_phase() { local phase && read -r phase _ <"$RUN_DIRECTORY/state" && echo "$phase"; }

    # format_report VERSION needs CLUSTER_NAME in the environment, and prints this member's report.
    format_report() {
      local phase round data uuid seqno integrity status report
      read -r phase round data uuid seqno integrity <"$RUN_DIRECTORY/state"
      [[ $phase != synced ]] || phase=serving
      if [[ $phase == starting && $1 == 2 ]] && pgrep -f 'wsrep_sst_.*joiner' >/dev/null; then phase=receiving; fi
      if [[ $phase == serving ]] && status=$(get_server_status) && [[ $status == Primary* ]]; then
        phase=primary data=data
        read -r _ uuid seqno _ <<<"$status"
      fi
      report="$1 $POD_NAME $OWN_ADDRESS $phase $round $data $uuid $seqno $(<"$CONFIG_DIRECTORY/members") $(read_state size 0) $(read_state forks -)"
      (($1 == 1)) || report+=" $integrity $(read_state view -) $CLUSTER_NAME"
      echo "$report"
    }

    # is_valid_report REPORT POD CLUSTER_NAME. Any other line counts as no answer.
    is_valid_report() { [[ $1 =~ $REPORT_PATTERN && ${BASH_REMATCH[1]} == "$2" && ${BASH_REMATCH[14]:-$3} == "$3" ]]; }

    # parse_reports REPORTS fills the caller's arrays, one for each field, by ordinal.
    parse_reports() {
      local report i
      while read -r report; do
        [[ $report =~ $REPORT_PATTERN ]] || continue
        i=${BASH_REMATCH[1]##*-}
        phase[i]=${BASH_REMATCH[3]} data[i]=${BASH_REMATCH[4]} uuid[i]=${BASH_REMATCH[5]} seqno[i]=${BASH_REMATCH[6]}
        replicas[i]=${BASH_REMATCH[7]} size[i]=${BASH_REMATCH[8]} forks[i]=${BASH_REMATCH[9]}
        integrity[i]=${BASH_REMATCH[12]:-intact} view[i]=${BASH_REMATCH[13]:--}
      done <<<"$1"
    }

    # list_addresses PHASE REPORTS prints the address of each member in that phase.
    list_addresses() {
      local address phase
      while read -r _ _ address phase _; do [[ $phase != "$1" ]] || echo "$address"; done <<<"$2"
    }

    # omit_own_report REPORTS
    omit_own_report() { grep -v "^. $POD_NAME " <<<"$1"; }

    # count_known_members REPORTS prints the number of ordinals that the reports mention.
    count_known_members() {
      local count=0 number pod replicas size
      while read -r _ pod _ _ _ _ _ _ replicas size _; do
        for number in $((${pod##*-} + 1)) "$replicas" "$size"; do ((number <= count)) || count=$number; done
      done <<<"$1"
      echo "$count"
    }
  report.sh: |
    #!/bin/bash
    # Answers one request on the election port. protocol.sh defines the format.
    # shellcheck source-path=SCRIPTDIR source-path=SCRIPTDIR/../../internal/scripts/member
    cd "$(dirname "$0")" || exit
    . ./common.sh
    . ./volume-state.sh
    . ./sql.sh
    . ./protocol.sh

    read -r -t 1 requested_version
    if [[ -n $requested_version ]]; then format_report 2; else format_report 1; fi
  server.sh: |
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
  sql.sh: |
    # SQL sessions as the pod's own account. They read admin.cnf, never the spec's config.
    # shellcheck shell=bash

    # The extra_port in galera.cnf, which max_connections does not limit.
    ADMIN_PORT=33062

    # run_client TIMEOUT [OPTION...] reads SQL from standard input. A TIMEOUT of 0 means none.
    run_client() { timeout "$1" mariadb --defaults-file="$RUN_DIRECTORY/admin.cnf" --batch --skip-column-names "${@:2}"; }

    # run_sql TIMEOUT STATEMENTS prints the result rows. It prefers the socket, which
    # works with an expired certificate too.
    run_sql() {
      local output status
      output=$(run_client "$1" 2>&1 <<<"$2")
      status=$?
      if [[ $status != 0 && $output == *"Too many connections"* ]]; then
        run_client "$1" --protocol=tcp --host=127.0.0.1 --port="$ADMIN_PORT" --ssl --disable-ssl-verify-server-cert <<<"$2"
        return
      fi
      if ((status == 0)); then echo "$output"; else echo "$output" >&2; fi
      return "$status"
    }

    # get_server_status prints "CLUSTER_STATUS UUID SEQNO NODE_STATE", such as
    # "Primary 6f1c… 42 Synced". It fails if the server does not answer.
    get_server_status() {
      local rows value values=()
      rows=$(run_sql 8 "SHOW STATUS LIKE 'wsrep_cluster_status'; SHOW STATUS LIKE 'wsrep_cluster_state_uuid';
        SHOW STATUS LIKE 'wsrep_last_committed'; SHOW STATUS LIKE 'wsrep_local_state_comment'" 2>/dev/null) || return
      while read -r _ value; do values+=("$value"); done <<<"$rows"
      echo "${values[*]}"
    }

    # is_synced SERVER_STATUS. A donor keeps serving during a mariabackup transfer.
    is_synced() { [[ $1 =~ ^Primary\ .*\ (Synced|Donor) ]]; }
  transfer-hook.sh: |
    # Bash reads this file before each script that the server starts (BASH_ENV). It adjusts
    # the donor's side of the image's transfer script, which has no options for this.
    # shellcheck shell=bash

    if [[ $0 == *wsrep_sst_mariabackup && " $* " == *" --role donor "* ]]; then
      # TCP_USER_TIMEOUT (6:18) ends a transfer that is stuck for 60 s, which would
      # otherwise keep the donor's locks for a quarter of an hour.
      extra_socat_options=,connect-timeout=5,setsockopt-int=6:18:60000

      # Between its two connections the donor sleeps for 10 s, to let the joiner listen
      # again. It retries the second connection for as long instead. The first is never
      # retried: it could reach the joiner's next attempt, and make that fail too.
      sleep() {
        [[ $1 == 10 ]] || { command sleep "$@"; return; }
        extra_socat_options+=,retry=20,interval=0.5
        command sleep 0.5
      }

      socat() {
        local arguments=("$@")
        [[ ${arguments[-1]} != openssl-connect:* ]] || arguments[-1]+=$extra_socat_options
        command socat "${arguments[@]}"
      }
    fi
  view.sh: |
    # Maps the node names in a Galera view to ordinals.
    # shellcheck shell=bash

    # parse_view MEMBERS prints the SIZE and VIEW of protocol.sh for a comma-separated list
    # of "UUID/NAME/ADDRESS". A name that is no pod's, such as a truncated one, makes VIEW "-".
    parse_view() {
      local ordinal members ordinals=() size
      IFS=, read -ra members <<<"$1"
      size=${#members[@]}
      for ((ordinal = 0; ordinal < MAX_MEMBERS; ordinal++)); do
        [[ $1/ == *-"$ordinal"/* && $1/ == */"$(format_node_name "$SET_NAME-$ordinal")"/* ]] || continue
        ordinals+=("$ordinal")
        ((ordinal < size)) || size=$((ordinal + 1))
      done
      ((${#ordinals[@]} == ${#members[@]})) || ordinals=(-)
      (IFS=, && echo "$size ${ordinals[*]}")
    }
  volume-state.sh: |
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
  volume.sh: |
    # Determines what the data volume holds. The server must be stopped.
    # shellcheck shell=bash

    # inspect_volume prints a VOLUME, as protocol.sh defines it.
    inspect_volume() {
      local data=empty
      ! has_state installing || clear_failed_install
      # Our transfers create sst_in_progress for incremental joins too, and erase nothing
      # before they create .sst. An rsync transfer, on a volume from elsewhere, writes in place.
      if has_state forks && [[ -d $VOLUME_DIRECTORY/mysql && ! -d $VOLUME_DIRECTORY/.sst ]]; then rm -f "$VOLUME_DIRECTORY/sst_in_progress"; fi
      if [[ -e $VOLUME_DIRECTORY/sst_in_progress || -d $VOLUME_DIRECTORY/.sst ]]; then
        data=partial
      elif [[ -d $VOLUME_DIRECTORY/mysql && ! -d $VOLUME_DIRECTORY/mysql/mysql ]]; then
        inspect_database
        return
      elif [[ -n $(list_volume_files ! -name '.setwright-*' ! -name 'gra*' ! -name 'g*.dat' ! -name 'galera.cache' ! -name '*.pid') ]]; then
        data=unreadable
        log "$VOLUME_DIRECTORY holds files, but no database at its root"
      elif [[ -n $(list_volume_files ! -name '.setwright-*.new') ]]; then
        data=partial
      fi
      echo "$data $NO_UUID -1 intact"
    }

    # list_volume_files [FIND_EXPRESSION...]
    list_volume_files() { find "$VOLUME_DIRECTORY" -mindepth 1 -maxdepth 1 ! -name lost+found ! -name '.snapshot*' "$@"; }

    # The state file goes last, so that this can be interrupted too.
    clear_failed_install() { list_volume_files ! -name .setwright-installing -exec rm -rf {} + && delete_state installing; }

    # delete_transfer_files frees the space of an interrupted transfer. The directory
    # stays, since it marks the volume as partial.
    delete_transfer_files() { [[ ! -d $VOLUME_DIRECTORY/.sst ]] || find "$VOLUME_DIRECTORY/.sst" -mindepth 1 -delete; }

    # inspect_database prints the VOLUME for an existing database.
    inspect_database() {
      local saved_state uuid=$NO_UUID integrity=suspect position
      saved_state=$(cat "$VOLUME_DIRECTORY/grastate.dat" 2>/dev/null)
      if [[ $saved_state =~ uuid:\ *([0-9a-f-]{36}) && ${BASH_REMATCH[1]} != "$NO_UUID" ]]; then uuid=${BASH_REMATCH[1]} integrity=intact; fi
      if [[ $uuid != "$NO_UUID" && $saved_state =~ seqno:\ *([0-9]+) ]]; then
        echo "data $uuid ${BASH_REMATCH[1]} intact"
      elif ! position=$(recover_position); then
        echo "unreadable $uuid -1 $integrity"
      elif [[ $position == "$NO_UUID"* ]]; then
        echo "data $uuid -1 $integrity"
      else
        echo "data $position $integrity"
      fi
    }

    # recover_position runs crash recovery and prints "UUID SEQNO".
    recover_position() {
      local error_log=/tmp/recovery.err
      log "no clean position is saved; recovering it"
      rm -f "$error_log"
      delete_unwritten_tc_log
      mariadbd --defaults-file="$RUN_DIRECTORY/my.cnf" "${MAINTENANCE_OPTIONS[@]}" --wsrep-on --wsrep-recover \
        --wsrep-cluster-address=gcomm:// --innodb-buffer-pool-load-at-startup=OFF --innodb-buffer-pool-dump-at-shutdown=OFF --log-error="$error_log" >&2
      if [[ $(<"$error_log") =~ Recovered\ position:\ ([0-9a-f-]{36}):(-?[0-9]+) ]]; then
        echo "${BASH_REMATCH[1]} ${BASH_REMATCH[2]}"
      else
        tail -n 20 "$error_log" >&2
        return 1
      fi
    }

    # A server that starts on a full volume leaves a tc.log without a header, and no later
    # server starts with that file. Without a header it holds no transaction.
    delete_unwritten_tc_log() {
      local path=$VOLUME_DIRECTORY/tc.log
      if [[ -f $path && ! $(od -An -N4 -tx1 "$path") =~ [1-9a-f] ]]; then rm "$path"; fi
    }

    # allow_bootstrap UUID SEQNO writes the position too: Galera ignores a start position
    # whose UUID is not the one in this file, and a crash during DDL zeroes that one.
    allow_bootstrap() {
      printf '# GALERA saved state\nversion: 2.1\nuuid:    %s\nseqno:   %s\nsafe_to_bootstrap: 1\n' "$1" "$2" >"$VOLUME_DIRECTORY/grastate.new" &&
        mv "$VOLUME_DIRECTORY"/grastate.{new,dat}
    }
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/instance: db
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: mariadb
    setwright.io/workload: mariadb.db
  name: db-scripts
  namespace: demo
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: db
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: mariadb
    setwright.io/workload: mariadb.db
  name: db-galera
  namespace: demo
spec:
  clusterIP: None
  ports:
  - name: mysql
    port: 3306
    protocol: TCP
    targetPort: 3306
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: db
    app.kubernetes.io/name: mariadb
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: db
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: mariadb
    setwright.io/workload: mariadb.db
  name: db
  namespace: demo
spec:
  ports:
  - name: database
    port: 3306
    protocol: TCP
    targetPort: 3306
  selector:
    app.kubernetes.io/instance: db
    app.kubernetes.io/name: mariadb
    statefulset.kubernetes.io/pod-name: db-galera-1
  type: ClusterIP
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: db
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: mariadb
    setwright.io/workload: mariadb.db
  name: db-galera
  namespace: demo
spec:
  ingress:
  - ports:
    - port: 3306
      protocol: TCP
  - from:
    - podSelector:
        matchLabels:
          app.kubernetes.io/instance: db
          app.kubernetes.io/name: mariadb
    ports:
    - port: 4444
      protocol: TCP
    - port: 4567
      protocol: TCP
    - port: 4568
      protocol: TCP
    - port: 4570
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: db
      app.kubernetes.io/name: mariadb
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/instance: db
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: mariadb
    setwright.io/workload: mariadb.db
  name: db-galera
  namespace: demo
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: db
      app.kubernetes.io/name: mariadb
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    guard.setwright.io/certificates: keep; brought; members would not trust each other;
      see "Changing the CA" in the manual
    guard.setwright.io/replication: 'while-stopped; tls 11.8 db-galera.demo.svc.cluster.local;
      make a full stop: apply the old spec with replicas 0, and this one when the
      pods are gone'
    guard.setwright.io/version: no-downgrade; 11.8; restore a dump into a new cluster
    setwright.io/guard-detail-certificates: CA bundle own-ca/ca.crt
    setwright.io/quorum: majority
  labels:
    app.kubernetes.io/instance: db
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: mariadb
    setwright.io/workload: mariadb.db
  name: db-galera
  namespace: demo
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 5
  selector:
    matchLabels:
      app.kubernetes.io/instance: db
      app.kubernetes.io/name: mariadb
  serviceName: db-galera
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: galera
        setwright.io/config: a1d58a8fb4240cd97d68ac9e2d45566d
      labels:
        app.kubernetes.io/instance: db
        app.kubernetes.io/name: mariadb
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: db
                  app.kubernetes.io/name: mariadb
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: db
                  app.kubernetes.io/name: mariadb
              topologyKey: topology.kubernetes.io/zone
            weight: 100
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/bash
        - /var/lib/pod-config-data/member.sh
        env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: POD_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.podIP
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        - name: PEER_DOMAIN
          value: db-galera.$(POD_NAMESPACE).svc.cluster.local
        - name: CERTIFICATE_DOMAIN
          value: db-galera.demo.svc.cluster.local
        - name: MARIADB_HOME
          value: /var/lib/pod-config-data
        - name: RESTORE_FROM
          value: /backups/old
        image: docker.io/library/mariadb:11.8.9
        lifecycle:
          preStop:
            exec:
              command:
              - sleep
              - "3"
        livenessProbe:
          exec:
            command:
            - /bin/bash
            - /var/lib/pod-config-data/probe.sh
            - liveness
          failureThreshold: 5
          periodSeconds: 10
          successThreshold: 1
          terminationGracePeriodSeconds: 5
          timeoutSeconds: 10
        name: galera
        ports:
        - containerPort: 3306
          name: mysql
          protocol: TCP
        - containerPort: 4567
          name: galera
          protocol: TCP
        - containerPort: 4568
          name: ist
          protocol: TCP
        - containerPort: 4444
          name: sst
          protocol: TCP
        - containerPort: 4570
          name: election
          protocol: TCP
        readinessProbe:
          exec:
            command:
            - /bin/bash
            - /var/lib/pod-config-data/probe.sh
            - readiness
          failureThreshold: 2
          periodSeconds: 3
          successThreshold: 1
          timeoutSeconds: 10
        resources:
          requests:
            cpu: 50m
            memory: 512Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          exec:
            command:
            - /bin/bash
            - /var/lib/pod-config-data/probe.sh
            - startup
          failureThreshold: 300
          periodSeconds: 1
          successThreshold: 1
          timeoutSeconds: 10
        volumeMounts:
        - mountPath: /backups
          name: backups
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /var/lib/config-data
          name: config-data
          readOnly: true
        - mountPath: /var/lib/mysql
          name: mysql-db
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
        - mountPath: /var/lib/secrets
          name: secrets
          readOnly: true
        - mountPath: /var/lib/tls
          name: tls
          readOnly: true
      enableServiceLinks: false
      initContainers:
      - command:
        - /bin/bash
        - /var/lib/operator-scripts/prepare.sh
        env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: POD_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.podIP
        - name: GALERA_PROVIDER
          value: /opt/galera/libgalera_smm.so
        image: docker.io/library/mariadb:11.8.9
        name: mysql-bootstrap
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /var/lib/config-data
          name: config-data
          readOnly: true
        - mountPath: /var/lib/operator-scripts
          name: operator-scripts
          readOnly: true
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
      securityContext:
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 999
        runAsNonRoot: true
        runAsUser: 999
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: db-galera
      terminationGracePeriodSeconds: 300
      volumes:
      - name: backups
        persistentVolumeClaim:
          claimName: old-backups
          readOnly: true
      - configMap:
          name: db-config-data
        name: config-data
      - configMap:
          name: db-scripts
        name: operator-scripts
      - emptyDir:
          medium: Memory
        name: pod-config-data
      - name: secrets
        projected:
          defaultMode: 288
          sources:
          - secret:
              items:
              - key: DbRootPassword
                path: root-root
              name: own
              optional: true
          - secret:
              items:
              - key: password
                path: backup-setwright_backup
              name: db-backup
              optional: true
          - secret:
              items:
              - key: password
                path: user-Shop_User
              name: db-user-shop-user
              optional: true
          - secret:
              items:
              - key: blog
                path: user-blog
              name: own
              optional: true
      - name: tls
        projected:
          defaultMode: 288
          sources:
          - secret:
              items:
              - key: tls.crt
                path: tls.crt
              - key: tls.key
                path: tls.key
              name: own-tls
          - secret:
              items:
              - key: ca.crt
                path: ca.crt
              name: own-ca
      - emptyDir: {}
        name: tmp
  volumeClaimTemplates:
  - metadata:
      name: mysql-db
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 10Gi
---
apiVersion: batch/v1
kind: CronJob
metadata:
  labels:
    app.kubernetes.io/instance: db
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: mariadb
    setwright.io/workload: mariadb.db
  name: db-backup
  namespace: demo
spec:
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      activeDeadlineSeconds: 21600
      backoffLimit: 2
      template:
        metadata:
          labels:
            setwright.io/job: mariadb.db
        spec:
          automountServiceAccountToken: false
          containers:
          - command:
            - /bin/bash
            - /var/lib/operator-scripts/dump.sh
            env:
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.namespace
            - name: DATABASE_HOST
              value: db.$(POD_NAMESPACE).svc
            - name: BACKUP_DIR
              value: /backups/db
            - name: BACKUP_KEEP
              value: "24"
            image: docker.io/library/mariadb:11.8.9
            name: backup
            resources:
              requests:
                cpu: 10m
                memory: 32Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
              readOnlyRootFilesystem: true
            volumeMounts:
            - mountPath: /backups
              name: backups
            - mountPath: /var/lib/operator-scripts
              name: operator-scripts
              readOnly: true
            - mountPath: /var/lib/secrets
              name: secrets
              readOnly: true
            - mountPath: /var/lib/tls
              name: tls
              readOnly: true
          enableServiceLinks: false
          restartPolicy: Never
          securityContext:
            fsGroup: 999
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 999
            runAsNonRoot: true
            runAsUser: 999
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: db-galera
          volumes:
          - name: backups
            persistentVolumeClaim:
              claimName: backups
          - configMap:
              name: db-scripts
            name: operator-scripts
          - name: secrets
            secret:
              defaultMode: 288
              secretName: db-backup
          - name: tls
            secret:
              defaultMode: 288
              items:
              - key: ca.crt
                path: ca.crt
              secretName: own-ca
  schedule: '@hourly'
