# The defragmentation Job. ENDPOINT is the URL of the client Service.
# shellcheck shell=sh
set -eu

# fits_quota HOST compares the member's own metrics, which cover a quota from env too.
fits_quota() {
  fetch_http "$1" 2381 /metrics | awk '
    $1 == "etcd_mvcc_db_total_size_in_bytes" { size = $2 + 0 }
    $1 == "etcd_server_quota_backend_bytes" { quota = $2 + 0 }
    END { exit !(size < quota) }'
}

# Without this check, the next command would wait 5 minutes for an unreachable cluster.
run_etcdctl "$ENDPOINT" 10s endpoint status
# etcdctl takes the members one at a time, continues after one that fails, and
# reports that failure at the end.
run_etcdctl "$ENDPOINT" 5m defrag --cluster

alarms=$(run_etcdctl "$ENDPOINT" 10s alarm list)
case $alarms in
  '') exit ;;
  *CORRUPT*) echo "not disarming, since etcdctl would disarm the CORRUPT alarm too: $alarms" >&2 && exit 1 ;;
esac
members=$(run_etcdctl "$ENDPOINT" 10s member list)
for host in $(echo "$members" | awk -F', ' '{ split($4, part, "[/:]"); print part[4] }'); do
  if ! fits_quota "$host"; then
    echo "the NOSPACE alarm stays: the database of $host is not below the quota; delete keys and compact, or raise quota" >&2
    exit 1
  fi
done
run_etcdctl "$ENDPOINT" 10s alarm disarm
echo "disarmed the NOSPACE alarm"
