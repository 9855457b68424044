# The election's rules, which docs/mariadb.md explains. Nothing here reads a file or
# the network. decide_start declares one array for each report field, indexed by
# ordinal; the functions below it only read those arrays, and print their results.
# shellcheck shell=bash

# decide_start ORDINAL IS_FORCED REPORTS prints "ACTION FORKS REASON" for that member.
# ACTION is join, bootstrap or wait, and FORKS the history to record before starting.
decide_start() {
  local -a phase=() data=() uuid=() seqno=() replicas=() size=() forks=() integrity=() view=()
  local own=$1 is_forced=$2 i
  parse_reports "$3"
  for i in "${!phase[@]}"; do
    [[ ${phase[i]} != primary ]] || { decide_join "$own" "$i"; return; }
  done
  for i in "${!phase[@]}"; do
    ((i == own)) || [[ ${phase[i]} =~ ^(waiting|recovering|full)$ ]] || { echo "wait - $SET_NAME-$i is ${phase[i]}"; return; }
  done
  decide_bootstrap "$own" "$is_forced"
}

# decide_join ORDINAL PRIMARY. Joining can erase the member's data, so that has to be
# part of the cluster's history.
decide_join() {
  local own=$1 primary=$2 remedy="to discard it, delete this pod's PersistentVolumeClaim and then the pod"
  if [[ ${data[own]} == empty || ${data[own]} == partial ]]; then
    :
  elif [[ ${uuid[own]} != "${uuid[primary]}" ]]; then
    echo "wait - this member's data (${uuid[own]}) is not from the running cluster (${uuid[primary]}); $remedy" && return
  elif ! is_in_history "$own" "${forks[primary]}" || [[ ${data[own]} == unreadable && ${forks[own]} != "${forks[primary]}" ]]; then
    echo "wait - this member has writes that an override left out of the running cluster; $remedy" && return
  elif ((seqno[own] > seqno[primary])); then
    echo "wait - this member's data is newer than that of $SET_NAME-$primary" && return
  fi
  echo "join ${forks[primary]} $SET_NAME-$primary is in a primary component"
}

