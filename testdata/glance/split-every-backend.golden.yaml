---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/instance: glance-internal
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-internal
  name: glance-internal-api
  namespace: demo
---
apiVersion: v1
data:
  base.conf: |
    # Later text wins: this, the generated settings, the passwords, the spec's
    # config, and last the config Secrets.
    [DEFAULT]
    image_cache_stall_time = 86400
    log_rotation_type = size
    max_logfile_size_mb = 20
    max_logfile_count = 1

    [database]
    # Wait for the database, however long it is away.
    max_retries = -1
    db_max_retries = -1
    retry_interval = 3

    [os_glance_staging_store]
    filesystem_store_datadir = /var/lib/glance/os_glance_staging_store

    [os_glance_tasks_store]
    filesystem_store_datadir = /var/lib/glance/os_glance_tasks_store

    [oslo_concurrency]
    lock_path = /tmp

    [oslo_middleware]
    enable_proxy_headers_parsing = true

    [oslo_messaging_notifications]
    driver = noop
  configure.py: |
    """The init container: puts Glance's configuration together, in memory.

    Usage: configure.py api|job. For the API it also writes the web server's
    configuration, and waits for the database schema.
    """
    import json
    import os
    import shutil
    import subprocess
    import sys
    import time
    from pathlib import Path
    from urllib.parse import quote

    HERE = Path(__file__).parent
    SECRETS = Path("/var/lib/secrets")
    TLS = Path("/etc/glance-tls")
    OUT = Path("/var/lib/pod-config-data")
    LAYOUTS = json.loads((HERE / "layouts.json").read_text())


    def existing(paths):
        return [Path(path) for path in paths if os.path.exists(path)]


    def setting(section, option, value):
        return f'[{section}]\n{option} = "{str(value).replace("$", "$$")}"\n'


    def database_setting():
        # PyMySQL encodes a password as Latin-1, so this hands it the Secret's bytes.
        password = quote((SECRETS / "database").read_bytes().decode("latin-1"), safe="")
        return setting("database", "connection", os.environ["DATABASE_URL"].replace("@", f":{password}@", 1))


    def secret_settings():
        for line in (HERE / "secrets").read_text().splitlines():
            section, option = line.split()
            value = (SECRETS / f"{section}.{option}").read_bytes().decode()
            if "\n" in value or "\r" in value or "\\$" in value:
                sys.exit(f"The Secret's value for [{section}] {option} holds a line break, or a backslash "
                         "before a dollar sign. Glance's configuration cannot express those.")
            yield setting(section, option, value)


    def users_settings():
        yield (HERE / "custom.conf").read_text(encoding="utf-8")
        folders = Path("/var/lib/config-data").glob("secret-*")
        for folder in sorted(folders, key=lambda path: int(path.name.split("-")[1])):
            for path in sorted(folder.iterdir()):
                if path.is_file():
                    yield "[DEFAULT]\n" + path.read_text(encoding="utf-8-sig")


    def api_settings():
        for paste in existing(LAYOUTS["paste"])[:1]:  # Without one, the user's config has to name it.
            # Some releases read a file of this name here as configuration, so it must exist.
            shutil.copyfile(paste, OUT / "glance-api-paste.ini")
            yield setting("paste_deploy", "config_file", paste)
        yield from secret_settings()


    def write_glance_config(role):
        parts = [(HERE / name).read_text(encoding="utf-8") for name in ("base.conf", "generated.conf")]
        parts += [setting("DEFAULT", "metadata_source_path", path) for path in existing(LAYOUTS["metadefs"])[:1]]
        parts += [database_setting(), *(api_settings() if role == "api" else []), *users_settings()]
        (OUT / "glance-api.conf").write_text("\n".join(parts), encoding="utf-8")


    def write_swift_account():
        for account in existing([HERE / "swift.conf"]):
            key = (SECRETS / "keystone_authtoken.password").read_bytes().decode().replace("%", "%%")
            (OUT / account.name).write_text(account.read_text(encoding="utf-8") + f'key = "{key}"\n', encoding="utf-8")


    def write_trust():
        """The system's CAs, the user's, and the one behind the other replicas."""
        bundles = existing(LAYOUTS["systemCAs"])[:1] + existing(TLS / name / "ca.crt" for name in ("bundle", "internal", "public"))
        (OUT / "ca.pem").write_bytes(b"\n".join(path.read_bytes() for path in bundles))


    def write_server_config():
        servers = [server for server in LAYOUTS["servers"] if os.path.exists(server["program"])]
        if not servers:
            sys.exit("This image has none of " + ", ".join(server["program"] for server in LAYOUTS["servers"]))
        server = servers[0]
        lines = [f"LoadModule {name}_module {server['moduleDir']}/{file}" for name, file in server["modules"].items()]
        lines += [f"User #{os.getuid()}", f"Group #{os.getgid()}"]
        lines += [f"Define ENDPOINT_{endpoint}" for endpoint in os.environ["TLS_ENDPOINTS"].split()]
        lines += ["Define TLS"] if os.environ["TLS_ENDPOINTS"] else []
        text = (HERE / "httpd.conf").read_text()
        for name, value in {
            "WORKERS": os.environ["WORKERS"],
            "INTERNAL_NAMES": os.environ["INTERNAL_NAMES"],
            "PYTHON_HOME": f"python-home={sys.prefix}" if sys.prefix != sys.base_prefix else "",
        }.items():
            text = text.replace("${" + name + "}", value)
        (OUT / "httpd.conf").write_text("\n".join(lines) + "\n" + text)
        for name in ("wsgi.py", "drain.sh"):
            shutil.copyfile(HERE / name, OUT / name)
        (OUT / "httpd").unlink(missing_ok=True)
        (OUT / "httpd").symlink_to(server["program"])


    def await_schema():
        """The health check does not look at the database, so it would pass without."""
        check = ["glance-manage", "--config-file", str(OUT / "glance-api.conf"), "db", "check"]
        print("Waiting for the database and its schema, which the db-sync Job makes.", flush=True)
        while subprocess.run(check, check=False).returncode != 0:
            time.sleep(5)


    def main(role):
        os.umask(0o077)
        write_glance_config(role)
        if role == "api":
            write_swift_account()
            write_trust()
            write_server_config()
            await_schema()


    main(sys.argv[1])
  custom.conf: |
    [DEFAULT]
    debug = true
  drain.sh: |
    # shellcheck shell=sh
    # Serves until the Service has stopped sending requests, then lets those under
    # way finish. The container ends with the server.
    sleep 3
    read -r server </var/lib/pod-config-data/httpd.pid
    kill -WINCH "$server"
    while [ -e /var/lib/pod-config-data/httpd.pid ]; do sleep 0.1; done
  generated.conf: |2

    [DEFAULT]
    enabled_backends = ceph:rbd,cinder:cinder,s3:s3,swift:swift
    show_image_direct_url = true
    show_multiple_locations = true
    image_cache_dir = /var/lib/glance/image-cache
    image_cache_max_size = 4831838208

    [paste_deploy]
    flavor = keystone+cachemanagement

    [keystone_authtoken]
    auth_type = password
    auth_url = https://keystone-internal.demo.svc:5000/v3
    www_authenticate_uri = https://keystone.example.com/v3
    username = $$ervice user
    project_name = service
    user_domain_name = Default
    project_domain_name = Default
    region_name = one
    memcached_servers = memcached:11211
    cafile = /var/lib/pod-config-data/ca.pem
    service_type = image
    service_token_roles_required = true

    [glance_store]
    default_backend = ceph

    [ceph]
    rbd_store_pool = images
    rbd_store_user = openstack
    rbd_store_ceph_conf = /etc/ceph/ceph.conf

    [cinder]
    cinder_store_auth_address = https://keystone-internal.demo.svc:5000/v3
    cinder_store_user_name = $$ervice user
    cinder_store_project_name = service
    cinder_store_user_domain_name = Default
    cinder_store_project_domain_name = Default
    cinder_catalog_info = volumev3::internalURL
    cinder_os_region_name = one
    cinder_volume_type = images
    cinder_ca_certificates_file = /var/lib/pod-config-data/ca.pem
    rootwrap_config = /etc/glance/rootwrap.conf

    [s3]
    s3_store_host = https://s3.example.com
    s3_store_bucket = images
    s3_store_create_bucket_on_put = true
    s3_store_bucket_url_format = path

    [swift]
    swift_store_container = glance
    swift_store_create_container_on_put = true
    swift_store_config_file = /var/lib/pod-config-data/swift.conf
    swift_store_endpoint_type = internalURL
    swift_store_region = one
    swift_store_cacert = /var/lib/pod-config-data/ca.pem

    [os_brick]
    lock_path = /var/locks/openstack/os-brick
  httpd.conf: |
    # configure.py puts the image's modules and the Define lines before this.
    ServerRoot /var/lib/pod-config-data
    DefaultRuntimeDir /var/lib/pod-config-data
    PidFile /var/lib/pod-config-data/httpd.pid
    ServerName localhost
    ServerTokens Prod
    ServerSignature Off
    TraceEnable Off
    Listen 9292
    Timeout 300
    LimitRequestBody 0
    ErrorLog /dev/stderr
    LogLevel warn ssl:error
    CustomLog /dev/stdout "%h %t \"%r\" %>s %b" "expr=%{REQUEST_URI} != '/healthcheck'"

    WSGISocketPrefix /var/lib/pod-config-data/wsgi
    WSGIRestrictEmbedded On
    WSGIDaemonProcess glance processes=${WORKERS} threads=10 home=/tmp lang=C.UTF-8 locale=C.UTF-8 ${PYTHON_HOME}
    WSGIScriptAlias / /var/lib/pod-config-data/wsgi.py process-group=glance application-group=%{GLOBAL}
    WSGIPassAuthorization On
    WSGIChunkedRequest On
    <Location />
      Require all granted
    </Location>

    <IfDefine TLS>
      SSLProtocol -all +TLSv1.2 +TLSv1.3
      # The first host answers for every name that the second does not claim.
      <IfDefine ENDPOINT_public>
        <VirtualHost *:9292>
          ServerName public
          SSLEngine On
          SSLCertificateFile /etc/glance-tls/public/tls.crt
          SSLCertificateKeyFile /etc/glance-tls/public/tls.key
        </VirtualHost>
      </IfDefine>
      <IfDefine ENDPOINT_internal>
        <VirtualHost *:9292>
          ServerName internal
          ServerAlias ${INTERNAL_NAMES}
          SSLEngine On
          SSLCertificateFile /etc/glance-tls/internal/tls.crt
          SSLCertificateKeyFile /etc/glance-tls/internal/tls.key
        </VirtualHost>
      </IfDefine>
    </IfDefine>
  layouts.json: |
    {
      "servers": [
        {
          "name": "RPM",
          "program": "/usr/sbin/httpd",
          "moduleDir": "/usr/lib64/httpd/modules",
          "modules": {
            "mpm_event": "mod_mpm_event.so", "unixd": "mod_unixd.so", "log_config": "mod_log_config.so",
            "authz_core": "mod_authz_core.so", "ssl": "mod_ssl.so", "wsgi": "mod_wsgi_python3.so"
          }
        },
        {
          "name": "Debian",
          "program": "/usr/sbin/apache2",
          "moduleDir": "/usr/lib/apache2/modules",
          "modules": {
            "mpm_event": "mod_mpm_event.so", "authz_core": "mod_authz_core.so", "ssl": "mod_ssl.so", "wsgi": "mod_wsgi.so"
          }
        }
      ],
      "paste": [
        "/etc/glance/glance-api-paste.ini",
        "/usr/share/glance/glance-api-dist-paste.ini",
        "/usr/local/etc/glance/glance-api-paste.ini",
        "/var/lib/kolla/venv/etc/glance/glance-api-paste.ini"
      ],
      "metadefs": ["/etc/glance/metadefs", "/usr/local/etc/glance/metadefs", "/var/lib/kolla/venv/etc/glance/metadefs"],
      "systemCAs": ["/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/certs/ca-certificates.crt"]
    }
  run-on-host.sh: |
    #!/bin/sh
    # Mounted over the storage tools, which have to run in the node's namespaces.
    exec nsenter --all --target 1 -- "$0" "$@"
  secrets: |
    keystone_authtoken password
    cinder cinder_store_password
    s3 s3_store_access_key
    s3 s3_store_secret_key
  swift.conf: |
    [ref1]
    auth_version = 3
    auth_address = "https://keystone-internal.demo.svc:5000/v3"
    user = "service:$ervice user"
    user_domain_name = "Default"
    project_domain_name = "Default"
  wsgi.py: |
    """What the web server loads. Releases name their own script differently."""
    from glance.common import wsgi_app

    application = wsgi_app.init_app()
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/instance: glance-internal
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-internal
  name: glance-internal-config
  namespace: demo
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: glance-internal
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-internal
  name: glance-internal-api
  namespace: demo
