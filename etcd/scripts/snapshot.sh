# The backup Job. ENDPOINT is the URL of the client Service.
# shellcheck shell=sh
set -eu
partial=$(start_backup)
# Without this check, saving would wait for hours for an unreachable cluster.
run_etcdctl "$ENDPOINT" 10s endpoint status
run_etcdctl "$ENDPOINT" 5h snapshot save "$partial"
etcdutl snapshot status "$partial"
finish_backup "$partial" .db
