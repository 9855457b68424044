#!/bin/bash
# The init container: writes the accounts and the key stores, in memory.
set -euo pipefail
umask 077
cd /opt/infinispan/server/conf
rm -f ./*.properties ./*.pem

# add_account REALM NAME ROLES PASSWORD_FILE. The builder allows only names and
# roles that need no escaping.
add_account() {
  local password
  password=$(cat "$4" && echo .)
  password=${password%.}
  if [[ -z $password || $password == *[[:cntrl:]]* || $password == " "* || $password == *" " ]]; then
    echo "The password of $2 is empty, holds a line break or control character, or has a space at one end." \
      "The server would read another password than the Secret has." >&2
    return 1
  fi
  printf '%s=%s\n' "$2" "${password//\\/\\\\}" >>"$1-passwords.properties"
  printf '%s=%s\n' "$2" "$3" >>"$1-roles.properties"
}

# join_pem OUTPUT FILE... concatenates PEM files, which may lack a final newline.
join_pem() {
  local file
  for file in "${@:2}"; do cat "$file" && echo; done >"$1"
}

# write_keystore OUTPUT DIRECTORY: the server reads a key and its certificates from one file.
write_keystore() {
  bash /etc/config/convert-key.sh "$2/tls.key" | join_pem "$1" - "$2/tls.crt"
}

echo "#\$REALM_NAME=admin\$" >admin-passwords.properties
echo "#\$REALM_NAME=default\$" >user-passwords.properties
add_account admin operator admin /etc/security/admin/password
while read -r name roles; do
  add_account user "$name" "$roles" "/etc/security/user/$name"
done </etc/config/users

[[ ! -f /etc/encrypt/keystore/tls.key ]] || write_keystore keystore.pem /etc/encrypt/keystore
[[ ! -f /etc/encrypt/member/tls.key ]] || write_keystore member.pem /etc/encrypt/member
if [[ -d /etc/encrypt/truststore && ! -f /etc/encrypt/truststore/truststore.p12 ]]; then
  mapfile -t trusted < <(grep -l 'BEGIN CERTIFICATE' /etc/encrypt/truststore/*)
  ((${#trusted[@]})) || { echo "The Secret of trusted client certificates holds none in PEM." >&2 && exit 1; }
  join_pem truststore.pem "${trusted[@]}"
fi