spec:
  clusterIP: None
  ports:
  - name: glance-api
    port: 9292
    protocol: TCP
    targetPort: 9292
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: glance-internal
    app.kubernetes.io/name: glance
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: glance-internal
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    endpoint: internal
    setwright.io/workload: glance.glance-internal
  name: glance-internal
  namespace: demo
spec:
  ports:
  - name: glance-api
    port: 9292
    protocol: TCP
    targetPort: 9292
  selector:
    app.kubernetes.io/instance: glance-internal
    app.kubernetes.io/name: glance
  type: ClusterIP
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: glance-internal
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-internal
  name: glance-internal-api
  namespace: demo
spec:
  ingress:
  - ports:
    - port: 9292
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: glance-internal
      app.kubernetes.io/name: glance
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/instance: glance-internal
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-internal
  name: glance-internal-api
  namespace: demo
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: glance-internal
      app.kubernetes.io/name: glance
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: batch/v1
kind: Job
metadata:
  labels:
    app.kubernetes.io/instance: glance-internal
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-internal
  name: glance-internal-db-sync
  namespace: demo
spec:
  backoffLimit: 20
  template:
    metadata:
      labels:
        setwright.io/job: glance.glance-internal
    spec:
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/sh
        - -c
        - |
          glance-manage "$$@" db sync && glance-manage "$$@" db load_metadefs
        - sync-database.sh
        - --config-file
        - /var/lib/pod-config-data/glance-api.conf
        env:
        - name: USER
          value: glance
        image: registry.example.com/glance:2025.1
        name: db-sync
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /etc/glance-tls/database
          name: database-ca
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /var/lib/config-data/secret-0
          name: more-conf-2f1477ac1902
          readOnly: true
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
      enableServiceLinks: false
      initContainers:
      - command:
        - python3
        - /var/lib/config-data/default/configure.py
        - job
        env:
        - name: USER
          value: glance
        - name: DATABASE_URL
          value: mysql+pymysql://images@[2001:db8::1]:3307/images?ssl_ca=/etc/glance-tls/database/ca.crt
        image: registry.example.com/glance:2025.1
        name: glance-config
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /etc/glance-tls/database
          name: database-ca
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /var/lib/config-data/default
          name: config-data
          readOnly: true
        - mountPath: /var/lib/config-data/secret-0
          name: more-conf-2f1477ac1902
          readOnly: true
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
        - mountPath: /var/lib/secrets
          name: secrets
          readOnly: true
      restartPolicy: Never
      securityContext:
        fsGroup: 42415
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 42415
        runAsNonRoot: true
        runAsUser: 42415
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: glance-internal-api
      volumes:
      - configMap:
          name: glance-internal-config
        name: config-data
      - name: database-ca
        secret:
          defaultMode: 288
          items:
          - key: tls-ca-bundle.pem
            path: ca.crt
          secretName: combined-ca-bundle
      - name: more-conf-2f1477ac1902
        secret:
          defaultMode: 288
          secretName: more.conf
      - emptyDir:
          medium: Memory
        name: pod-config-data
      - name: secrets
        projected:
          defaultMode: 288
          sources:
          - secret:
              items:
              - key: db
                path: database
              name: osp
      - emptyDir: {}
        name: tmp
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    guard.setwright.io/backend-ceph: keep; rbd c427a9ec; its images would be out of
      reach; copy them to another backend, then remove this annotation from the live
      set
    guard.setwright.io/backend-cinder: keep; cinder 6e340b9c; its images would be
      out of reach; copy them to another backend, then remove this annotation from
      the live set
    guard.setwright.io/backend-s3: keep; s3 5b7fc0b2; its images would be out of reach;
      copy them to another backend, then remove this annotation from the live set
    guard.setwright.io/backend-swift: keep; swift 703f743b; its images would be out
      of reach; copy them to another backend, then remove this annotation from the
      live set
    setwright.io/disposable-claim: glance-cache
  labels:
    app.kubernetes.io/instance: glance-internal
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-internal
  name: glance-internal-api
  namespace: demo
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/instance: glance-internal
      app.kubernetes.io/name: glance
  serviceName: glance-internal-api
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: glance-httpd
        setwright.io/config: f850049c14ced8f3098e4f56dddf08b0
      labels:
        app.kubernetes.io/instance: glance-internal
        app.kubernetes.io/name: glance
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: glance-internal
                  app.kubernetes.io/name: glance
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: glance-internal
                  app.kubernetes.io/name: glance
              topologyKey: topology.kubernetes.io/zone
            weight: 100
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/sh
        - -c
        - |
          trap 'exit 0' TERM
          tail -n+1 -F "$$1" 2>/dev/null &
          wait $$!
        - follow-log.sh
        - /var/log/glance/glance-internal.log
        image: registry.example.com/glance:2025.1
        name: glance-log
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /var/log/glance
          name: logs
      - command:
        - /var/lib/pod-config-data/httpd
        - -f
        - /var/lib/pod-config-data/httpd.conf
        - -DFOREGROUND
        env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        - name: OS_DEFAULT__WORKER_SELF_REFERENCE_URL
          value: https://$(POD_NAME).glance-internal-api.$(POD_NAMESPACE).svc:9292
        - name: USER
          value: glance
        - name: OS_GLANCE_CONFIG_DIR
          value: /var/lib/pod-config-data
        - name: OS_DEFAULT__LOG_FILE
          value: /var/log/glance/glance-internal.log
        - name: REQUESTS_CA_BUNDLE
          value: /var/lib/pod-config-data/ca.pem
        - name: AWS_CA_BUNDLE
          value: /var/lib/pod-config-data/ca.pem
        - name: SSL_CERT_FILE
          value: /var/lib/pod-config-data/ca.pem
        image: registry.example.com/glance:2025.1
        lifecycle:
          preStop:
            exec:
              command:
              - /bin/sh
              - /var/lib/pod-config-data/drain.sh
        livenessProbe:
          failureThreshold: 5
          httpGet:
            path: /healthcheck
            port: glance-api
            scheme: HTTPS
          periodSeconds: 30
          successThreshold: 1
          timeoutSeconds: 30
        name: glance-httpd
        ports:
        - containerPort: 9292
          name: glance-api
          protocol: TCP
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthcheck
            port: glance-api
            scheme: HTTPS
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 30
        resources:
          requests:
            cpu: 50m
            memory: 512Mi
        securityContext:
          allowPrivilegeEscalation: true
          privileged: true
        startupProbe:
          failureThreshold: 200
          httpGet:
            path: /healthcheck
            port: glance-api
            scheme: HTTPS
          periodSeconds: 3
          successThreshold: 1
          timeoutSeconds: 10
        volumeMounts:
        - mountPath: /dev
          name: dev
        - mountPath: /etc/glance-tls/database
          name: database-ca
          readOnly: true
        - mountPath: /etc/glance-tls/internal
          name: internal-tls-certs
          readOnly: true
        - mountPath: /etc/iscsi
          name: etc-iscsi
          readOnly: true
        - mountPath: /etc/nvme
          name: etc-nvme
        - mountPath: /lib/modules
          name: lib-modules
          readOnly: true
        - mountPath: /lib/udev/scsi_id
          name: host-tools
          readOnly: true
          subPath: run-on-host.sh
        - mountPath: /run
          name: run
        - mountPath: /sys
          name: sys
        - mountPath: /tmp
          name: tmp
        - mountPath: /usr/sbin/iscsiadm
          name: host-tools
          readOnly: true
          subPath: run-on-host.sh
        - mountPath: /usr/sbin/multipath
          name: host-tools
          readOnly: true
          subPath: run-on-host.sh
        - mountPath: /usr/sbin/multipathd
          name: host-tools
          readOnly: true
          subPath: run-on-host.sh
        - mountPath: /usr/sbin/nvme
          name: host-tools
          readOnly: true
          subPath: run-on-host.sh
        - mountPath: /var/lib/config-data/secret-0
          name: more-conf-2f1477ac1902
          readOnly: true
        - mountPath: /var/lib/glance
          name: staging
        - mountPath: /var/lib/glance/image-cache
          name: glance-cache
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
        - mountPath: /var/locks/openstack/os-brick
          name: var-locks-brick
        - mountPath: /var/log/glance
          name: logs
      - command:
        - /bin/sh
        - -c
        - |
          trap 'exit 0' TERM
          interval=$$1
          shift
          while true; do
            sleep "$$interval" &
            wait $$!
            glance-cache-cleaner "$$@" && glance-cache-pruner "$$@" && echo "cleaned and pruned the cache"
          done
        - keep-cache.sh
        - "1800"
        - --config-file
        - /var/lib/pod-config-data/glance-api.conf
        env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        - name: OS_DEFAULT__WORKER_SELF_REFERENCE_URL
          value: https://$(POD_NAME).glance-internal-api.$(POD_NAMESPACE).svc:9292
        - name: USER
          value: glance
        image: registry.example.com/glance:2025.1
        name: glance-cache
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /etc/glance-tls/database
          name: database-ca
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /var/lib/config-data/secret-0
          name: more-conf-2f1477ac1902
          readOnly: true
        - mountPath: /var/lib/glance
          name: cache-parent
        - mountPath: /var/lib/glance/image-cache
          name: glance-cache
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
      enableServiceLinks: false
      hostPID: true
      initContainers:
      - command:
        - python3
        - /var/lib/config-data/default/configure.py
        - api
        env:
        - name: USER
          value: glance
        - name: DATABASE_URL
          value: mysql+pymysql://images@[2001:db8::1]:3307/images?ssl_ca=/etc/glance-tls/database/ca.crt
        - name: WORKERS
          value: "4"
        - name: TLS_ENDPOINTS
          value: internal
        - name: INTERNAL_NAMES
          value: glance-internal glance-internal.demo glance-internal.demo.svc glance-internal.demo.svc.cluster.local
            *.glance-internal-api.demo.svc
        image: registry.example.com/glance:2025.1
        name: glance-config
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /etc/glance-tls/bundle
          name: combined-ca-bundle
          readOnly: true
        - mountPath: /etc/glance-tls/database
          name: database-ca
          readOnly: true
        - mountPath: /etc/glance-tls/internal
          name: internal-tls-certs
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /var/lib/config-data/default
          name: config-data
          readOnly: true
        - mountPath: /var/lib/config-data/secret-0
          name: more-conf-2f1477ac1902
          readOnly: true
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
        - mountPath: /var/lib/secrets
          name: secrets
          readOnly: true
      securityContext:
        fsGroup: 42415
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 42415
        runAsNonRoot: true
        runAsUser: 42415
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: glance-internal-api
      terminationGracePeriodSeconds: 120
      volumes:
      - emptyDir: {}
        name: cache-parent
      - name: combined-ca-bundle
        secret:
          defaultMode: 288
          items:
          - key: tls-ca-bundle.pem
            path: ca.crt
          secretName: combined-ca-bundle
      - configMap:
          name: glance-internal-config
        name: config-data
      - name: database-ca
        secret:
          defaultMode: 288
          items:
          - key: tls-ca-bundle.pem
            path: ca.crt
          secretName: combined-ca-bundle
      - hostPath:
          path: /dev
        name: dev
      - hostPath:
          path: /etc/iscsi
        name: etc-iscsi
      - hostPath:
          path: /etc/nvme
          type: DirectoryOrCreate
        name: etc-nvme
      - configMap:
          items:
          - key: run-on-host.sh
            mode: 365
            path: run-on-host.sh
          name: glance-internal-config
        name: host-tools
      - name: internal-tls-certs
        secret:
          defaultMode: 288
          items:
          - key: tls.crt
            path: tls.crt
          - key: tls.key
            path: tls.key
          - key: ca.crt
            path: ca.crt
          secretName: glance-internal-internal-tls
      - hostPath:
          path: /lib/modules
        name: lib-modules
      - emptyDir: {}
        name: logs
      - name: more-conf-2f1477ac1902
        secret:
          defaultMode: 288
          secretName: more.conf
      - emptyDir:
          medium: Memory
        name: pod-config-data
      - hostPath:
          path: /run
        name: run
      - name: secrets
        projected:
          defaultMode: 288
          sources:
          - secret:
              items:
              - key: GlancePassword
                path: keystone_authtoken.password
              name: osp
          - secret:
              items:
              - key: GlancePassword
                path: cinder.cinder_store_password
              name: osp
          - secret:
              items:
              - key: AWS_ACCESS_KEY_ID
                path: s3.s3_store_access_key
              name: s3
          - secret:
              items:
              - key: AWS_SECRET_ACCESS_KEY
                path: s3.s3_store_secret_key
              name: s3
          - secret:
              items:
              - key: db
                path: database
              name: osp
      - emptyDir: {}
        name: staging
      - hostPath:
          path: /sys
        name: sys
      - emptyDir: {}
        name: tmp
      - hostPath:
          path: /var/locks/openstack/os-brick
          type: DirectoryOrCreate
        name: var-locks-brick
  volumeClaimTemplates:
  - metadata:
      annotations:
        image-cache: "true"
      name: glance-cache
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 5Gi
---
apiVersion: batch/v1
kind: CronJob
metadata:
  labels:
    app.kubernetes.io/instance: glance-internal
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-internal
  name: glance-internal-db-purge
  namespace: demo
