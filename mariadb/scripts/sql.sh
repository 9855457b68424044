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
