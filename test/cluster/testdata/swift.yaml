# A real Swift of one pod and one copy, which trusts the Keystone fixture.
apiVersion: v1
kind: Service
metadata: {name: swift}
spec:
  selector: {app: swift}
  ports: [{port: 8080}]
---
apiVersion: v1
kind: ConfigMap
metadata: {name: swift}
data:
  proxy.conf: |
    [DEFAULT]
    bind_port = 8080
    workers = 0
    swift_dir = /tmp
    [pipeline:main]
    pipeline = authtoken keystoneauth proxy-server
    [app:proxy-server]
    use = egg:swift#proxy
    account_autocreate = true
    [filter:keystoneauth]
    use = egg:swift#keystoneauth
    [filter:authtoken]
    paste.filter_factory = keystonemiddleware.auth_token:filter_factory
    auth_type = password
    auth_url = https://keystone:5000/v3
    cafile = /tls/ca.crt
    username = admin
    password = for-tests-only
    project_name = admin
    user_domain_name = Default
    project_domain_name = Default
  start.sh: |
    cd /tmp
    mkdir -p node/disk
    serve() { python3 -c 'import sys; from swift.common.wsgi import run_wsgi; run_wsgi(*sys.argv[1:], verbose=True)' "$@"; }
    port=6200
    for kind in object container account; do
      swift-ring-builder $kind.builder create 1 1 0
      swift-ring-builder $kind.builder add z1-127.0.0.1:$port/disk 1
      swift-ring-builder $kind.builder rebalance
      printf '%s\n' [DEFAULT] "bind_port = $((port++))" 'workers = 0' 'swift_dir = /tmp' 'devices = /tmp/node' 'mount_check = false' \
        [pipeline:main] "pipeline = $kind-server" "[app:$kind-server]" "use = egg:swift#$kind" >$kind.conf
      serve /tmp/$kind.conf $kind-server &
    done
    serve /config/proxy.conf proxy-server
---
apiVersion: v1
kind: Pod
metadata: {name: swift, labels: {app: swift}}
spec:
  terminationGracePeriodSeconds: 1
  enableServiceLinks: false
  securityContext: {runAsNonRoot: true, runAsUser: 65534, seccompProfile: {type: RuntimeDefault}}
  containers:
  - name: swift
    image: IMAGE
    command: [bash, -e, /config/start.sh]
    readinessProbe: {tcpSocket: {port: 8080}, periodSeconds: 2}
    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
    volumeMounts: [{name: config, mountPath: /config}, {name: tls, mountPath: /tls}, {name: tmp, mountPath: /tmp}]
  volumes:
  - {name: config, configMap: {name: swift}}
  - {name: tls, secret: {secretName: keystone-tls, items: [{key: ca.crt, path: ca.crt}]}}
  - {name: tmp, emptyDir: {}}