spec:
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      activeDeadlineSeconds: 21600
      backoffLimit: 2
      template:
        metadata:
          labels:
            setwright.io/job: glance.glance-internal
        spec:
          automountServiceAccountToken: false
          containers:
          - command:
            - glance-manage
            - --config-file
            - /var/lib/pod-config-data/glance-api.conf
            - db
            - purge
            - --age_in_days
            - "7"
            - --max_rows
            - "100000"
            env:
            - name: USER
              value: glance
            image: registry.example.com/glance:2025.1
            name: db-purge
            resources:
              requests:
                cpu: 10m
                memory: 32Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
              readOnlyRootFilesystem: true
            volumeMounts:
            - mountPath: /etc/glance-tls/database
              name: database-ca
              readOnly: true
            - mountPath: /tmp
              name: tmp
            - mountPath: /var/lib/config-data/secret-0
              name: more-conf-2f1477ac1902
              readOnly: true
            - mountPath: /var/lib/pod-config-data
              name: pod-config-data
          enableServiceLinks: false
          initContainers:
          - command:
            - python3
            - /var/lib/config-data/default/configure.py
            - job
            env:
            - name: USER
              value: glance
            - name: DATABASE_URL
              value: mysql+pymysql://images@[2001:db8::1]:3307/images?ssl_ca=/etc/glance-tls/database/ca.crt
            image: registry.example.com/glance:2025.1
            name: glance-config
            resources:
              requests:
                cpu: 10m
                memory: 32Mi
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
              readOnlyRootFilesystem: true
            volumeMounts:
            - mountPath: /etc/glance-tls/database
              name: database-ca
              readOnly: true
            - mountPath: /tmp
              name: tmp
            - mountPath: /var/lib/config-data/default
              name: config-data
              readOnly: true
            - mountPath: /var/lib/config-data/secret-0
              name: more-conf-2f1477ac1902
              readOnly: true
            - mountPath: /var/lib/pod-config-data
              name: pod-config-data
            - mountPath: /var/lib/secrets
              name: secrets
              readOnly: true
          restartPolicy: Never
          securityContext:
            fsGroup: 42415
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 42415
            runAsNonRoot: true
            runAsUser: 42415
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: glance-internal-api
          volumes:
          - configMap:
              name: glance-internal-config
            name: config-data
          - name: database-ca
            secret:
              defaultMode: 288
              items:
              - key: tls-ca-bundle.pem
                path: ca.crt
              secretName: combined-ca-bundle
          - name: more-conf-2f1477ac1902
            secret:
              defaultMode: 288
              secretName: more.conf
          - emptyDir:
              medium: Memory
            name: pod-config-data
          - name: secrets
            projected:
              defaultMode: 288
              sources:
              - secret:
                  items:
                  - key: db
                    path: database
                  name: osp
          - emptyDir: {}
            name: tmp
  schedule: '@weekly'
