#!/bin/sh
# Mounted over the storage tools, which have to run in the node's namespaces.
exec nsenter --all --target 1 -- "$0" "$@"
