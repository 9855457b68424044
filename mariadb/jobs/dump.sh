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
