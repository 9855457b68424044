# shellcheck shell=sh
# As process 1, tail itself would ignore the signal to stop.
trap 'exit 0' TERM
tail -n+1 -F "$1" 2>/dev/null &
wait $!
