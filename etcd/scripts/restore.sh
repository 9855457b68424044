# Restores a snapshot file, or a running cluster's data, into a staging directory.
# shellcheck shell=sh

STAGING_DIRECTORY=$VOLUME_DIRECTORY/restoring
SOURCE_PKI=/etc/etcd/pki/source
# Keeps the revision from going backwards, unless the lost cluster took more
# writes than this after the snapshot. It is the amount in etcd's recovery guide.
REVISION_BUMP=1000000000

# restore_snapshot SOURCE EXPECTED_REVISION CLUSTER_TOKEN prints the revision of
# SOURCE, which is "endpoint" or a path. An empty EXPECTED_REVISION accepts any.
restore_snapshot() (
  rm -rf "$STAGING_DIRECTORY" && mkdir "$STAGING_DIRECTORY" || return
  if [ "$1" = endpoint ]; then restore_from_endpoint "$2" "$3"; else restore_from_file "$@"; fi
)

install_restored_data() { sync && mv -T "$STAGING_DIRECTORY/data" "$DATA_DIRECTORY" && rm -rf "$STAGING_DIRECTORY" && sync; }

refuse_restore() { log "refusing to restore $*" && return 1; }

parse_revision() { sed -n 's/^"Revision" : //p' | sed -n 1p; }

# check_revision SOURCE ACTUAL EXPECTED
check_revision() { [ "${3:-$2}" = "$2" ] || refuse_restore "$1: it is at revision $2, expected $3"; }

# restore_from_file PATH EXPECTED_REVISION CLUSTER_TOKEN
restore_from_file() {
  revision=$(etcdutl snapshot status --write-out=fields "$1" | parse_revision)
  [ -n "$revision" ] || refuse_restore "$1: it is unreadable, truncated or damaged" || return
  check_revision "$1" "$revision" "$2" || return
  unpack_snapshot "$1" "$3" --bump-revision="$REVISION_BUMP" --mark-compacted || return
  log "restored revision $revision from $1"
  echo "$revision"
}

# restore_from_endpoint EXPECTED_REVISION CLUSTER_TOKEN keeps the revision and the
# history, since no write of the source is lost.
restore_from_endpoint() {
  # The source's revision can be above its snapshot's, after a compacted delete.
  revision=$(get_source_revision)
  [ -n "$revision" ] || refuse_restore "${RESTORE_ENDPOINT:-}: it does not answer" || return
  check_revision "$RESTORE_ENDPOINT" "$revision" "$1" || return
  run_source_etcdctl 5h snapshot save "$STAGING_DIRECTORY/snapshot.db" >&2 || return
  unpack_snapshot "$STAGING_DIRECTORY/snapshot.db" "$2" || return
  sleep 10
  latest_revision=$(get_source_revision)
  [ "$latest_revision" = "$revision" ] || refuse_restore "$RESTORE_ENDPOINT: the source was written to after the snapshot" \
    "(revision $revision, now ${latest_revision:-unknown}); stop its writers" || return
  log "restored revision $revision from $RESTORE_ENDPOINT"
  echo "$revision"
}

get_source_revision() { run_source_etcdctl 10s get --count-only --write-out=fields any | parse_revision; }

# run_source_etcdctl TIMEOUT ARGUMENT... never presents this cluster's certificate.
run_source_etcdctl() (
  unset ETCDCTL_CACERT ETCDCTL_CERT ETCDCTL_KEY ETCDCTL_USER ETCDCTL_PASSWORD
  if [ -d "$SOURCE_PKI" ]; then
    export ETCDCTL_CACERT="$SOURCE_PKI/ca.crt" ETCDCTL_CERT="$SOURCE_PKI/tls.crt" ETCDCTL_KEY="$SOURCE_PKI/tls.key"
  fi
  run_etcdctl "${RESTORE_ENDPOINT:?the bootstrap restores from an endpoint, but restore.endpoint is not set}" "$@"
)

# unpack_snapshot PATH CLUSTER_TOKEN [FLAG...] also verifies the snapshot's hash.
unpack_snapshot() {
  snapshot_path=$1 cluster_token=$2
  shift 2
  etcdutl snapshot restore "$snapshot_path" --data-dir="$STAGING_DIRECTORY/data" --name="$POD_NAME" --initial-cluster="$INITIAL_CLUSTER" \
    --initial-cluster-token="$cluster_token" --initial-advertise-peer-urls="$PEER_URL" "$@" >&2 ||
    refuse_restore "$snapshot_path: it is truncated or damaged, or does not fit the volume"
}
