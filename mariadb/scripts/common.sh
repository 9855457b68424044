# Paths and identity that every script of a member shares.
# shellcheck shell=bash disable=SC2034

VOLUME_DIRECTORY=/var/lib/mysql
CONFIG_DIRECTORY=/var/lib/config-data
SECRETS_DIRECTORY=/var/lib/secrets
TLS_DIRECTORY=/var/lib/tls
# In memory, and deleted with the pod: scripts, configuration, socket and phase.
RUN_DIRECTORY=/var/lib/pod-config-data

MAX_MEMBERS=15
NO_UUID=00000000-0000-0000-0000-000000000000
OWN_ORDINAL=${POD_NAME##*-}
SET_NAME=${POD_NAME%-*}

if [[ $POD_IP == *:* ]]; then
  OWN_ADDRESS="[$POD_IP]" WILDCARD_ADDRESS="[::]" IP_FAMILY=ip6
else
  OWN_ADDRESS=$POD_IP WILDCARD_ADDRESS=0.0.0.0 IP_FAMILY=ip4
fi

# format_node_name POD_NAME prints the wsrep_node_name. Galera keeps 31 characters,
# so a longer name loses its start and keeps its ordinal.
format_node_name() { echo "${1:${#1} > 31 ? ${#1} - 31 : 0}"; }

# get_cluster_name prints the wsrep_cluster_name, which differs between namespaces:
# 24 hex digits of the SHA-256 of PEER_DOMAIN after its length as a varint. Running
# members have this name, so the formula cannot change.
get_cluster_name() {
  local length=${#PEER_DOMAIN} prefix
  printf -v prefix '\\x%02x' "$length"
  ((length < 128)) || printf -v prefix '\\x%02x\\x%02x' $((length & 127 | 128)) $((length >> 7))
  printf '%b%s' "$prefix" "$PEER_DOMAIN" | sha256sum | cut -c1-24
}

# sleep_interruptibly SECONDS. A sleep in the foreground would delay the TERM trap.
sleep_interruptibly() { sleep "$1" & wait $!; }

# is_running PID
is_running() { [[ -n $1 ]] && kill -0 "$1" 2>/dev/null; }
