#!/bin/bash
# An init container: downloads artifacts, given as URL HASH TYPE NAME in turn.
set -euo pipefail
target=/opt/infinispan/server/lib/external-artifacts
trust=()
[[ ! -f /etc/encrypt/artifacts/ca.crt ]] || trust=(--cacert /etc/encrypt/artifacts/ca.crt)

while (($#)); do
  url=$1 hash=$2 type=$3 name=$4
  shift 4
  file=/tmp/artifact.$type
  curl --fail --silent --show-error --location --globoff --retry 4 --retry-connrefused "${trust[@]}" --output "$file" --url "$url"
  if ! "${hash%%:*}sum" --check --status <<<"${hash#*:}  $file"; then
    echo "$name does not have the hash $hash" >&2
    exit 1
  fi
  if [[ $type == file ]]; then
    cp "$file" "$target/$name"
  else
    # The image has no unzip or gzip, but the server's own tool unpacks both.
    mkdir -p /tmp/unpacked/lib
    HOME=/tmp /opt/infinispan/bin/cli.sh install --overwrite --server-root=/tmp/unpacked "$file"
    cp -r /tmp/unpacked/lib/. "$target"
  fi
  rm -rf "$file" /tmp/unpacked
  echo "installed $name"
done
