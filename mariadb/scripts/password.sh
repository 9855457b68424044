# The one reader of password files, for the members and the backup Job.
# shellcheck shell=bash

# read_password VARIABLE FILE sets VARIABLE to the exact bytes of FILE, a final
# newline included. It fails for a file that is missing or empty, or has a NUL byte.
read_password() { [[ -s $2 ]] && ! IFS= read -r -d '' "$1" <"$2"; }

# hash_password PASSWORD prints the mysql_native_password hash, so that no password
# is ever SQL text, or reaches a log or another member.
hash_password() { printf '*%s' "$(printf %s "$1" | openssl sha1 -binary | sha1sum | cut -c1-40 | tr a-f A-F)"; }

# allow_password_hashes STATEMENTS prints STATEMENTS in a form that works with a
# password validation plugin, which otherwise rejects every hash.
allow_password_hashes() {
  printf '%s;\n' 'SET @strict = @@global.strict_password_validation' 'SET GLOBAL strict_password_validation = OFF' \
    "$1" 'SET GLOBAL strict_password_validation = @strict'
}
