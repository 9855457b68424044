# Makes the databases and accounts match the spec and the mounted Secrets.
# shellcheck shell=bash

get_accounts_digest() { sha256sum "$CONFIG_DIRECTORY/accounts" "$SECRETS_DIRECTORY"/* 2>/dev/null; }

# sync_accounts processes the lines "ROLE USER DATABASE". The builder allows only
# names that need no escaping.
sync_accounts() {
  local role user database status=0
  while read -r role user database; do
    sync_account "$role" "$user" "$database" </dev/null || status=1
  done <"$CONFIG_DIRECTORY/accounts"
  return "$status"
}

# sync_account ROLE USER DATABASE
sync_account() {
  local role=$1 user=$2 database=$3 host=% pattern=${3//_/\\_} password hash grants is_granted
  if ! read_password password "$SECRETS_DIRECTORY/$role-$user"; then
    log "not changing the account $user: its password is missing or empty in the Secret, has a NUL byte, or is not mounted yet"
    return 0
  fi
  hash=$(hash_password "$password")
  case $role in
    root)
      host=localhost is_granted=TRUE
      grants="ALTER USER IF EXISTS root@'%' IDENTIFIED BY PASSWORD '$hash'"
      ;;
    backup)
      is_granted="Event_priv = 'Y'"
      grants="GRANT SELECT, SHOW VIEW, TRIGGER, EVENT, LOCK TABLES, PROCESS ON *.* TO '$user'@'%'"
      ;;
    *)
      is_granted="EXISTS (SELECT 1 FROM mysql.db WHERE User = '$user' AND Host = '%' AND Db = '${pattern//\\/\\\\}')
        AND EXISTS (SELECT 1 FROM information_schema.schemata WHERE schema_name = BINARY '$database')"
      grants="CREATE DATABASE IF NOT EXISTS \`$database\`; GRANT ALL PRIVILEGES ON \`$pattern\`.* TO '$user'@'%'"
      ;;
  esac
  # Each account statement blocks the whole cluster briefly, so check first.
  [[ $(run_sql 30 "SELECT 'yes' FROM mysql.user
    WHERE User = '$user' AND Host = '$host' AND authentication_string = '$hash' AND $is_granted") != yes ]] || return 0
  log "setting up the account $user${database:+ and the database $database}"
  run_sql 30 "$(allow_password_hashes "CREATE USER IF NOT EXISTS '$user'@'$host' IDENTIFIED BY PASSWORD '$hash';
    ALTER USER '$user'@'$host' IDENTIFIED BY PASSWORD '$hash'; $grants")" >/dev/null
}
