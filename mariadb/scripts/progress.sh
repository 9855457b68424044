# Tells a server that is slow to become synced from one that has stalled.
# shellcheck shell=bash

# get_progress_counters SERVER_PID SERVER_STATUS prints a line that changes while the
# server applies writes, receives a transfer, or reads and writes its files.
get_progress_counters() {
  local pid workers='socat|mbstream|mariabackup|mariadb-backup' worker_bytes=0
  # The transfer script polls while it receives into .sst; otherwise its work is progress.
  [[ -d $VOLUME_DIRECTORY/.sst ]] || workers+='|bash|wsrep_sst_maria'
  for pid in $(pgrep --session "$1" -x "$workers"); do worker_bytes=$((worker_bytes + $(count_io_bytes "$pid"))); done
  # An idle server writes only log lines, so it counts in MiB.
  echo "$2 $worker_bytes $(($(count_io_bytes "$1") >> 20)) $(ss -Htin '( sport = :4444 or sport = :4568 )' | grep -o 'bytes_received:[0-9]*')"
}

# count_io_bytes PID prints the bytes read and written, or 0 if the process has exited.
count_io_bytes() {
  local read_bytes=0 written_bytes=0
  { read -r _ read_bytes && read -r _ written_bytes; } 2>/dev/null <"/proc/$1/io"
  echo $((read_bytes + written_bytes))
}
