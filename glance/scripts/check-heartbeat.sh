# shellcheck shell=sh
# Succeeds if the file $1, which files/heartbeat.py writes, is less than 15 seconds old.
read -r heartbeat _ <"$1" && read -r uptime _ </proc/uptime && [ $((${uptime%.*} - ${heartbeat%.*})) -lt 15 ]
