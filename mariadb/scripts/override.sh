#!/bin/bash
# Lets this member start the cluster once, without the members that do not answer.
# It still has to have the newest data among those that do.
# shellcheck source-path=SCRIPTDIR source-path=SCRIPTDIR/../../internal/scripts/member
cd "$(dirname "$0")" || exit
. ./common.sh
. ./volume-state.sh
. ./sql.sh
. ./protocol.sh

# A partitioned server is stopped and its position recovered first, which takes longer.
read -r _ _ _ phase _ < <(format_report 1)
case $phase in
  waiting) timeout_seconds=20 ;;
  serving) timeout_seconds=60 ;;
  *) echo "Nothing to override: this member is $phase." >&2 && exit 1 ;;
esac
trap 'rm -f "$RUN_DIRECTORY/override"' EXIT
touch "$RUN_DIRECTORY/override"
while ((SECONDS < timeout_seconds)); do
  sleep 1
  [[ -e $RUN_DIRECTORY/override ]] || { echo "Starting: $(<"$RUN_DIRECTORY/reason")."; exit; }
done
echo "Not used: $(<"$RUN_DIRECTORY/reason")." >&2
exit 1
