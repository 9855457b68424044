# The main container: decides whether and how this member may start, and then
# runs etcd. The arguments are etcd's flags. docs/etcd.md explains the rules.
# shellcheck shell=sh
set -u

REQUIRED_FREE_MEBIBYTES=4
FORCE_NEW_CLUSTER_FILE=$VOLUME_DIRECTORY/force-new-cluster

# wait_forever REASON is for a condition that only a new pod can change.
wait_forever() { while true; do log_waiting "$1" && sleep 1; done; }

# A copy of the objects, or of the volume, has the peer URLs of the original
# members, and would replicate with them.
check_identity() {
  case $PEER_DOMAIN in
    "$SET_NAME.$POD_NAMESPACE.svc."*) ;;
    *) wait_forever "these objects were rendered for $PEER_DOMAIN; render them and their credentials for the namespace $POD_NAMESPACE" ;;
  esac
  if has_wal && [ "$(read_state peer-url "$PEER_URL")" != "$PEER_URL" ]; then
    wait_forever "the volume belongs to the member $(read_state peer-url ''); use restore to copy a cluster"
  fi
}

wait_for_free_space() {
  rm -rf "$STAGING_DIRECTORY" # A failed restore may be what filled the volume.
  until has_free_space "$REQUIRED_FREE_MEBIBYTES"; do
    log_waiting "$(describe_full_volume "$REQUIRED_FREE_MEBIBYTES")"
    sleep 1
  done
}

# The variables are read when the container starts, so exiting refreshes them.
check_member_list() {
  case ,${INITIAL_CLUSTER:-} in *",$POD_NAME="*) return ;; esac
  log "$POD_NAME is not in the member list; replicas alone does not resize a cluster, set membership.members"
  exit 1
}

# run_etcd FLAG... runs etcd and the background tasks, and exits with etcd's status.
run_etcd() {
  publish_report data
  copy_loaded_certificates
  etcd "$@" &
  etcd_pid=$!
  trap 'kill "$etcd_pid"; wait "$etcd_pid"; exit' TERM INT
  record_first_start &
  promote_learner &
  watch_certificates "$etcd_pid" &
  wait "$etcd_pid"
  exit
}

# Once there is a WAL the member may have voted, so an empty volume must never
# take its place: the volume ID, which admits it to the bootstrap, is deleted.
record_first_start() {
  until has_wal; do sleep 0.1; done
  delete_state volume-id
  write_state peer-url "$PEER_URL"
}

# start_with_data FLAG...
start_with_data() {
  if [ -e "$FORCE_NEW_CLUSTER_FILE" ]; then
    rm "$FORCE_NEW_CLUSTER_FILE" && sync "$VOLUME_DIRECTORY" || exit
    log "$FORCE_NEW_CLUSTER_FILE exists: starting a cluster of one from this member's data"
    set -- "$@" --force-new-cluster
  fi
  # Members that open their databases at the same moment wait 7 s for each other's
  # initial corruption check, so each ordinal starts 0.3 s after the previous one.
  delay_tenths=$((${POD_NAME##*-} * 3))
  sleep "$((delay_tenths / 10)).$((delay_tenths % 10))"
  run_etcd "$@" --initial-cluster-state=existing
}

# start_without_data FLAG... returns if the member may not start yet.
start_without_data() {
  has_state peer-url || has_state volume-id || write_state volume-id "$(cat /proc/sys/kernel/random/uuid)" || return
  publish_report "$(get_volume_state)"
  decision=$(get_decision)
  case $decision in
    create*) create_bootstrap "${decision#* }" && start_initial_member "$@" ;;
    follow*) follow_bootstrap "${decision#* }" && start_initial_member "$@" ;;
    join*) has_state peer-url || write_state peer-url "$PEER_URL" ;;
  esac
  # A member that cannot restore, or gets no report, can still join a quorum.
  endpoint=$(find_endpoint_with_quorum)
  case ${endpoint:+quorum}:$decision in
    :create* | :follow*) sleep 5 ;; # The restore has logged its error.
    :*) log_waiting "${decision#* }" ;;
    # The quorum may come from a bootstrap that began after the reports were read.
    quorum:wait*) get_decision | grep -q ^follow || join_cluster "$endpoint" "$@" ;;
    *) join_cluster "$endpoint" "$@" ;;
  esac
}

get_decision() { decide_start "$POD_NAME" "$(list_member_names)" "$INITIAL_CLUSTER_STATE" "$(collect_reports)"; }

trap 'exit 0' TERM INT
check_identity
serve_report
wait_for_free_space
discard_learner_data
if has_wal; then start_with_data "$@"; fi
check_member_list
while true; do
  wait_for_free_space
  start_without_data "$@"
  sleep 0.5
done
