#!/bin/bash
# The server calls this on each change of its view, before it commits a write in the
# new one. It records the members of each primary view: they may have newer data.
# shellcheck source-path=SCRIPTDIR source-path=SCRIPTDIR/../../internal/scripts/member
cd "$(dirname "$0")" || exit
. ./common.sh
. ./volume-state.sh
. ./view.sh

[[ " $* " == *" --primary yes "* && " $* " =~ \ --members\ ([^ ]+) ]] || exit 0
read -r size view < <(parse_view "${BASH_REMATCH[1]}")
# An outdated view must not stay. Deleting works on a full volume too.
{ write_state size "$size" && write_state view "$view"; } || delete_state view
