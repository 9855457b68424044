# Which joins may overlap. Nothing here reads a file or the network.
#
# Two servers that connect to the group at once can delay each other by 7 s, so each
# waits until the other is receiving its transfer.
#
# When two transfers overlap, the first joiner can be left with a gap in its cache, which
# fails the second's transfer if it becomes the donor. So joins overlap only if both
# prefer established members as their donors. Both also have to expect an incremental
# transfer, since a full one would keep the donor from the other for a long time.
# shellcheck shell=bash

# The number of writes by which a member can lag and still expect an incremental transfer.
MAX_INCREMENTAL_LAG=10000

# expects_incremental_transfer POD REPORTS.
expects_incremental_transfer() {
  local pod phase data seqno integrity own_seqno='' primary_seqno=''
  while read -r _ pod _ phase _ data _ seqno _ _ _ integrity _; do
    [[ $phase != primary ]] || primary_seqno=$seqno
    [[ $pod != "$1" || $data != data || $integrity != intact || $seqno == -1 ]] || own_seqno=$seqno
  done <<<"$2"
  [[ -n $own_seqno && -n $primary_seqno ]] && ((primary_seqno - own_seqno <= MAX_INCREMENTAL_LAG))
}

# list_conflicting_joiners POD REPORTS prints "POD PHASE" for each other member that is
# joining, or claims to, and whose join may not overlap with that of POD.
list_conflicting_joiners() {
  local pod phase
  while read -r _ pod _ phase _; do
    [[ $pod != "$1" && $phase =~ ^(claiming|starting|receiving)$ ]] || continue
    { [[ $phase == receiving ]] && expects_incremental_transfer "$1" "$2" && expects_incremental_transfer "$pod" "$2"; } || echo "$pod $phase"
  done <<<"$2"
}

# find_earlier_joiner POD REPORTS prints a member whose join goes first, or fails.
find_earlier_joiner() {
  local pod phase
  while read -r pod phase; do
    if [[ -n $pod && ($phase != claiming || ${pod##*-} -lt ${1##*-}) ]]; then echo "$pod" && return; fi
  done <<<"$(list_conflicting_joiners "$@")"
  return 1
}

# choose_donors POD REPORTS prints the wsrep_sst_donor list, or "-" to let Galera choose.
# The final comma lets it choose another donor when none of these is available.
choose_donors() {
  local pod phase donors=''
  expects_incremental_transfer "$@" || { echo - && return; }
  while read -r _ pod _ phase _; do [[ $phase != primary ]] || donors+=$(format_node_name "$pod"),; done <<<"$2"
  echo "$donors"
}
