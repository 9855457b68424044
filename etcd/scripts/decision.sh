# The rules for a member that has no data. Nothing here reads a file or the network.
# shellcheck shell=sh

# decide_start NAME MEMBER_NAMES CLUSTER_STATE REPORTS prints one of:
#
#   follow RECORD      NAME's volume is an initial member of that bootstrap record
#   join REASON        a cluster has existed, so only its quorum can admit NAME
#   wait REASON        no member has reported an earlier cluster, but NAME may not bootstrap
#   create VOLUME_IDS  every initial member is empty, and NAME is the first of them
#
# REPORTS is the output of collect_reports, and includes NAME's own.
decide_start() (
  name=$1 member_names=$2 cluster_state=$3 reports=$4
  record=$(find_bootstrap_record "$(get_volume_id "$name" "$reports")" "$reports")
  silent_names=$(for member in $member_names; do [ -n "$(get_volume_id "$member" "$reports")" ] || echo "$member"; done | xargs)
  holder_names=$(printf '%s\n' "$reports" | awk '$2 == "data" { print $1 }' | xargs)
  if [ -n "$record" ]; then
    printf '%s\n' "follow $record"
  elif printf '%s\n' "$reports" | awk '$2 != "empty" || NF > 3 { found = 1 } END { exit !found }'; then
    echo "join this member has no data and can only join through a quorum;" \
      "members with data: ${holder_names:-none}${silent_names:+; no answer from $silent_names}"
  elif [ "$cluster_state" != new ]; then
    echo "wait membership is set, so this member can only join through a quorum${silent_names:+; no answer from $silent_names}"
  elif [ -n "$silent_names" ]; then
    echo "wait no answer from $silent_names, which may hold data"
  elif [ "$name" != "${member_names%% *}" ]; then
    echo "wait every member is empty, and ${member_names%% *} is to bootstrap the cluster"
  else
    echo "create $(for member in $member_names; do get_volume_id "$member" "$reports"; done | xargs | tr ' ' ,)"
  fi
)

# get_volume_id NAME REPORTS
get_volume_id() { printf '%s\n' "$2" | awk -v name="$1" '$1 == name { print $3 }'; }

# find_bootstrap_record VOLUME_ID REPORTS prints a record that lists VOLUME_ID.
find_bootstrap_record() {
  printf '%s\n' "$2" | awk -v id="$1" 'index("," $4 ",", "," id ",") && NF > 3' | sed -n 1p | cut -d' ' -f4-
}
