#!/bin/bash
# Prints the PEM private key in the file $1 in a format that the server can parse. An
# EC PRIVATE KEY block (SEC 1) is converted to PKCS #8; any other key is printed unchanged.
# The image has no openssl, so DER is processed here as hexadecimal text.
set -euo pipefail

# encode_der TAG CONTENT prints one DER element.
encode_der() {
  local length=$((${#2} / 2))
  if ((length < 128)); then
    printf '%s%02x%s' "$1" "$length" "$2"
  elif ((length < 256)); then
    printf '%s81%02x%s' "$1" "$length" "$2"
  else
    printf '%s82%04x%s' "$1" "$length" "$2"
  fi
}

reject_key() {
  echo "The EC private key in $1 must be unencrypted and use a named curve." >&2
  exit 1
}

grep -q 'BEGIN EC PRIVATE KEY' "$1" || exec cat "$1"

key=$(sed -n '/BEGIN EC PRIVATE KEY/,/END EC PRIVATE KEY/{/-----/!p}' "$1" | tr -d '[:space:]' | base64 -d | od -An -v -tx1 | tr -d ' \n') || reject_key "$1"

# RFC 5915: SEQUENCE { INTEGER 1, OCTET STRING privateKey, [0] { OID curve }, [1] publicKey }
[[ $key =~ ^30(81)?..02010104(..)(.*)$ ]] || reject_key "$1"
optional_fields=${BASH_REMATCH[3]:2*16#${BASH_REMATCH[2]}}
[[ $optional_fields =~ ^a0(..)(06.*)$ ]] || reject_key "$1"
curve_oid=${BASH_REMATCH[2]:0:2*16#${BASH_REMATCH[1]}}

# RFC 5208: SEQUENCE { INTEGER 0, SEQUENCE { OID id-ecPublicKey, OID curve }, OCTET STRING key }
pkcs8=$(encode_der 30 "020100$(encode_der 30 "06072a8648ce3d0201$curve_oid")$(encode_der 04 "$key")")
echo '-----BEGIN PRIVATE KEY-----'
for ((offset = 0; offset < ${#pkcs8}; offset += 2)); do printf '%b' "\\x${pkcs8:offset:2}"; done | base64 -w 64
echo '-----END PRIVATE KEY-----'
