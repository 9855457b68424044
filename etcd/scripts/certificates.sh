# etcd reloads its certificate for each connection, but reads its CA bundle only
# at start. With a certificate from a CA that it has not loaded, it would stay
# ready and reject every new connection.
# shellcheck shell=sh

PKI_DIRECTORY=/etc/etcd/pki
LOADED_PKI_DIRECTORY=/tools/loaded-pki

# copy_loaded_certificates runs before etcd starts.
copy_loaded_certificates() {
  for role in tls peer; do
    mkdir -p "$LOADED_PKI_DIRECTORY/$role" && cp -f "$PKI_DIRECTORY/$role/ca.crt" "$PKI_DIRECTORY/$role/tls.crt" "$LOADED_PKI_DIRECTORY/$role"
  done
}

# needs_ca_reload ROLE: the certificate has changed, and the bundle has a new CA.
# A bundle that was only extended causes no restart.
needs_ca_reload() {
  ! cmp -s "$PKI_DIRECTORY/$1/tls.crt" "$LOADED_PKI_DIRECTORY/$1/tls.crt" &&
    grep -qvxFf "$LOADED_PKI_DIRECTORY/$1/ca.crt" "$PKI_DIRECTORY/$1/ca.crt"
}

# watch_certificates ETCD_PID stops etcd when necessary; the kubelet restarts it.
watch_certificates() {
  until needs_ca_reload tls || needs_ca_reload peer; do sleep 5; done
  log "the certificate and its CA bundle have changed; restarting etcd to load the bundle"
  kill "$1"
}
