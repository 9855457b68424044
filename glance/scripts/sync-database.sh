# shellcheck shell=sh
glance-manage "$@" db sync && glance-manage "$@" db load_metadefs
