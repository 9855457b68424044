# A real Keystone on SQLite, over TLS, with the user "glance". Its container is
# also where the tests run OpenStack's client.
apiVersion: v1
kind: Service
metadata: {name: keystone}
spec:
  selector: {app: keystone}
  publishNotReadyAddresses: true
  ports: [{port: 5000}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: keystone}
data:
  keystone.conf: |
    [DEFAULT]
    use_stderr = true
    [database]
    connection = sqlite:////tmp/keystone.db
    [fernet_tokens]
    key_repository = /tmp/fernet
    [fernet_receipts]
    key_repository = /tmp/fernet
    [identity]
    password_hash_rounds = 4
  apache.conf: |
    LoadModule mpm_event_module /usr/lib/apache2/modules/mod_mpm_event.so
    LoadModule authz_core_module /usr/lib/apache2/modules/mod_authz_core.so
    LoadModule ssl_module /usr/lib/apache2/modules/mod_ssl.so
    LoadModule wsgi_module /usr/lib/apache2/modules/mod_wsgi.so
    ServerName keystone
    DefaultRuntimeDir /tmp
    PidFile /tmp/apache.pid
    ErrorLog /dev/stderr
    Listen 5000
    SSLEngine On
    SSLCertificateFile /tls/tls.crt
    SSLCertificateKeyFile /tls/tls.key
    WSGISocketPrefix /tmp/wsgi
    WSGIDaemonProcess keystone threads=1 home=/tmp
    WSGIScriptAlias / /usr/bin/keystone-wsgi-public process-group=keystone application-group=%{GLOBAL}
  start.sh: |
    manage() { keystone-manage --config-file /config/keystone.conf "$@"; }
    manage db_sync
    mkdir -pm 700 /tmp/fernet
    head -c 32 /dev/urandom | basenc --base64url >/tmp/fernet/0
    manage bootstrap --bootstrap-password "$OS_PASSWORD" --bootstrap-region-id one \
      --bootstrap-public-url "$OS_AUTH_URL" --bootstrap-internal-url "$OS_AUTH_URL"
    manage bootstrap --bootstrap-username glance --bootstrap-project-name service --bootstrap-password "$GLANCE_PASSWORD"
    exec /usr/sbin/apache2 -f /config/apache.conf -DFOREGROUND
---
apiVersion: v1
kind: Pod
metadata: {name: keystone, labels: {app: keystone}}
spec:
  terminationGracePeriodSeconds: 1
  enableServiceLinks: false
  securityContext: {runAsNonRoot: true, runAsUser: 33, runAsGroup: 33, seccompProfile: {type: RuntimeDefault}}
  containers:
  - name: keystone
    image: IMAGE
    resources: {requests: {cpu: 100m}} # Without a request it gets no CPU time beside other tests.
    command: [bash, -e, /config/start.sh]
    env:
    - {name: HOME, value: /tmp}
    - {name: OS_KEYSTONE_CONFIG_DIR, value: /config}
    - {name: OS_AUTH_URL, value: "https://keystone.NAMESPACE.svc:5000/v3"}
    - {name: OS_CACERT, value: /tls/ca.crt}
    - {name: OS_USERNAME, value: admin}
    - {name: OS_PASSWORD, value: for-tests-only}
    - {name: OS_PROJECT_NAME, value: admin}
    - {name: OS_USER_DOMAIN_NAME, value: Default}
    - {name: OS_PROJECT_DOMAIN_NAME, value: Default}
    - {name: GLANCE_PASSWORD, valueFrom: {secretKeyRef: {name: keystone-users, key: GlancePassword}}}
    readinessProbe: {httpGet: {scheme: HTTPS, port: 5000, path: /v3}, periodSeconds: 5, timeoutSeconds: 30}
    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
    volumeMounts: [{name: config, mountPath: /config}, {name: tls, mountPath: /tls}, {name: tmp, mountPath: /tmp}]
  volumes:
  - {name: config, configMap: {name: keystone}}
  - {name: tls, secret: {secretName: keystone-tls}}
  - {name: tmp, emptyDir: {}}
