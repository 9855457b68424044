# Requests to etcd members, for the main container and the Jobs.
# shellcheck shell=sh

PATH=/usr/local/bin:/tools

# run_etcdctl ENDPOINT TIMEOUT ARGUMENT... passes its settings as variables:
# etcdctl refuses a flag if the spec's env sets the variable for it.
run_etcdctl() (
  export ETCDCTL_ENDPOINTS="$1" ETCDCTL_COMMAND_TIMEOUT="$2" ETCDCTL_DIAL_TIMEOUT=10s
  unset ETCDCTL_WRITE_OUT
  shift 2
  exec etcdctl "$@"
)

# fetch_http HOST PORT PATH prints the response body, and fails unless the status is 200.
# wget's own timeout option crashes in Debian's BusyBox.
fetch_http() { timeout 2 wget -q -Y off -O - "http://$1.:$2$3" 2>/dev/null; }