---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/instance: glance-external
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-external
  name: glance-external-api
  namespace: demo
---
apiVersion: v1
data:
  base.conf: |
    # Later text wins: this, the generated settings, the passwords, the spec's
    # config, and last the config Secrets.
    [DEFAULT]
    image_cache_stall_time = 86400
    log_rotation_type = size
    max_logfile_size_mb = 20
    max_logfile_count = 1

    [database]
    # Wait for the database, however long it is away.
    max_retries = -1
    db_max_retries = -1
    retry_interval = 3

    [os_glance_staging_store]
    filesystem_store_datadir = /var/lib/glance/os_glance_staging_store

    [os_glance_tasks_store]
    filesystem_store_datadir = /var/lib/glance/os_glance_tasks_store

    [oslo_concurrency]
    lock_path = /tmp

    [oslo_middleware]
    enable_proxy_headers_parsing = true

    [oslo_messaging_notifications]
    driver = noop
  configure.py: |
    """The init container: puts Glance's configuration together, in memory.

    Usage: configure.py api|job. For the API it also writes the web server's
    configuration, and waits for the database schema.
    """
    import json
    import os
    import shutil
    import subprocess
    import sys
    import time
    from pathlib import Path
    from urllib.parse import quote

    HERE = Path(__file__).parent
    SECRETS = Path("/var/lib/secrets")
    TLS = Path("/etc/glance-tls")
    OUT = Path("/var/lib/pod-config-data")
    LAYOUTS = json.loads((HERE / "layouts.json").read_text())


    def existing(paths):
        return [Path(path) for path in paths if os.path.exists(path)]


    def setting(section, option, value):
        return f'[{section}]\n{option} = "{str(value).replace("$", "$$")}"\n'


    def database_setting():
        # PyMySQL encodes a password as Latin-1, so this hands it the Secret's bytes.
        password = quote((SECRETS / "database").read_bytes().decode("latin-1"), safe="")
        return setting("database", "connection", os.environ["DATABASE_URL"].replace("@", f":{password}@", 1))


    def secret_settings():
        for line in (HERE / "secrets").read_text().splitlines():
            section, option = line.split()
            value = (SECRETS / f"{section}.{option}").read_bytes().decode()
            if "\n" in value or "\r" in value or "\\$" in value:
                sys.exit(f"The Secret's value for [{section}] {option} holds a line break, or a backslash "
                         "before a dollar sign. Glance's configuration cannot express those.")
            yield setting(section, option, value)


    def users_settings():
        yield (HERE / "custom.conf").read_text(encoding="utf-8")
        folders = Path("/var/lib/config-data").glob("secret-*")
        for folder in sorted(folders, key=lambda path: int(path.name.split("-")[1])):
            for path in sorted(folder.iterdir()):
                if path.is_file():
                    yield "[DEFAULT]\n" + path.read_text(encoding="utf-8-sig")


    def api_settings():
        for paste in existing(LAYOUTS["paste"])[:1]:  # Without one, the user's config has to name it.
            # Some releases read a file of this name here as configuration, so it must exist.
            shutil.copyfile(paste, OUT / "glance-api-paste.ini")
            yield setting("paste_deploy", "config_file", paste)
        yield from secret_settings()


    def write_glance_config(role):
        parts = [(HERE / name).read_text(encoding="utf-8") for name in ("base.conf", "generated.conf")]
        parts += [setting("DEFAULT", "metadata_source_path", path) for path in existing(LAYOUTS["metadefs"])[:1]]
        parts += [database_setting(), *(api_settings() if role == "api" else []), *users_settings()]
        (OUT / "glance-api.conf").write_text("\n".join(parts), encoding="utf-8")


    def write_swift_account():
        for account in existing([HERE / "swift.conf"]):
            key = (SECRETS / "keystone_authtoken.password").read_bytes().decode().replace("%", "%%")
            (OUT / account.name).write_text(account.read_text(encoding="utf-8") + f'key = "{key}"\n', encoding="utf-8")


    def write_trust():
        """The system's CAs, the user's, and the one behind the other replicas."""
        bundles = existing(LAYOUTS["systemCAs"])[:1] + existing(TLS / name / "ca.crt" for name in ("bundle", "internal", "public"))
        (OUT / "ca.pem").write_bytes(b"\n".join(path.read_bytes() for path in bundles))


    def write_server_config():
        servers = [server for server in LAYOUTS["servers"] if os.path.exists(server["program"])]
        if not servers:
            sys.exit("This image has none of " + ", ".join(server["program"] for server in LAYOUTS["servers"]))
        server = servers[0]
        lines = [f"LoadModule {name}_module {server['moduleDir']}/{file}" for name, file in server["modules"].items()]
        lines += [f"User #{os.getuid()}", f"Group #{os.getgid()}"]
        lines += [f"Define ENDPOINT_{endpoint}" for endpoint in os.environ["TLS_ENDPOINTS"].split()]
        lines += ["Define TLS"] if os.environ["TLS_ENDPOINTS"] else []
        text = (HERE / "httpd.conf").read_text()
        for name, value in {
            "WORKERS": os.environ["WORKERS"],
            "INTERNAL_NAMES": os.environ["INTERNAL_NAMES"],
            "PYTHON_HOME": f"python-home={sys.prefix}" if sys.prefix != sys.base_prefix else "",
        }.items():
            text = text.replace("${" + name + "}", value)
        (OUT / "httpd.conf").write_text("\n".join(lines) + "\n" + text)
        for name in ("wsgi.py", "drain.sh"):
            shutil.copyfile(HERE / name, OUT / name)
        (OUT / "httpd").unlink(missing_ok=True)
        (OUT / "httpd").symlink_to(server["program"])


    def await_schema():
        """The health check does not look at the database, so it would pass without."""
        check = ["glance-manage", "--config-file", str(OUT / "glance-api.conf"), "db", "check"]
        print("Waiting for the database and its schema, which the db-sync Job makes.", flush=True)
        while subprocess.run(check, check=False).returncode != 0:
            time.sleep(5)


    def main(role):
        os.umask(0o077)
        write_glance_config(role)
        if role == "api":
            write_swift_account()
            write_trust()
            write_server_config()
            await_schema()


    main(sys.argv[1])
  custom.conf: |
    [DEFAULT]
    debug = true
  drain.sh: |
    # shellcheck shell=sh
    # Serves until the Service has stopped sending requests, then lets those under
    # way finish. The container ends with the server.
    sleep 3
    read -r server </var/lib/pod-config-data/httpd.pid
    kill -WINCH "$server"
    while [ -e /var/lib/pod-config-data/httpd.pid ]; do sleep 0.1; done
  generated.conf: |2

    [DEFAULT]
    enabled_backends = ceph:rbd,cinder:cinder,s3:s3,swift:swift
    image_cache_dir = /var/lib/glance/image-cache
    image_cache_max_size = 4831838208

    [paste_deploy]
    flavor = keystone+cachemanagement

    [keystone_authtoken]
    auth_type = password
    auth_url = https://keystone-internal.demo.svc:5000/v3
    www_authenticate_uri = https://keystone.example.com/v3
    username = $$ervice user
    project_name = service
    user_domain_name = Default
    project_domain_name = Default
    region_name = one
    memcached_servers = memcached:11211
    cafile = /var/lib/pod-config-data/ca.pem
    service_type = image
    service_token_roles_required = true

    [glance_store]
    default_backend = ceph

    [ceph]
    rbd_store_pool = images
    rbd_store_user = openstack
    rbd_store_ceph_conf = /etc/ceph/ceph.conf

    [cinder]
    cinder_store_auth_address = https://keystone-internal.demo.svc:5000/v3
    cinder_store_user_name = $$ervice user
    cinder_store_project_name = service
    cinder_store_user_domain_name = Default
    cinder_store_project_domain_name = Default
    cinder_catalog_info = volumev3::internalURL
    cinder_os_region_name = one
    cinder_volume_type = images
    cinder_ca_certificates_file = /var/lib/pod-config-data/ca.pem
    rootwrap_config = /etc/glance/rootwrap.conf

    [s3]
    s3_store_host = https://s3.example.com
    s3_store_bucket = images
    s3_store_create_bucket_on_put = true
    s3_store_bucket_url_format = path

    [swift]
    swift_store_container = glance
    swift_store_create_container_on_put = true
    swift_store_config_file = /var/lib/pod-config-data/swift.conf
    swift_store_endpoint_type = internalURL
    swift_store_region = one
    swift_store_cacert = /var/lib/pod-config-data/ca.pem

    [os_brick]
    lock_path = /var/locks/openstack/os-brick
  httpd.conf: |
    # configure.py puts the image's modules and the Define lines before this.
    ServerRoot /var/lib/pod-config-data
    DefaultRuntimeDir /var/lib/pod-config-data
    PidFile /var/lib/pod-config-data/httpd.pid
    ServerName localhost
    ServerTokens Prod
    ServerSignature Off
    TraceEnable Off
    Listen 9292
    Timeout 300
    LimitRequestBody 0
    ErrorLog /dev/stderr
    LogLevel warn ssl:error
    CustomLog /dev/stdout "%h %t \"%r\" %>s %b" "expr=%{REQUEST_URI} != '/healthcheck'"

    WSGISocketPrefix /var/lib/pod-config-data/wsgi
    WSGIRestrictEmbedded On
    WSGIDaemonProcess glance processes=${WORKERS} threads=10 home=/tmp lang=C.UTF-8 locale=C.UTF-8 ${PYTHON_HOME}
    WSGIScriptAlias / /var/lib/pod-config-data/wsgi.py process-group=glance application-group=%{GLOBAL}
    WSGIPassAuthorization On
    WSGIChunkedRequest On
    <Location />
      Require all granted
    </Location>

    <IfDefine TLS>
      SSLProtocol -all +TLSv1.2 +TLSv1.3
      # The first host answers for every name that the second does not claim.
      <IfDefine ENDPOINT_public>
        <VirtualHost *:9292>
          ServerName public
          SSLEngine On
          SSLCertificateFile /etc/glance-tls/public/tls.crt
          SSLCertificateKeyFile /etc/glance-tls/public/tls.key
        </VirtualHost>
      </IfDefine>
      <IfDefine ENDPOINT_internal>
        <VirtualHost *:9292>
          ServerName internal
          ServerAlias ${INTERNAL_NAMES}
          SSLEngine On
          SSLCertificateFile /etc/glance-tls/internal/tls.crt
          SSLCertificateKeyFile /etc/glance-tls/internal/tls.key
        </VirtualHost>
      </IfDefine>
    </IfDefine>
  layouts.json: |
    {
      "servers": [
        {
          "name": "RPM",
          "program": "/usr/sbin/httpd",
          "moduleDir": "/usr/lib64/httpd/modules",
          "modules": {
            "mpm_event": "mod_mpm_event.so", "unixd": "mod_unixd.so", "log_config": "mod_log_config.so",
            "authz_core": "mod_authz_core.so", "ssl": "mod_ssl.so", "wsgi": "mod_wsgi_python3.so"
          }
        },
        {
          "name": "Debian",
          "program": "/usr/sbin/apache2",
          "moduleDir": "/usr/lib/apache2/modules",
          "modules": {
            "mpm_event": "mod_mpm_event.so", "authz_core": "mod_authz_core.so", "ssl": "mod_ssl.so", "wsgi": "mod_wsgi.so"
          }
        }
      ],
      "paste": [
        "/etc/glance/glance-api-paste.ini",
        "/usr/share/glance/glance-api-dist-paste.ini",
        "/usr/local/etc/glance/glance-api-paste.ini",
        "/var/lib/kolla/venv/etc/glance/glance-api-paste.ini"
      ],
      "metadefs": ["/etc/glance/metadefs", "/usr/local/etc/glance/metadefs", "/var/lib/kolla/venv/etc/glance/metadefs"],
      "systemCAs": ["/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/certs/ca-certificates.crt"]
    }
  run-on-host.sh: |
    #!/bin/sh
    # Mounted over the storage tools, which have to run in the node's namespaces.
    exec nsenter --all --target 1 -- "$0" "$@"
  secrets: |
    keystone_authtoken password
    cinder cinder_store_password
    s3 s3_store_access_key
    s3 s3_store_secret_key
  swift.conf: |
    [ref1]
    auth_version = 3
    auth_address = "https://keystone-internal.demo.svc:5000/v3"
    user = "service:$ervice user"
    user_domain_name = "Default"
    project_domain_name = "Default"
  wsgi.py: |
    """What the web server loads. Releases name their own script differently."""
    from glance.common import wsgi_app

    application = wsgi_app.init_app()
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/instance: glance-external
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-external
  name: glance-external-config
  namespace: demo
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: glance-external
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-external
  name: glance-external-api
  namespace: demo
