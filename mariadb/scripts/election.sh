# The election loop: asks the other members until decision.sh lets this one start.
# shellcheck shell=bash

# Seconds to let another member's join go first; see join-order.sh.
JOIN_TURN_TIMEOUT=120
# Seconds after which an unreadable volume is inspected again.
INSPECTION_INTERVAL=60

# run_election VOLUME prints "ACTION FORKS DONORS PRIMARY_ADDRESS...", where ACTION is
# join or bootstrap. It fails when it is time to inspect the volume again.
run_election() {
  local volume=$1 round=$RANDOM$RANDOM$RANDOM start_time=$SECONDS turn_deadline=$((SECONDS + JOIN_TURN_TIMEOUT))
  local reports action forks reason joiner
  publish_phase waiting "$round" "$volume"
  while true; do
    { read -r action forks reason && read -r -d '' reports; } < <(run_election_round "$round" "$volume")
    [[ $action == join ]] || turn_deadline=$((SECONDS + JOIN_TURN_TIMEOUT))
    if [[ $action == join ]] && ((SECONDS <= turn_deadline)) && joiner=$(find_earlier_joiner "$POD_NAME" "$reports"); then
      action=wait reason="$joiner is joining, and its transfer goes first"
    fi
    echo "$reason" >"$RUN_DIRECTORY/reason"
    [[ $action == wait ]] || break
    [[ $(get_phase) == waiting ]] || publish_phase waiting "$round" "$volume"
    [[ $reason != "no answer"* ]] || reason+=$(describe_tls_error)
    log_waiting "$reason"
    [[ $volume != unreadable* ]] || ((SECONDS < start_time + INSPECTION_INTERVAL)) || return
    # Each request costs the answering pod CPU time, which its recovery or transfer needs.
    if ((SECONDS < start_time + 20)); then sleep 0.5; else sleep 1.5; fi
  done
  publish_phase starting "$round" "$volume"
  rm -f "$RUN_DIRECTORY/override"
  log "going to $action: $reason"
  echo "$action $forks $(choose_donors "$POD_NAME" "$reports") $(list_addresses primary "$reports" | xargs)"
}

# run_election_round ROUND VOLUME prints the decision, and then the reports behind it.
# A member claims first and then looks again: of two claimants, at least one sees the other.
run_election_round() {
  local is_forced=0 minimum_count=0 first_reports reports decision
  [[ ! -e $RUN_DIRECTORY/override ]] || is_forced=1
  reports=$(collect_reports)
  decision=$(decide_start "$OWN_ORDINAL" "$is_forced" "$reports")
  if [[ $decision == bootstrap* ]] || { [[ $decision == join* ]] && ! find_earlier_joiner "$POD_NAME" "$reports" >/dev/null; }; then
    # Before a first install, look for members that the spec does not count.
    [[ $decision != bootstrap* || $2 != empty* ]] || minimum_count=$MAX_MEMBERS
    publish_phase claiming "$@"
    first_reports=$reports reports=$(collect_reports "$minimum_count")
    [[ $decision != join* ]] || reports=$(wait_for_later_claimants "$reports")
    decision=$(decide_start "$OWN_ORDINAL" "$is_forced" "$reports")
    if [[ $decision == bootstrap* && $(omit_own_report "$reports") != "$(omit_own_report "$first_reports")" ]]; then
      decision="wait - the members changed during the election"
    fi
  fi
  printf '%s\n' "$decision" "$reports"
}

# wait_for_later_claimants REPORTS prints reports in which no higher ordinal claims a
# conflicting join. Such a member either withdraws, or has looked before this one claimed.
wait_for_later_claimants() {
  local reports=$1 deadline=$((SECONDS + 5))
  while ((SECONDS < deadline)) && [[ -n $(list_conflicting_joiners "$POD_NAME" "$reports") ]] && ! find_earlier_joiner "$POD_NAME" "$reports" >/dev/null; do
    sleep 0.2
    reports=$(collect_reports)
  done
  echo "$reports"
}
