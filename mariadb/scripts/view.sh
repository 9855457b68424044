# Maps the node names in a Galera view to ordinals.
# shellcheck shell=bash

# parse_view MEMBERS prints the SIZE and VIEW of protocol.sh for a comma-separated list
# of "UUID/NAME/ADDRESS". A name that is no pod's, such as a truncated one, makes VIEW "-".
parse_view() {
  local ordinal members ordinals=() size
  IFS=, read -ra members <<<"$1"
  size=${#members[@]}
  for ((ordinal = 0; ordinal < MAX_MEMBERS; ordinal++)); do
    [[ $1/ == *-"$ordinal"/* && $1/ == */"$(format_node_name "$SET_NAME-$ordinal")"/* ]] || continue
    ordinals+=("$ordinal")
    ((ordinal < size)) || size=$((ordinal + 1))
  done
  ((${#ordinals[@]} == ${#members[@]})) || ordinals=(-)
  (IFS=, && echo "$size ${ordinals[*]}")
}
