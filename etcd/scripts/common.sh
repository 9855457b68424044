# Paths and names that the scripts of the main container share.
# shellcheck shell=sh disable=SC2034

VOLUME_DIRECTORY=/var/run/etcd
DATA_DIRECTORY=$VOLUME_DIRECTORY/pod_$POD_NAME
WAL_DIRECTORY=${ETCD_WAL_DIR:-$DATA_DIRECTORY/member/wal}
SET_NAME=${POD_NAME%-*}
PEER_URL=https://$POD_NAME.$PEER_DOMAIN:2380

# has_wal is etcd's own test for a member that has started before.
has_wal() { ls "$WAL_DIRECTORY"/*.wal >/dev/null 2>&1; }

# The WAL goes first, so that an interrupted call leaves a member without data.
delete_data() { rm -f "$WAL_DIRECTORY"/*.wal && rm -rf "$DATA_DIRECTORY"; }

# list_member_names prints the pod names in the ConfigMap's member list.
list_member_names() { echo "${INITIAL_CLUSTER:-}" | tr , '\n' | cut -d= -f1 | xargs; }
