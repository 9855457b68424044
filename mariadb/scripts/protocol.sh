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
