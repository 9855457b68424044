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
    max_allowed_packet = 16M

    ssl_cert = /var/lib/tls/tls.crt
    ssl_key = /var/lib/tls/tls.key
    ssl_ca = /var/lib/tls/ca.crt
    tls_version = TLSv1.2,TLSv1.3
    require_secure_transport = ON

    binlog_format = ROW
    default_storage_engine = InnoDB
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
  members: "3"
  provider-options: pc.recovery=false;pc.wait_prim_timeout=PT15S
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

    accounts_digest() { (cd "$SECRETS" && sha256sum "$CONFIG/accounts" ./* 2>/dev/null) | sha256sum; }

    # sync_accounts goes through the lines "ROLE USER DATABASE". The builder allows
    # only names that need no escaping.
    sync_accounts() {
      local role user database status=0
      while read -r role user database; do
        sync_account "$role" "$user" "$database" </dev/null || status=1
      done <"$CONFIG/accounts"
      return "$status"
    }

    sync_account() {
      local role=$1 user=$2 database=$3 host=% pattern=${3//_/\\_} hash grants granted statements
      if [[ ! -s $SECRETS/$role-$user ]]; then
        log "the account $user is left as it is: its password is missing or empty in the Secret, or not mounted yet"
        return 0
      fi
      # In hex, the password is never syntax. Only its hash is sent on to the others.
      hash=$(admin <<<"SELECT PASSWORD(X'$(od -An -v -tx1 "$SECRETS/$role-$user" | tr -d ' \n')')") || return
      case $role in
        root)
          host=localhost granted=TRUE
          grants="ALTER USER IF EXISTS root@'%' IDENTIFIED BY PASSWORD '$hash'"
          ;;
        backup)
          granted="Event_priv = 'Y'"
          grants="GRANT SELECT, SHOW VIEW, TRIGGER, EVENT, LOCK TABLES, PROCESS ON *.* TO '$user'@'%'"
          ;;
        *)
          granted="EXISTS (SELECT 1 FROM mysql.db WHERE User = '$user' AND Host = '%' AND Db = '${pattern//\\/\\\\}')
            AND EXISTS (SELECT 1 FROM information_schema.schemata WHERE schema_name = BINARY '$database')"
          grants="CREATE DATABASE IF NOT EXISTS \`$database\`; GRANT ALL PRIVILEGES ON \`$pattern\`.* TO '$user'@'%'"
          ;;
      esac
      # Each of these statements stops the whole cluster for a moment, so look first.
      statements="SET sql_mode = ''; SELECT 'yes' FROM mysql.user
        WHERE User = '$user' AND Host = '$host' AND authentication_string = '$hash' AND $granted"
      [[ $(admin <<<"$statements") != yes ]] || return 0
      log "setting up the account $user${database:+ and the database $database}"
      admin <<<"CREATE USER IF NOT EXISTS '$user'@'$host' IDENTIFIED BY PASSWORD '$hash';
        ALTER USER '$user'@'$host' IDENTIFIED BY PASSWORD '$hash'; $grants"
    }
  backups.sh: |
    # The names and the retention of backups, for any POSIX shell. BACKUP_DIR is the
    # workload's directory on the claim, and BACKUP_KEEP how many backups stay.
    # shellcheck shell=sh

    # start_backup prints the file to write to. Its name is never taken for a backup's.
    start_backup() {
      mkdir -p "$BACKUP_DIR" || return
      # What failed runs left; a run that was started by hand may still be writing.
      find "$BACKUP_DIR" -maxdepth 1 -name '.partial-*' -mmin +10 -exec rm -f {} +
      echo "$BACKUP_DIR/.partial-$(uname -n)"
    }

    # finish_backup FILE EXTENSION makes a complete FILE the newest backup, and only
    # then deletes the oldest.
    finish_backup() {
      finished=$BACKUP_DIR/$(date -u +%Y%m%dT%H%M%SZ)$2
      sync "$1" && mv "$1" "$finished" && sync "$BACKUP_DIR" || return
      echo "saved $finished"
      list_backups "$BACKUP_DIR" "$2" | grep -vxF "$finished" | tail -n "+$BACKUP_KEEP" | while read -r old; do
        rm -v "$old"
      done || true
    }

    # list_backups DIRECTORY EXTENSION, newest first.
    list_backups() { find "$1" -maxdepth 1 -type f -name "[0-9]???????T??????Z$2" | sort -r; }

    # find_backup PATH EXTENSION prints PATH if it is a file, or else its newest backup.
    find_backup() {
      found=$1
      [ ! -d "$1" ] || found=$(list_backups "$1" "$2" | sed -n 1p)
      [ -f "$found" ] || { echo "there is no backup at $1" >&2 && return 1; }
      echo "$found"
    }
  common.sh: |
    # What every script of a member shares.
    # shellcheck shell=bash disable=SC2034

    DATA=/var/lib/mysql
    CONFIG=/var/lib/config-data
    SECRETS=/var/lib/secrets
    TLS=/var/lib/tls
    # In memory, and gone with the pod: scripts, configuration, socket and state.
    RUN=/var/lib/pod-config-data

    ELECTION_PORT=4570
    NO_UUID=00000000-0000-0000-0000-000000000000
    SELF=${POD_NAME##*-}
    SET=${POD_NAME%-*}

    TLS_OPTIONS=cert=$TLS/tls.crt,key=$TLS/tls.key,cafile=$TLS/ca.crt,verify=1
    if [[ $POD_IP == *:* ]]; then
      ADDRESS="[$POD_IP]" ANY_ADDRESS="[::]" FAMILY=ip6
    else
      ADDRESS=$POD_IP ANY_ADDRESS=0.0.0.0 FAMILY=ip4
    fi

    log() { printf '%(%F %T)T setwright: %s\n' -1 "$*" >&2; }

    # admin [OPTION...]: a session as this pod's own account.
    admin() { mariadb --defaults-file="$RUN/my.cnf" --connect-timeout=5 --batch --skip-column-names "$@"; }

    # server_status prints the cluster's status and uuid, and this member's seqno and
    # state, one to a line. It fails if the server does not answer.
    server_status() {
      timeout 8 mariadb --defaults-file="$RUN/my.cnf" --batch --skip-column-names 2>/dev/null -e "
        SHOW STATUS LIKE 'wsrep_cluster_status'; SHOW STATUS LIKE 'wsrep_cluster_state_uuid';
        SHOW STATUS LIKE 'wsrep_last_committed'; SHOW STATUS LIKE 'wsrep_local_state_comment'" | cut -f2
      return "${PIPESTATUS[0]}"
    }

    # remember NAME TEXT and recall NAME DEFAULT keep a line on the volume. A state
    # transfer leaves these files alone.
    remember() {
      [[ $(recall "$1" '') != "$2" ]] || return 0
      echo "$2" >"$DATA/.setwright-$1.new" && sync "$DATA/.setwright-$1.new" &&
        mv "$DATA/.setwright-$1"{.new,} && sync "$DATA"
    }

    recall() { cat "$DATA/.setwright-$1" 2>/dev/null || echo "$2"; }
  dump.sh: |
    #!/bin/bash
    # The backup Job: one consistent dump of all databases and accounts.
    # shellcheck source-path=SCRIPTDIR source-path=SCRIPTDIR/../../internal/backups
    set -euo pipefail
    . "$(dirname "$0")/backups.sh"

    MYSQL_PWD=$(</var/lib/secrets/password)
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
    # Who starts the cluster. docs/mariadb.md explains the rules.
    # shellcheck shell=bash disable=SC2034

    MAX_MEMBERS=15

    # The members' reports, by ordinal. A member that was not heard has none.
    address=() phase=() data=() uuid=() seqno=() configured=() recorded=() forks=()

    # take_report ORDINAL LINE. A malformed line, or another member's, is silence.
    take_report() {
      local pattern='^1 ([^ ]+) ([][0-9a-f:.]+) ([a-z]+) [0-9]+ ([a-z]+) ([0-9a-f-]{36}) (-1|[0-9]{1,18}) ([0-9]{1,2}) ([0-9]{1,2}) (-(,-?[0-9]+\.[0-9]+)*)$'
      [[ $2 =~ $pattern && ${BASH_REMATCH[1]} == "$SET-$1" ]] || return 0
      address[$1]=${BASH_REMATCH[2]} phase[$1]=${BASH_REMATCH[3]} data[$1]=${BASH_REMATCH[4]} uuid[$1]=${BASH_REMATCH[5]}
      seqno[$1]=${BASH_REMATCH[6]} configured[$1]=${BASH_REMATCH[7]} recorded[$1]=${BASH_REMATCH[8]} forks[$1]=${BASH_REMATCH[9]}
    }

    # collect asks every member that it has heard of, all at once. It leaves the
    # others' reports in $heard; each spell of waiting has a number of its own there.
    collect() {
      local i count=$((SELF + 1)) askers=() host line
      for i in "${configured[@]}" "${recorded[@]}"; do ((i <= count)) || count=$i; done
      for i in "${!phase[@]}"; do ((i < count)) || count=$((i + 1)); done
      # Before it founds a cluster, it looks for members that the spec does not count.
      if ((SELF == 0)) && [[ $(<"$RUN/state") == "claiming "*" empty "* ]]; then count=$MAX_MEMBERS; fi
      for ((i = 0; i < count; i++)); do
        host=$SET-$i.$PEER_DOMAIN
        if ((i == SELF)); then
          "$RUN/report.sh" >"$RUN/report-$i"
        else
          timeout 6 socat -u "OPENSSL:$host.:$ELECTION_PORT,pf=$FAMILY,connect-timeout=2,commonname=$host,$TLS_OPTIONS" - \
            >"$RUN/report-$i" 2>"$RUN/error-$i" &
          askers+=($!)
        fi
      done
      ((${#askers[@]} == 0)) || wait "${askers[@]}"
      address=() phase=() data=() uuid=() seqno=() configured=() recorded=() forks=() heard=
      for ((i = 0; i < count; i++)); do
        line=$(<"$RUN/report-$i")
        take_report "$i" "$line"
        ((i == SELF)) || [[ -z ${phase[i]:-} ]] || heard+=$line
      done
    }

    # follows ORDINAL FORKS: whether the member's data is part of that history. A
    # fork, "SEQNO.ID", is where an override left members out; one that went past
    # it on its own has writes that the cluster lacks, whatever the seqnos say now.
    follows() {
      local missed=${2#"${forks[$1]}"}
      [[ $2, == "${forks[$1]}",* ]] || return 1
      missed=${missed#,}
      [[ -z $missed ]] || ((seqno[$1] <= ${missed%%.*}))
    }

    waiting_for() { verdict=wait reason=$*; }

    # decide FORCED sets $verdict to join, bootstrap or wait, $reason to why, and
    # $lineage to the forks to remember. It reads only the reports.
    decide() {
      local i
      for i in "${!phase[@]}"; do
        [[ ${phase[i]} != primary ]] || { decide_to_join "$i"; return; }
      done
      for i in "${!phase[@]}"; do
        ((i == SELF)) || [[ ${phase[i]} == waiting ]] || { waiting_for "$SET-$i is ${phase[i]}"; return; }
      done
      decide_to_bootstrap "$1"
    }

    # Joining can erase this member's data, so that must be part of the cluster's.
    decide_to_join() {
      local primary=$1 remedy="; to discard it, delete this pod's claim and then the pod"
      verdict=join reason="$SET-$primary is in a primary component" lineage=${forks[primary]}
      if [[ ${data[SELF]} == empty || ${data[SELF]} == partial ]]; then
        return
      elif [[ ${uuid[SELF]} != "${uuid[primary]}" ]]; then
        waiting_for "this member's data (${uuid[SELF]}) is not from the running cluster (${uuid[primary]})$remedy"
      elif ! follows "$SELF" "$lineage" || [[ ${data[SELF]} == unreadable && ${forks[SELF]} != "$lineage" ]]; then
        waiting_for "this member has writes that an override left out of the running cluster$remedy"
      elif ((seqno[SELF] > seqno[primary])); then
        waiting_for "this member's data is newer than that of $SET-$primary"
      fi
    }

    # orphaned: whether others wait for an election, and none of them runs a server.
    orphaned() { [[ " ${phase[*]} " == *" waiting "* && ! " ${phase[*]} " =~ \ (primary|serving)\  ]]; }

    # await_turn turns a join into a wait while another member is joining.
    await_turn() {
      local i
      for i in "${!phase[@]}"; do
        if [[ $verdict == join && (${phase[i]} == starting || (${phase[i]} == claiming && $i -lt $SELF)) ]]; then
          waiting_for "$SET-$i is joining, and members join one at a time"
        fi
      done
    }

    decide_to_bootstrap() {
      local forced=$1 winner='' silent=() doubt='' i needed=0
      pick_winner "$forced"
      # Count from the spec, and from the last view of the newest members: after a
      # shrink while stopped, a removed member may hold newer data still.
      for i in "${!phase[@]}"; do
        ((configured[i] <= needed)) || needed=${configured[i]}
        if [[ -n $winner && ${data[i]} == data ]] && ((seqno[i] == seqno[winner] && recorded[i] > needed)); then
          needed=${recorded[i]}
        fi
      done
      for ((i = 0; i < needed; i++)); do [[ -n ${phase[i]:-} ]] || silent+=("$SET-$i"); done
      ((needed > 0)) || doubt="the spec asks for no members"
      ((${#silent[@]} == 0)) || doubt="no answer from ${silent[*]}, which may have newer data${doubt:+; $doubt}"

      if [[ -n $doubt ]] && ((!forced)); then
        waiting_for "$doubt"
      elif [[ -z $winner ]]; then
        waiting_for "no member has complete data, though a cluster has existed; restore a backup"
      elif ((winner != SELF)); then
        waiting_for "$SET-$winner is to start the cluster, at seqno ${seqno[winner]}"
      else
        verdict=bootstrap reason="this member is at seqno ${seqno[SELF]}, and no other is further"
        [[ ${data[SELF]} != empty ]] || reason="every member is empty"
        if [[ -n $doubt ]]; then
          reason="the override was used, in spite of this: $doubt"
          lineage+=",${seqno[SELF]}.$RANDOM$RANDOM"
        fi
        for i in "${!phase[@]}"; do
          [[ ${data[i]} != empty || ${data[SELF]} == empty ]] || reason+="; $SET-$i is empty, and writes that it alone held are gone"
        done
      fi
    }

    # pick_winner FORCED sets $winner: the highest seqno, and among equals the lowest
    # ordinal. It sets $doubt if the members' data cannot be compared.
    pick_winner() {
      local i history='' existed=0
      lineage=-
      # An override settles a conflict in favour of the member that it was used on.
      if (($1)) && [[ ${data[SELF]} == data ]]; then history=${uuid[SELF]} lineage=${forks[SELF]}; fi
      for i in "${!phase[@]}"; do
        [[ ${data[i]} == empty ]] || existed=1
        [[ ${data[i]} != unreadable ]] || doubt="the position of $SET-$i is unknown"
        [[ ${data[i]} == data ]] || continue
        : "${history:=${uuid[i]}}"
        if [[ ${uuid[i]} == "$history" && ${forks[i]}, == "$lineage",* ]]; then
          lineage=${forks[i]}
        elif [[ ${uuid[i]} != "$history" || $lineage, != "${forks[i]}",* ]]; then
          doubt="the members hold data of different clusters"
        fi
      done
      for i in "${!phase[@]}"; do
        if [[ ${data[i]} != data || ${uuid[i]} != "$history" ]] || ! follows "$i" "$lineage"; then continue; fi
        [[ -z $winner || $history != "$NO_UUID" ]] || doubt="several members hold data that has no position"
        if [[ -z $winner ]] || ((seqno[i] > seqno[winner])); then winner=$i; fi
      done
      if ((!existed)); then winner=$(($1 ? SELF : 0)); fi
      if (($1)) && [[ $history == "$NO_UUID" && ${data[SELF]} == data ]]; then winner=$SELF; fi
    }
  member.sh: |
    #!/bin/bash
    # The main container: finds or founds the cluster, runs the server in it, and
    # starts over when the server ends or is cut off.
    # shellcheck source-path=SCRIPTDIR source-path=SCRIPTDIR/../../internal/backups
    set -uo pipefail
    cd "$(dirname "$0")" || exit
    . ./common.sh
    . ./backups.sh
    . ./volume.sh
    . ./election.sh
    . ./accounts.sh

    # How long a server may stay outside a primary component, in seconds. Until it
    # stops, its position is unknown, and the others cannot elect.
    CUT_OFF_LIMIT=10
    # How long to let another member's join go first, in seconds. When two overlap,
    # the first can be left with a gap in its cache that fails the second's transfer.
    TURN_LIMIT=120
    # After this many failed joins in a row, ask for a full transfer.
    JOIN_TRIES=3
    # How long a join goes on without a primary to join, in seconds. A transfer whose
    # donor has lost power never ends by itself, and would block every election.
    ORPHAN_LIMIT=45
    # How often a volume that could not be read is tried again, in seconds.
    RETRY_READING=60

    server='' responder='' tls_digest='' failed_joins=0 spell=0 my_data=unreadable my_uuid=$NO_UUID my_seqno=-1

    # publish PHASE is what report.sh and probe.sh read.
    publish() { echo "$1 $spell $my_data $my_uuid $my_seqno" >"$RUN/state.new" && mv "$RUN/state"{.new,}; }

    # A sleep in the foreground would hold off the trap.
    pause() { sleep "$1" & wait $!; }

    alive() { [[ -n $1 ]] && kill -0 "$1" 2>/dev/null; }

    # keep_responder (re)starts the listener that answers the others, and fails if
    # the certificate has changed since the last call.
    keep_responder() {
      local before=$tls_digest
      tls_digest=$(cat "$TLS"/*.crt | sha256sum)
      [[ $tls_digest == "$before" ]] && alive "$responder" && return
      if alive "$responder"; then kill "$responder" && wait "$responder"; fi
      socat -T10 "OPENSSL-LISTEN:$ELECTION_PORT,pf=$FAMILY,reuseaddr,fork,max-children=32,$TLS_OPTIONS" "EXEC:$RUN/report.sh" 2>/dev/null &
      responder=$!
      [[ $tls_digest == "$before" ]]
    }

    # elect returns when $verdict is join or bootstrap. It fails when it is time to
    # inspect the volume again.
    elect() {
      local forced first_heard said='' said_at=0 quiet=1 began=$SECONDS turn_ends=$((SECONDS + TURN_LIMIT))
      spell=$RANDOM$RANDOM$RANDOM
      while true; do
        publish waiting
        keep_responder
        forced=0
        [[ ! -e $RUN/override ]] || forced=1
        collect
        decide "$forced"
        if [[ $verdict != wait ]]; then
          # Claim first and look again: of two claimants, at least one sees the other.
          first_heard=$heard
          publish claiming
          collect
          decide "$forced"
          [[ $verdict != bootstrap || $heard == "$first_heard" ]] || waiting_for "the members changed during the election"
        fi
        [[ $verdict == join ]] || turn_ends=$((SECONDS + TURN_LIMIT))
        ((SECONDS > turn_ends)) || await_turn
        echo "$reason" >"$RUN/reason"
        [[ $verdict == wait ]] || break
        # The first round knows only this member's own count.
        if ((!quiet)) && { [[ $reason != "$said" ]] || ((SECONDS > said_at + 60)); }; then
          log "waiting: $reason"
          grep -hs 'SSL_\|certificate' "$RUN"/error-* | head -n 1 >&2
          said=$reason said_at=$SECONDS
        fi
        [[ $my_data != unreadable ]] || ((SECONDS < began + RETRY_READING)) || return
        quiet=0
        pause 1
      done
      rm -f "$RUN/override"
      log "going to $verdict: $reason"
    }

    start_server() {
      local i peers='' position=$my_uuid:$my_seqno
      rm -f "$DATA/gvwstate.dat"
      if [[ $verdict == bootstrap ]]; then
        [[ $my_data != empty ]] || install_database || return
        allow_bootstrap || return
      else
        for i in "${!phase[@]}"; do [[ ${phase[i]} != primary ]] || peers+=${peers:+,}${address[i]}:4567; done
        if [[ $my_data != data ]] || ((failed_joins++ >= JOIN_TRIES)); then # Ask for a full transfer.
          rm -f "$DATA/grastate.dat"
          # Half a database must not pass for a whole one if this transfer is cut short too.
          [[ $my_data != partial ]] || rm -rf "${DATA:?}/mysql"
          position=$NO_UUID:-1
          remember series "$(server_series)" || return
        fi
      fi
      remember forks "$lineage" || return
      ((my_seqno >= 0)) || position=$NO_UUID:-1
      # In a session of its own, so that what a transfer leaves running can be found.
      setsid mariadbd --defaults-file="$RUN/my.cnf" --init-file="$RUN/admin.sql" \
        --wsrep-on --wsrep-start-position="$position" --wsrep-cluster-address="gcomm://$peers" &
      server=$!
    }

    upgrade_system_tables() {
      local series
      series=$(server_series)
      [[ $(recall series '') != "$series" ]] || return 0
      log "bringing the system tables up to $series"
      mariadb-upgrade --defaults-file="$RUN/my.cnf" --upgrade-system-tables --skip-write-binlog --force --silent &&
        remember series "$series"
    }

    # watch_server returns when the server has ended or has to.
    watch_server() {
      local status serving=0 primary_at=$SECONDS hosted_at=$SECONDS synced='' digest
      while alive "$server"; do
        mapfile -t status < <(server_status)
        if [[ ${status[0]:-Primary} == Primary ]]; then # also while it does not answer: that is the probe's business
          primary_at=$SECONDS
        elif ((SECONDS >= primary_at + CUT_OFF_LIMIT)); then
          log "this member is cut off from the primary component; stopping it to find or elect one"
          return
        fi
        if ((!serving && SECONDS >= hosted_at + 15)) && [[ $verdict == join ]]; then
          collect
          orphaned || hosted_at=$SECONDS
          ((SECONDS < hosted_at + ORPHAN_LIMIT)) || { log "the cluster that this member was joining is gone"; return; }
        fi
        if [[ ${status[0]:-} == Primary && ${status[3]:-} =~ ^(Synced|Donor) ]]; then
          ((serving)) || upgrade_system_tables
          digest=$(accounts_digest)
          [[ $digest == "$synced" ]] || ! sync_accounts || synced=$digest
          ((serving++)) || publish serving
          failed_joins=0
        fi
        if ((serving)) && ! keep_responder; then
          log "loading the renewed certificate"
          admin -e "FLUSH LOCAL SSL; SET GLOBAL wsrep_provider_options = 'socket.ssl_reload=1'" || tls_digest=
        fi
        pause $((serving ? 2 : 1))
      done
    }

    # stop_server SECONDS asks the server to stop, and kills it after that time.
    stop_server() {
      local deadline=$((SECONDS + $1))
      [[ -n $server ]] || return 0
      publish stopping
      kill "$server" 2>/dev/null
      while alive "$server" && ((SECONDS < deadline)); do sleep 0.2; done
      pkill -KILL --session "$server"
      wait "$server" 2>/dev/null
      server=
    }

    # A server that is still joining has nothing to flush, and may ignore the signal.
    on_term() {
      if [[ $(<"$RUN/state") == starting* && $verdict == join ]]; then stop_server 10; else stop_server 86400; fi
      exit 0
    }

    # Here and not in the init container, which lacks the extra mounts that it may name.
    check_config() {
      mkdir -p /tmp/check
      if ! mariadbd --defaults-file="$RUN/my.cnf" --datadir=/tmp/check --help --verbose >/dev/null 2>/tmp/check/log; then
        cat /tmp/check/log >&2
        log "the server refuses its configuration; see above, and mend the spec's config"
        exit 1
      fi
      rm -rf /tmp/check
    }

    trap on_term TERM INT
    rm -f "$RUN/override"
    verdict=
    check_config
    while true; do
      publish recovering
      keep_responder
      inspect_volume
      log "this member is: $my_data, at $my_uuid:$my_seqno"
      elect || continue
      publish starting
      if start_server; then watch_server; else pause 10; fi
      stop_server 15
      pause 1
    done
  notify.sh: |
    #!/bin/bash
    # The server calls this on each change of its view. It records how many ordinals
    # the latest primary component reached: those members may have newer data.
    # shellcheck source-path=SCRIPTDIR
    . "$(dirname "$0")/common.sh"

    [[ " $* " == *" --primary yes "* && " $* " =~ \ --members\ ([^ ]+) ]] || exit 0
    size=0
    IFS=, read -ra members <<<"${BASH_REMATCH[1]}"
    for member in "${members[@]}"; do
      if [[ $member =~ /$SET-([0-9]+)(/|$) ]] && ((BASH_REMATCH[1] >= size)); then size=$((BASH_REMATCH[1] + 1)); fi
    done
    ((size == 0)) || remember size "$size"
  override.sh: |
    #!/bin/bash
    # Lets this member start the cluster once, without the members that do not
    # answer. It still has to have the newest data among those that do.
    # shellcheck source-path=SCRIPTDIR
    . "$(dirname "$0")/common.sh"

    read -r phase _ <"$RUN/state"
    if [[ $phase != waiting ]]; then
      echo "Nothing to override: this member is $phase." >&2
      exit 1
    fi
    trap 'rm -f "$RUN/override"' EXIT
    touch "$RUN/override"
    for _ in {1..20}; do
      sleep 1
      [[ -e $RUN/override ]] || { echo "Starting: $(<"$RUN/reason")."; exit; }
    done
    echo "Not used: $(<"$RUN/reason")." >&2
    exit 1
  prepare.sh: |
    #!/bin/bash
    # The init container. It writes the pod's configuration, and copies the scripts
    # beside it so that a later change of the ConfigMaps cannot mix two versions.
    # shellcheck source-path=SCRIPTDIR
    set -euo pipefail
    SCRIPTS=$(dirname "$0")
    . "$SCRIPTS/common.sh"

    find_provider() {
      local path
      for path in ${GALERA_PROVIDER:-} /usr/lib{,64}/{galera/,galera-4/,}libgalera_smm.so; do
        [[ -f $path ]] && echo "$path" && return
        [[ -z ${GALERA_PROVIDER:-} ]] || break
      done
      log "this image has no ${GALERA_PROVIDER:-libgalera_smm.so in the usual places}; set providerPath"
      return 1
    }

    install -m 750 "$SCRIPTS"/*.sh "$RUN"
    provider=$(find_provider)

    # The admin account's password is this pod's alone, and each start sets it
    # without replicating it. So the scripts never depend on a Secret's value, or on
    # the accounts that a transfer, a restore or an old volume brought.
    password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
    umask 077
    cat >"$RUN/admin.sql" <<END
    SET SESSION wsrep_on = OFF, sql_log_bin = OFF;
    CREATE OR REPLACE USER setwright@localhost IDENTIFIED BY '$password';
    GRANT ALL PRIVILEGES ON *.* TO setwright@localhost WITH GRANT OPTION;
    END

    provider_options="socket.ssl=yes;socket.ssl_cert=$TLS/tls.crt;socket.ssl_key=$TLS/tls.key;socket.ssl_ca=$TLS/ca.crt"
    provider_options+=";gmcast.listen_addr=tcp://$ANY_ADDRESS:4567;$(<"$CONFIG/provider-options")"
    cat "$CONFIG"/{galera,galera_custom}.cnf - >"$RUN/my.cnf" <<END

    [mysqld]
    wsrep_provider = "$provider"
    wsrep_provider_options = "$provider_options"
    wsrep_cluster_name = $CLUSTER_NAME
    wsrep_node_name = $POD_NAME
    wsrep_node_address = $ADDRESS:4567
    wsrep_sst_receive_address = $ADDRESS:4444
    wsrep_sst_auth = setwright:$password

    [sst]
    sockopt = ,pf=$FAMILY

    [client]
    user = setwright
    password = $password
    END
  probe.sh: |
    #!/bin/bash
    # probe.sh startup|liveness|readiness. Waiting, recovering and receiving a
    # transfer take as long as they take: only a server that hangs is restarted.
    # shellcheck source-path=SCRIPTDIR
    . "$(dirname "$0")/common.sh"

    read -r phase _ <"$RUN/state" || exit
    case $1 in
      liveness) [[ $phase != serving ]] || server_status >/dev/null ;;
      readiness)
        [[ $phase == serving ]] || { echo "$phase: $(cat "$RUN/reason" 2>/dev/null)"; exit 1; }
        mapfile -t status < <(server_status)
        # A donor keeps serving during a mariabackup transfer.
        [[ ${status[0]} == Primary && ${status[3]} =~ ^(Synced|Donor) ]] || { echo "${status[0]:-no answer} ${status[3]}"; exit 1; }
        ;;
    esac
  report.sh: |
    #!/bin/bash
    # Prints this member's report for an election. The first field is the format's
    # version: members of two releases meet during a rolling update.
    # shellcheck source-path=SCRIPTDIR
    . "$(dirname "$0")/common.sh"

    read -r phase spell data uuid seqno <"$RUN/state"
    if [[ $phase == serving ]]; then
      mapfile -t status < <(server_status)
      [[ ${status[0]} != Primary ]] || phase=primary data=data uuid=${status[1]} seqno=${status[2]}
    fi
    echo "1 $POD_NAME $ADDRESS $phase $spell $data $uuid $seqno $(<"$CONFIG/members") $(recall size 0) $(recall forks -)"
  volume.sh: |
    # What is on the data volume.
    # shellcheck shell=bash disable=SC2034

    # inspect_volume sets my_data, my_uuid and my_seqno. The server must be stopped.
    # my_data is one of:
    #   empty       nothing, and never part of a cluster
    #   partial     no usable data, but a cluster existed: a transfer was cut short
    #   unreadable  files whose position is unknown; they may be the newest
    #   data        a database at my_uuid:my_seqno
    inspect_volume() {
      my_uuid=$NO_UUID my_seqno=-1
      [[ ! -e $DATA/.setwright-installing ]] || clear_failed_install
      # Our transfers set this mark for incremental joins too, and erase nothing before
      # they make .sst. An rsync transfer, on a volume from elsewhere, writes in place.
      if [[ -e $DATA/.setwright-forks && -d $DATA/mysql && ! -d $DATA/.sst ]]; then rm -f "$DATA/sst_in_progress"; fi
      if [[ -e $DATA/sst_in_progress || -d $DATA/.sst ]]; then
        my_data=partial
      elif [[ -d $DATA/mysql && ! -d $DATA/mysql/mysql ]]; then
        read_position
      elif [[ -n $(files_on_volume ! -name '.setwright-*' ! -name 'gra*' ! -name 'g*.dat' ! -name 'galera.cache' ! -name '*.pid') ]]; then
        my_data=unreadable
        log "$DATA holds files, but no database at its root"
      elif [[ -n $(files_on_volume ! -name '.setwright-*.new') ]]; then
        my_data=partial
      else
        my_data=empty
      fi
    }

    files_on_volume() { find "$DATA" -mindepth 1 -maxdepth 1 ! -name lost+found ! -name '.snapshot*' "$@"; }

    # The marker goes last, so that this can be cut short too.
    clear_failed_install() {
      files_on_volume ! -name .setwright-installing -exec rm -rf {} + && rm "$DATA/.setwright-installing"
    }

    read_position() {
      local saved position
      saved=$(cat "$DATA/grastate.dat" 2>/dev/null)
      my_data=data
      [[ ! $saved =~ uuid:\ *([0-9a-f-]{36}) ]] || my_uuid=${BASH_REMATCH[1]}
      if [[ $my_uuid != "$NO_UUID" && $saved =~ seqno:\ *([0-9]+) ]]; then
        my_seqno=${BASH_REMATCH[1]}
        return
      fi
      log "no clean position is saved; recovering it"
      mariadbd --defaults-file="$RUN/my.cnf" --wsrep-on --wsrep-recover --wsrep-cluster-address=gcomm:// \
        --skip-networking --log-error=/tmp/recovery.err &
      wait $!
      position=$(grep -o 'Recovered position: .*' /tmp/recovery.err | tail -n 1)
      if [[ ! $position =~ ([0-9a-f-]{36}):(-?[0-9]+) ]]; then
        tail -n 20 /tmp/recovery.err >&2
        my_data=unreadable
      elif [[ ${BASH_REMATCH[1]} != "$NO_UUID" ]]; then
        my_uuid=${BASH_REMATCH[1]} my_seqno=${BASH_REMATCH[2]}
      fi
      rm -f /tmp/recovery.err
    }

    # allow_bootstrap writes the position too: Galera ignores a start position whose
    # uuid is not the one in this file, and a crash during DDL zeroes that one.
    allow_bootstrap() {
      printf '# GALERA saved state\nversion: 2.1\nuuid:    %s\nseqno:   %s\nsafe_to_bootstrap: 1\n' \
        "$my_uuid" "$my_seqno" >"$DATA/grastate.dat"
    }

    server_series() { mariadbd --no-defaults --version | grep -oE '[0-9]+\.[0-9]+' | head -n 1; }

    # install_database fills an empty volume. Until it has finished, the volume
    # still counts as empty.
    install_database() {
      local backup=
      [[ -z ${RESTORE_FROM:-} ]] || backup=$(checked_backup) || return
      log "creating the database"
      remember installing yes || return
      if ! mariadb-install-db --defaults-file="$RUN/my.cnf" --datadir="$DATA" --skip-test-db --skip-name-resolve \
        --auth-root-socket-user=root >/tmp/install.log 2>&1; then
        cat /tmp/install.log >&2
        return 1
      fi
      if [[ -n $backup ]]; then load_backup "$backup"; else remember series "$(server_series)"; fi || return
      sync -f "$DATA" && rm "$DATA/.setwright-installing" && sync "$DATA"
    }

    checked_backup() {
      local backup
      backup=$(find_backup "$RESTORE_FROM" .sql.gz) || return
      if ! gzip -dc "$backup" | tail -n 2 | grep -q '^-- Dump completed' || ! gzip -t "$backup"; then
        log "refusing to restore $backup: it is truncated or damaged"
        return 1
      fi
      echo "$backup"
    }

    load_backup() {
      local loader status
      log "restoring $1"
      mariadbd --defaults-file="$RUN/my.cnf" --init-file="$RUN/admin.sql" --skip-networking --skip-log-bin \
        --event-scheduler=OFF --max-allowed-packet=1G --innodb-flush-log-at-trx-commit=0 &
      loader=$!
      until admin -e '' 2>/dev/null; do
        kill -0 "$loader" || return
        sleep 0.5
      done
      gzip -dc "$1" | admin --binary-mode --max-allowed-packet=1G
      status=$?
      kill "$loader"
      wait "$loader" && return "$status"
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
    guard.setwright.io/certificates: keep; generated; members would not trust each
      other; see "Changing the CA" in the manual
    guard.setwright.io/replication: 'while-stopped; tls 11.4 db-galera.demo.svc.cluster.local;
      make a full stop: apply the old spec with replicas 0, and this one when the
      pods are gone'
    guard.setwright.io/version: no-downgrade; 11.4; restore a dump into a new cluster
    setwright.io/guard-detail-certificates: CA Secret db-ca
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
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/instance: db
      app.kubernetes.io/name: mariadb
  serviceName: db-galera
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: galera
        setwright.io/config: 510c1dad5af05e7bc75ab61f88b97ff9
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
        - name: PEER_DOMAIN
          value: db-galera.demo.svc.cluster.local
        - name: MARIADB_HOME
          value: /var/lib/pod-config-data
        image: docker.io/library/mariadb:11.4.14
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
          failureThreshold: 6
          periodSeconds: 10
          successThreshold: 1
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
          periodSeconds: 5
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
          failureThreshold: 150
          periodSeconds: 2
          successThreshold: 1
          timeoutSeconds: 10
        volumeMounts:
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
        - name: CLUSTER_NAME
          value: ccda03053bfdc362c45d7edd
        - name: GALERA_PROVIDER
        image: docker.io/library/mariadb:11.4.14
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
              name: db-root
              optional: true
      - name: tls
        secret:
          defaultMode: 288
          items:
          - key: tls.crt
            path: tls.crt
          - key: tls.key
            path: tls.key
          - key: ca.crt
            path: ca.crt
          secretName: db-tls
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
