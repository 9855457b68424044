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
