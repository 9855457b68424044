# Joins a cluster that has quorum: remove the old member, add a learner, promote it.
# The state file "learner" exists from the first step until the promotion.
# shellcheck shell=sh

# Seconds in which whoever added a learner can promote it without an error.
EXTERNAL_PROMOTION_TIMEOUT=60

# find_endpoint_with_quorum prints another member's client URL, or nothing.
find_endpoint_with_quorum() {
  for member in $(list_member_names); do
    [ "$member" = "$POD_NAME" ] || print_endpoint_if_ready "$member.$PEER_DOMAIN" &
  done | sed -n 1p
}

# print_endpoint_if_ready HOST. Readiness includes a linearizable read. On etcd 3.5
# a learner is ready too, though it serves no membership request.
print_endpoint_if_ready() {
  fetch_http "$1" 2381 /readyz >/dev/null && ! fetch_http "$1" 2381 /metrics | grep -q '^etcd_server_is_learner 1' && echo "https://$1:2379"
}

# change_membership ENDPOINT ARGUMENT... runs "etcdctl member", and prints its
# output or, if it fails, only its error message.
change_membership() (
  endpoint=$1
  shift
  output=$(run_etcdctl "$endpoint" 5s member "$@" 2>&1) && echo "$output" && return
  echo "etcdctl member $1 at $endpoint failed: $(echo "$output" | tail -n 1)"
  return 1
)

# describe_own_member MEMBER_LIST prints "ID ROLE" for this pod's peer URL, or
# nothing. ROLE is voter, learner or unstarted-learner.
describe_own_member() {
  echo "$1" | awk -F', ' -v url="$PEER_URL" '$4 == url { print $1, ($6 != "true" ? "voter" : $2 == "started" ? "learner" : "unstarted-learner") }'
}

# format_initial_cluster MEMBER_LIST takes the names from the peer URLs, since an
# unstarted member has none.
format_initial_cluster() {
  echo "$1" | awk -F', ' 'NF == 6 { split($4, part, "[/.]"); printf "%s%s=%s", separator, part[3], $4; separator = "," }'
}

# join_cluster ENDPOINT FLAG... returns if a step fails; the caller retries.
join_cluster() {
  if ! result=$(register_learner "$1") || ! result=$(change_membership "$1" list); then
    log_waiting "$result"
    return
  fi
  shift
  delete_data || return
  log "starting as a learner"
  run_etcd "$@" --initial-cluster-state=existing --initial-cluster="$(format_initial_cluster "$result")"
}

# register_learner ENDPOINT leaves a learner with this pod's peer URL that has never
# run. Any other member with that URL may have votes or log entries that are lost.
register_learner() (
  member_list=$(change_membership "$1" list) || { echo "$member_list" && return 1; }
  own_member=$(describe_own_member "$member_list")
  delete_state volume-id && write_state peer-url "$PEER_URL" || return
  if [ "${own_member#* }" = unstarted-learner ] && [ "$INITIAL_CLUSTER_STATE" = existing ] && ! has_state learner; then
    write_state learner external
    return
  fi
  write_state learner own || return
  if [ -n "$own_member" ]; then
    result=$(change_membership "$1" remove "${own_member% *}") || { echo "$result" && return 1; }
    log "removed the member ${own_member% *}, whose data is lost"
  fi
  change_membership "$1" add "$POD_NAME" --learner --peer-urls="$PEER_URL"
)

# get_own_role prints "ENDPOINT ID ROLE", and fails without a quorum.
get_own_role() (
  endpoint=$(find_endpoint_with_quorum)
  [ -n "$endpoint" ] && member_list=$(change_membership "$endpoint" list) && echo "$endpoint $(describe_own_member "$member_list")"
)

# A learner has no vote, so one that was interrupted starts over at no risk. Without
# a quorum to confirm its role it keeps its data: it may have been promoted.
discard_learner_data() {
  has_state learner && has_wal || return 0
  case $(get_own_role) in
    *learner) log "discarding the data of an interrupted learner" && delete_data ;;
  esac
}

# promote_learner runs beside etcd, which refuses the promotion until the learner
# has caught up.
promote_learner() {
  promotion_time=0
  [ "$(read_state learner '')" != external ] || promotion_time=$(($(date +%s) + EXTERNAL_PROMOTION_TIMEOUT))
  while has_state learner && sleep 0.5; do
    # shellcheck disable=SC2046 # The three fields become the arguments.
    set -- $(get_own_role)
    if [ "${3:-}" = voter ]; then
      delete_state learner
      log "this member is a voting member"
    elif [ "${3:-}" = learner ] && [ "$(date +%s)" -ge "$promotion_time" ]; then
      result=$(change_membership "$1" promote "$2") || log_waiting "$result"
    fi
  done
}
