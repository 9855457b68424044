# The report that tells the other members what this member's volume holds. It is
# one line, served over HTTP for as long as the container runs:
#
#   1 HOST STATE VOLUME_ID [BOOTSTRAP_RECORD]
#
#   1                 the format version
#   HOST              the member's DNS name; a stale DNS record can lead to another pod
#   STATE             empty: no data, and no sign of an earlier cluster
#                     lost:  no usable data, but a cluster has existed
#                     data:  etcd runs, or has a WAL
#   VOLUME_ID         random, from the first start on the volume until there is a WAL; else -
#   BOOTSTRAP_RECORD  see bootstrap.sh
# shellcheck shell=sh

REPORT_PORT=2382
REPORT_DIRECTORY=/tools/http

get_volume_state() {
  if has_wal; then
    echo data
  elif has_state peer-url || [ -n "$(ls -A "$DATA_DIRECTORY" 2>/dev/null)" ]; then
    echo lost
  else
    echo empty
  fi
}

# publish_report STATE
publish_report() {
  printf '%s\n' "1 $POD_NAME.$PEER_DOMAIN $1 $(read_state volume-id -) $(read_state bootstrap '')" >"$REPORT_DIRECTORY.new" &&
    mv "$REPORT_DIRECTORY.new" "$REPORT_DIRECTORY/report"
}

serve_report() {
  rm -rf "$REPORT_DIRECTORY"
  mkdir "$REPORT_DIRECTORY"
  httpd -f -p "$REPORT_PORT" -h "$REPORT_DIRECTORY" &
}

# collect_reports prints "NAME STATE VOLUME_ID [BOOTSTRAP_RECORD]" for each member
# that answers. It asks every possible ordinal: an unlisted member may hold data.
collect_reports() {
  for ordinal in 0 1 2 3 4 5 6; do fetch_report "$SET_NAME-$ordinal" & done | sort
}

# fetch_report NAME. It reads this member's own report without a DNS query, whose
# negative answer the other members would get from the cache.
fetch_report() {
  if [ "$1" = "$POD_NAME" ]; then
    line=$(cat "$REPORT_DIRECTORY/report")
  else
    line=$(fetch_http "$1.$PEER_DOMAIN" "$REPORT_PORT" /report)
  fi
  case $line in "1 $1.$PEER_DOMAIN "*) printf '%s\n' "$1 ${line#1 * }" ;; esac
}
