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
