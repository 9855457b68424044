# The first start of a cluster. The first member writes a bootstrap record once
# every initial member has reported an empty volume, and the others copy it:
#
#   VOLUME_IDS REVISION SOURCE
#
#   VOLUME_IDS  the initial members' volumes, comma-separated. No other volume
#               starts as an initial member, so a replaced volume cannot vote
#   REVISION    the revision that every member restores, or 0
#   SOURCE      none, endpoint, or the path of the snapshot file
# shellcheck shell=sh

# create_bootstrap VOLUME_IDS writes the record only after the restore has
# succeeded, so that a wrong source can still be corrected in the spec.
create_bootstrap() {
  source=none revision=0
  if [ -n "${RESTORE_ENDPOINT:-}" ]; then
    source=endpoint
  elif [ -n "${RESTORE_FROM:-}" ]; then
    source=$(find_backup "$RESTORE_FROM" .db) || return
  fi
  if [ "$source" != none ]; then
    revision=$(restore_snapshot "$source" "${RESTORE_REVISION:-}" "$(get_cluster_token "$1")") || return
  fi
  write_state bootstrap "$1 $revision $source" && install_initial_data "$source"
}

# follow_bootstrap RECORD
follow_bootstrap() {
  read -r volume_ids revision source <<END
$1
END
  # Published before the restore, so that a replaced first member writes no second record.
  write_state bootstrap "$1" && publish_report "$(get_volume_state)" || return
  if [ "$source" != none ]; then
    restore_snapshot "$source" "$revision" "$(get_cluster_token "$volume_ids")" >/dev/null || return
  fi
  install_initial_data "$source"
}

# install_initial_data SOURCE also deletes what an interrupted first start left.
install_initial_data() { delete_data && { [ "$1" = none ] || install_restored_data; }; }

# get_cluster_token VOLUME_IDS gives each bootstrap its own cluster and member IDs,
# so that etcd itself rejects a member of an earlier cluster.
get_cluster_token() { echo "$PEER_DOMAIN-${1%%,*}"; }

# start_initial_member FLAG...
start_initial_member() {
  log "starting as an initial member of a new cluster"
  run_etcd "$@" --initial-cluster-state=new --initial-cluster="$INITIAL_CLUSTER" \
    --initial-cluster-token="$(get_cluster_token "$(read_state bootstrap '' | cut -d' ' -f1)")"
}
