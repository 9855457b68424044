# Bash reads this file before each script that the server starts (BASH_ENV). It adjusts
# the donor's side of the image's transfer script, which has no options for this.
# shellcheck shell=bash

if [[ $0 == *wsrep_sst_mariabackup && " $* " == *" --role donor "* ]]; then
  # TCP_USER_TIMEOUT (6:18) ends a transfer that is stuck for 60 s, which would
  # otherwise keep the donor's locks for a quarter of an hour.
  extra_socat_options=,connect-timeout=5,setsockopt-int=6:18:60000

  # Between its two connections the donor sleeps for 10 s, to let the joiner listen
  # again. It retries the second connection for as long instead. The first is never
  # retried: it could reach the joiner's next attempt, and make that fail too.
  sleep() {
    [[ $1 == 10 ]] || { command sleep "$@"; return; }
    extra_socat_options+=,retry=20,interval=0.5
    command sleep 0.5
  }

  socat() {
    local arguments=("$@")
    [[ ${arguments[-1]} != openssl-connect:* ]] || arguments[-1]+=$extra_socat_options
    command socat "${arguments[@]}"
  }
fi