spec:
  clusterIP: None
  ports:
  - name: glance-api
    port: 9292
    protocol: TCP
    targetPort: 9292
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: glance-external
    app.kubernetes.io/name: glance
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: glance-external
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    endpoint: public
    setwright.io/workload: glance.glance-external
  name: glance-public
  namespace: demo
spec:
  ports:
  - name: glance-api
    port: 9292
    protocol: TCP
    targetPort: 9292
  selector:
    app.kubernetes.io/instance: glance-external
    app.kubernetes.io/name: glance
  type: LoadBalancer
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: glance-external
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-external
  name: glance-external-api
  namespace: demo
spec:
  ingress:
  - ports:
    - port: 9292
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: glance-external
      app.kubernetes.io/name: glance
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/instance: glance-external
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-external
  name: glance-external-api
  namespace: demo
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: glance-external
      app.kubernetes.io/name: glance
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    guard.setwright.io/backend-ceph: keep; rbd c427a9ec; its images would be out of
      reach; copy them to another backend, then remove this annotation from the live
      set
    guard.setwright.io/backend-cinder: keep; cinder 6e340b9c; its images would be
      out of reach; copy them to another backend, then remove this annotation from
      the live set
    guard.setwright.io/backend-s3: keep; s3 5b7fc0b2; its images would be out of reach;
      copy them to another backend, then remove this annotation from the live set
    guard.setwright.io/backend-swift: keep; swift 703f743b; its images would be out
      of reach; copy them to another backend, then remove this annotation from the
      live set
    setwright.io/disposable-claim: glance-cache
  labels:
    app.kubernetes.io/instance: glance-external
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-external
  name: glance-external-api
  namespace: demo
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  selector:
    matchLabels:
      app.kubernetes.io/instance: glance-external
      app.kubernetes.io/name: glance
  serviceName: glance-external-api
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: glance-httpd
        setwright.io/config: 16b73d48952f7700ddaf8e25e06d9302
      labels:
        app.kubernetes.io/instance: glance-external
        app.kubernetes.io/name: glance
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: glance-external
                  app.kubernetes.io/name: glance
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: glance-external
                  app.kubernetes.io/name: glance
              topologyKey: topology.kubernetes.io/zone
            weight: 100
      automountServiceAccountToken: false
      containers:
      - command:
        - /bin/sh
        - -c
        - |
          trap 'exit 0' TERM
          tail -n+1 -F "$$1" 2>/dev/null &
          wait $$!
        - follow-log.sh
        - /var/log/glance/glance-external.log
        image: registry.example.com/glance:2025.1
        name: glance-log
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /var/log/glance
          name: logs
      - command:
        - /var/lib/pod-config-data/httpd
        - -f
        - /var/lib/pod-config-data/httpd.conf
        - -DFOREGROUND
        env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        - name: OS_DEFAULT__WORKER_SELF_REFERENCE_URL
          value: https://$(POD_NAME).glance-external-api.$(POD_NAMESPACE).svc:9292
        - name: USER
          value: glance
        - name: OS_GLANCE_CONFIG_DIR
          value: /var/lib/pod-config-data
        - name: OS_DEFAULT__LOG_FILE
          value: /var/log/glance/glance-external.log
        - name: REQUESTS_CA_BUNDLE
          value: /var/lib/pod-config-data/ca.pem
        - name: AWS_CA_BUNDLE
          value: /var/lib/pod-config-data/ca.pem
        - name: SSL_CERT_FILE
          value: /var/lib/pod-config-data/ca.pem
        image: registry.example.com/glance:2025.1
        lifecycle:
          preStop:
            exec:
              command:
              - /bin/sh
              - /var/lib/pod-config-data/drain.sh
        livenessProbe:
          failureThreshold: 5
          httpGet:
            path: /healthcheck
            port: glance-api
            scheme: HTTPS
          periodSeconds: 30
          successThreshold: 1
          timeoutSeconds: 30
        name: glance-httpd
        ports:
        - containerPort: 9292
          name: glance-api
          protocol: TCP
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthcheck
            port: glance-api
            scheme: HTTPS
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 30
        resources:
          requests:
            cpu: 50m
            memory: 512Mi
        securityContext:
          allowPrivilegeEscalation: true
          privileged: true
        startupProbe:
          failureThreshold: 200
          httpGet:
            path: /healthcheck
            port: glance-api
            scheme: HTTPS
          periodSeconds: 3
          successThreshold: 1
          timeoutSeconds: 10
        volumeMounts:
        - mountPath: /dev
          name: dev
        - mountPath: /etc/glance-tls/database
          name: database-ca
          readOnly: true
        - mountPath: /etc/glance-tls/public
          name: public-tls-certs
          readOnly: true
        - mountPath: /etc/iscsi
          name: etc-iscsi
          readOnly: true
        - mountPath: /etc/nvme
          name: etc-nvme
        - mountPath: /lib/modules
          name: lib-modules
          readOnly: true
        - mountPath: /lib/udev/scsi_id
          name: host-tools
          readOnly: true
          subPath: run-on-host.sh
        - mountPath: /run
          name: run
        - mountPath: /sys
          name: sys
        - mountPath: /tmp
          name: tmp
        - mountPath: /usr/sbin/iscsiadm
          name: host-tools
          readOnly: true
          subPath: run-on-host.sh
        - mountPath: /usr/sbin/multipath
          name: host-tools
          readOnly: true
          subPath: run-on-host.sh
        - mountPath: /usr/sbin/multipathd
          name: host-tools
          readOnly: true
          subPath: run-on-host.sh
        - mountPath: /usr/sbin/nvme
          name: host-tools
          readOnly: true
          subPath: run-on-host.sh
        - mountPath: /var/lib/config-data/secret-0
          name: more-conf-2f1477ac1902
          readOnly: true
        - mountPath: /var/lib/glance
          name: staging
        - mountPath: /var/lib/glance/image-cache
          name: glance-cache
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
        - mountPath: /var/locks/openstack/os-brick
          name: var-locks-brick
        - mountPath: /var/log/glance
          name: logs
      - command:
        - /bin/sh
        - -c
        - |
          trap 'exit 0' TERM
          interval=$$1
          shift
          while true; do
            sleep "$$interval" &
            wait $$!
            glance-cache-cleaner "$$@" && glance-cache-pruner "$$@" && echo "cleaned and pruned the cache"
          done
        - keep-cache.sh
        - "1800"
        - --config-file
        - /var/lib/pod-config-data/glance-api.conf
        env:
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        - name: OS_DEFAULT__WORKER_SELF_REFERENCE_URL
          value: https://$(POD_NAME).glance-external-api.$(POD_NAMESPACE).svc:9292
        - name: USER
          value: glance
        image: registry.example.com/glance:2025.1
        name: glance-cache
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /etc/glance-tls/database
          name: database-ca
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /var/lib/config-data/secret-0
          name: more-conf-2f1477ac1902
          readOnly: true
        - mountPath: /var/lib/glance
          name: cache-parent
        - mountPath: /var/lib/glance/image-cache
          name: glance-cache
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
      enableServiceLinks: false
      hostPID: true
      initContainers:
      - command:
        - python3
        - /var/lib/config-data/default/configure.py
        - api
        env:
        - name: USER
          value: glance
        - name: DATABASE_URL
          value: mysql+pymysql://images@[2001:db8::1]:3307/images?ssl_ca=/etc/glance-tls/database/ca.crt
        - name: WORKERS
          value: "4"
        - name: TLS_ENDPOINTS
          value: public
        - name: INTERNAL_NAMES
          value: glance-internal glance-internal.demo glance-internal.demo.svc glance-internal.demo.svc.cluster.local
            *.glance-external-api.demo.svc
        image: registry.example.com/glance:2025.1
        name: glance-config
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        volumeMounts:
        - mountPath: /etc/glance-tls/bundle
          name: combined-ca-bundle
          readOnly: true
        - mountPath: /etc/glance-tls/database
          name: database-ca
          readOnly: true
        - mountPath: /etc/glance-tls/public
          name: public-tls-certs
          readOnly: true
        - mountPath: /tmp
          name: tmp
        - mountPath: /var/lib/config-data/default
          name: config-data
          readOnly: true
        - mountPath: /var/lib/config-data/secret-0
          name: more-conf-2f1477ac1902
          readOnly: true
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
        - mountPath: /var/lib/secrets
          name: secrets
          readOnly: true
      securityContext:
        fsGroup: 42415
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 42415
        runAsNonRoot: true
        runAsUser: 42415
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: glance-external-api
      terminationGracePeriodSeconds: 120
      volumes:
      - emptyDir: {}
        name: cache-parent
      - name: combined-ca-bundle
        secret:
          defaultMode: 288
          items:
          - key: tls-ca-bundle.pem
            path: ca.crt
          secretName: combined-ca-bundle
      - configMap:
          name: glance-external-config
        name: config-data
      - name: database-ca
        secret:
          defaultMode: 288
          items:
          - key: tls-ca-bundle.pem
            path: ca.crt
          secretName: combined-ca-bundle
      - hostPath:
          path: /dev
        name: dev
      - hostPath:
          path: /etc/iscsi
        name: etc-iscsi
      - hostPath:
          path: /etc/nvme
          type: DirectoryOrCreate
        name: etc-nvme
      - configMap:
          items:
          - key: run-on-host.sh
            mode: 365
            path: run-on-host.sh
          name: glance-external-config
        name: host-tools
      - hostPath:
          path: /lib/modules
        name: lib-modules
      - emptyDir: {}
        name: logs
      - name: more-conf-2f1477ac1902
        secret:
          defaultMode: 288
          secretName: more.conf
      - emptyDir:
          medium: Memory
        name: pod-config-data
      - name: public-tls-certs
        secret:
          defaultMode: 288
          items:
          - key: tls.crt
            path: tls.crt
          - key: tls.key
            path: tls.key
          secretName: public-cert
      - hostPath:
          path: /run
        name: run
      - name: secrets
        projected:
          defaultMode: 288
          sources:
          - secret:
              items:
              - key: GlancePassword
                path: keystone_authtoken.password
              name: osp
          - secret:
              items:
              - key: GlancePassword
                path: cinder.cinder_store_password
              name: osp
          - secret:
              items:
              - key: AWS_ACCESS_KEY_ID
                path: s3.s3_store_access_key
              name: s3
          - secret:
              items:
              - key: AWS_SECRET_ACCESS_KEY
                path: s3.s3_store_secret_key
              name: s3
          - secret:
              items:
              - key: db
                path: database
              name: osp
      - emptyDir: {}
        name: staging
      - hostPath:
          path: /sys
        name: sys
      - emptyDir: {}
        name: tmp
      - hostPath:
          path: /var/locks/openstack/os-brick
          type: DirectoryOrCreate
        name: var-locks-brick
  volumeClaimTemplates:
  - metadata:
      annotations:
        image-cache: "true"
      name: glance-cache
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 5Gi