# is_in_history ORDINAL FORKS. A member that went past a fork without taking part in
# it has writes that the cluster lacks, whatever the seqnos say now.
is_in_history() {
  local missed_forks=${2#"${forks[$1]}"}
  [[ $2, == "${forks[$1]}",* ]] || return 1
  missed_forks=${missed_forks#,}
  [[ -z $missed_forks ]] || ((seqno[$1] <= ${missed_forks%%.*}))
}

# decide_bootstrap ORDINAL IS_FORCED
decide_bootstrap() {
  local own=$1 is_forced=$2 history_uuid history_forks obstacle winner
  local -a newest
  read -r history_uuid history_forks obstacle < <(choose_history "$own" "$is_forced")
  mapfile -t newest < <(list_newest_members "$history_uuid" "$history_forks")
  winner=$(choose_winner "$own" "$is_forced" "$history_uuid" "${newest[@]}")
  obstacle=$(describe_missing_members "${newest[@]}" || echo "$obstacle")
  if [[ -n $obstacle ]] && ((!is_forced)); then
    echo "wait - $obstacle"
  elif [[ -z $winner ]]; then
    echo "wait - no member has complete data, though a cluster has existed; restore a backup"
  elif ((winner != own)); then
    echo "wait - $SET_NAME-$winner is to start the cluster, at seqno ${seqno[winner]}"
  elif [[ -n $obstacle ]]; then
    echo "bootstrap $history_forks,${seqno[own]}.$RANDOM$RANDOM the override was used, in spite of this: $obstacle"
  else
    echo "bootstrap $history_forks $(describe_bootstrap "$own")"
  fi
}

# list_candidates prints the ordinals whose reports are final.
list_candidates() {
  local i
  for i in "${!phase[@]}"; do [[ ${phase[i]} =~ ^(recovering|full)$ ]] || echo "$i"; done
}

# choose_history ORDINAL IS_FORCED prints "UUID FORKS [CONFLICT]": the history to
# continue, and why the members' data cannot be compared. An override decides a
# conflict in favour of its member.
choose_history() {
  local i history_uuid='' history_forks=- conflict='' data_count=0
  if (($2)) && [[ ${data[$1]} == data ]]; then history_uuid=${uuid[$1]} history_forks=${forks[$1]}; fi
  for i in $(list_candidates); do
    [[ ${data[i]} != unreadable ]] || conflict="the position of $SET_NAME-$i is unknown"
    [[ ${data[i]} == data ]] || continue
    : "${history_uuid:=${uuid[i]}}"
    if [[ ${uuid[i]} == "$history_uuid" && ${forks[i]}, == "$history_forks",* ]]; then
      history_forks=${forks[i]}
    elif [[ ${uuid[i]} != "$history_uuid" || $history_forks, != "${forks[i]}",* ]]; then
      conflict="the members hold data of different clusters"
    fi
    if [[ ${uuid[i]} == "$NO_UUID" ]] && ((data_count++)); then conflict="several members hold data that has no position"; fi
  done
  echo "${history_uuid:--} $history_forks $conflict"
}

# list_newest_members UUID FORKS prints the ordinals with that history's highest seqno.
list_newest_members() {
  local i newest=()
  for i in $(list_candidates); do
    if [[ ${data[i]} != data || ${uuid[i]} != "$1" ]] || ! is_in_history "$i" "$2"; then continue; fi
    if ((${#newest[@]} == 0)) || ((seqno[i] > seqno[newest[0]])); then newest=(); fi
    if ((${#newest[@]} == 0)) || ((seqno[i] == seqno[newest[0]])); then newest+=("$i"); fi
  done
  ((${#newest[@]} == 0)) || printf '%s\n' "${newest[@]}"
}

# choose_winner ORDINAL IS_FORCED UUID NEWEST... prints the member to bootstrap, if
# there is one. Among the newest it prefers one that is in all their views, or the
# others could later resume without it; then an intact one; then the lowest ordinal.
choose_winner() {
  local own=$1 is_forced=$2 history_uuid=$3 i other rank best_rank=-1 winner=''
  shift 3
  for i; do
    rank=2
    for other; do [[ ${view[other]} == - || ,${view[other]}, == *,$i,* ]] || rank=0; done
    [[ ${integrity[i]} != intact ]] || rank=$((rank + 1))
    ((rank <= best_rank)) || winner=$i best_rank=$rank
  done
  if ((is_forced)) && [[ $history_uuid == "$NO_UUID" && ${data[own]} == data ]]; then winner=$own; fi
  if are_all_empty; then winner=$((is_forced ? own : 0)); fi
  echo "$winner"
}

are_all_empty() {
  local i
  for i in $(list_candidates); do [[ ${data[i]} == empty ]] || return; done
}

# list_required_members NEWEST... prints the ordinals that have to answer. Every later
# primary view includes a member of the newest members' view, which would then be
# newer still. So that view is enough while all of its members have their data.
# Otherwise every member is required that the spec or that view counts.
list_required_members() {
  local i count=0 is_view_enough=$# view_members=''
  for i in "${!phase[@]}"; do ((replicas[i] <= count)) || count=${replicas[i]}; done
  for i; do
    ((size[i] <= count)) || count=${size[i]}
    if [[ ${view[i]} == - ]]; then is_view_enough=0; else view_members+=" ${view[i]//,/ }"; fi
  done
  for i in $view_members; do
    [[ ${data[i]:-} != empty && ${data[i]:-} != partial ]] || is_view_enough=0
  done
  if ((is_view_enough)); then tr ' ' '\n' <<<"$view_members" | grep . | sort -nu; else seq 0 $((count - 1)); fi
}

# describe_missing_members NEWEST... prints why the reports are incomplete, and fails
# if they are complete.
describe_missing_members() {
  local i silent_names='' obstacles=''
  for i in $(list_required_members "$@"); do
    case ${phase[i]:-} in
      '') silent_names+=" $SET_NAME-$i" ;;
      recovering) obstacles+="; $SET_NAME-$i is recovering" ;;
      full) obstacles+="; the volume of $SET_NAME-$i is full" ;;
    esac
  done
  [[ -z $silent_names ]] || obstacles="; no answer from$silent_names, which may have newer data$obstacles"
  [[ ${replicas[*]} =~ [1-9] ]] || obstacles+="; the spec asks for no members"
  [[ -n $obstacles ]] && echo "${obstacles#; }"
}

# describe_bootstrap ORDINAL
describe_bootstrap() {
  local i reason="this member is at seqno ${seqno[$1]}, and no other is further"
  [[ ${data[$1]} != empty ]] || { echo "every member is empty" && return; }
  for i in "${!phase[@]}"; do
    [[ ${data[i]} != empty ]] || reason+="; $SET_NAME-$i is empty, and writes that it alone held are gone"
  done
  echo "$reason"
}
