# Determines what the data volume holds. The server must be stopped.
# shellcheck shell=bash

# inspect_volume prints a VOLUME, as protocol.sh defines it.
inspect_volume() {
  local data=empty
  ! has_state installing || clear_failed_install
  # Our transfers create sst_in_progress for incremental joins too, and erase nothing
  # before they create .sst. An rsync transfer, on a volume from elsewhere, writes in place.
  if has_state forks && [[ -d $VOLUME_DIRECTORY/mysql && ! -d $VOLUME_DIRECTORY/.sst ]]; then rm -f "$VOLUME_DIRECTORY/sst_in_progress"; fi
  if [[ -e $VOLUME_DIRECTORY/sst_in_progress || -d $VOLUME_DIRECTORY/.sst ]]; then
    data=partial
  elif [[ -d $VOLUME_DIRECTORY/mysql && ! -d $VOLUME_DIRECTORY/mysql/mysql ]]; then
    inspect_database
    return
  elif [[ -n $(list_volume_files ! -name '.setwright-*' ! -name 'gra*' ! -name 'g*.dat' ! -name 'galera.cache' ! -name '*.pid') ]]; then
    data=unreadable
    log "$VOLUME_DIRECTORY holds files, but no database at its root"
  elif [[ -n $(list_volume_files ! -name '.setwright-*.new') ]]; then
    data=partial
  fi
  echo "$data $NO_UUID -1 intact"
}

# list_volume_files [FIND_EXPRESSION...]
list_volume_files() { find "$VOLUME_DIRECTORY" -mindepth 1 -maxdepth 1 ! -name lost+found ! -name '.snapshot*' "$@"; }

# The state file goes last, so that this can be interrupted too.
clear_failed_install() { list_volume_files ! -name .setwright-installing -exec rm -rf {} + && delete_state installing; }

# delete_transfer_files frees the space of an interrupted transfer. The directory
# stays, since it marks the volume as partial.
delete_transfer_files() { [[ ! -d $VOLUME_DIRECTORY/.sst ]] || find "$VOLUME_DIRECTORY/.sst" -mindepth 1 -delete; }

# inspect_database prints the VOLUME for an existing database.
inspect_database() {
  local saved_state uuid=$NO_UUID integrity=suspect position
  saved_state=$(cat "$VOLUME_DIRECTORY/grastate.dat" 2>/dev/null)
  if [[ $saved_state =~ uuid:\ *([0-9a-f-]{36}) && ${BASH_REMATCH[1]} != "$NO_UUID" ]]; then uuid=${BASH_REMATCH[1]} integrity=intact; fi
  if [[ $uuid != "$NO_UUID" && $saved_state =~ seqno:\ *([0-9]+) ]]; then
    echo "data $uuid ${BASH_REMATCH[1]} intact"
  elif ! position=$(recover_position); then
    echo "unreadable $uuid -1 $integrity"
  elif [[ $position == "$NO_UUID"* ]]; then
    echo "data $uuid -1 $integrity"
  else
    echo "data $position $integrity"
  fi
}

# recover_position runs crash recovery and prints "UUID SEQNO".
recover_position() {
  local error_log=/tmp/recovery.err
  log "no clean position is saved; recovering it"
  rm -f "$error_log"
  delete_unwritten_tc_log
  mariadbd --defaults-file="$RUN_DIRECTORY/my.cnf" "${MAINTENANCE_OPTIONS[@]}" --wsrep-on --wsrep-recover \
    --wsrep-cluster-address=gcomm:// --innodb-buffer-pool-load-at-startup=OFF --innodb-buffer-pool-dump-at-shutdown=OFF --log-error="$error_log" >&2
  if [[ $(<"$error_log") =~ Recovered\ position:\ ([0-9a-f-]{36}):(-?[0-9]+) ]]; then
    echo "${BASH_REMATCH[1]} ${BASH_REMATCH[2]}"
  else
    tail -n 20 "$error_log" >&2
    return 1
  fi
}

# A server that starts on a full volume leaves a tc.log without a header, and no later
# server starts with that file. Without a header it holds no transaction.
delete_unwritten_tc_log() {
  local path=$VOLUME_DIRECTORY/tc.log
  if [[ -f $path && ! $(od -An -N4 -tx1 "$path") =~ [1-9a-f] ]]; then rm "$path"; fi
}

# allow_bootstrap UUID SEQNO writes the position too: Galera ignores a start position
# whose UUID is not the one in this file, and a crash during DDL zeroes that one.
allow_bootstrap() {
  printf '# GALERA saved state\nversion: 2.1\nuuid:    %s\nseqno:   %s\nsafe_to_bootstrap: 1\n' "$1" "$2" >"$VOLUME_DIRECTORY/grastate.new" &&
    mv "$VOLUME_DIRECTORY"/grastate.{new,dat}
}
