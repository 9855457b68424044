#!/bin/bash
# Answers one request on the election port. protocol.sh defines the format.
# shellcheck source-path=SCRIPTDIR source-path=SCRIPTDIR/../../internal/scripts/member
cd "$(dirname "$0")" || exit
. ./common.sh
. ./volume-state.sh
. ./sql.sh
. ./protocol.sh

read -r -t 1 requested_version
if [[ -n $requested_version ]]; then format_report 2; else format_report 1; fi
