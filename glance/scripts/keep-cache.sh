# shellcheck shell=sh
# Cleans and prunes this replica's cache, every $1 seconds. The rest are options.
trap 'exit 0' TERM
interval=$1
shift
while true; do
  sleep "$interval" &
  wait $!
  glance-cache-cleaner "$@" && glance-cache-pruner "$@" && echo "cleaned and pruned the cache"
done
