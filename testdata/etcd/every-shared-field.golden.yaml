---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  annotations:
    example.com/contact: core
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
    team: core
  name: store-server-tls
  namespace: demo
  ownerReferences:
  - apiVersion: example.com/v1
    controller: true
    kind: Store
    name: store
    uid: 11111111-2222-3333-4444-555555555555
spec:
  commonName: store-server
  dnsNames:
  - store-client
  - store-client.demo
  - store-client.demo.svc
  - store-client.demo.svc.example.internal
  - store
  - store.demo
  - store.demo.svc
  - store.demo.svc.example.internal
  - store-0.store.demo.svc.example.internal
  - store-1.store.demo.svc.example.internal
  - store-2.store.demo.svc.example.internal
  - store-3.store.demo.svc.example.internal
  - store-4.store.demo.svc.example.internal
  - store-5.store.demo.svc.example.internal
  - store-6.store.demo.svc.example.internal
  - '*.store.demo.svc'
  - localhost
  - etcd.example.com
  duration: 8760h0m0s
  ipAddresses:
  - 127.0.0.1
  - ::1
  - 192.0.2.7
  issuerRef:
    group: cert-manager.io
    kind: Issuer
    name: store
  privateKey:
    algorithm: ECDSA
    encoding: PKCS8
    rotationPolicy: Always
  renewBefore: 2160h0m0s
  secretName: store-server-tls
  usages:
  - digital signature
  - client auth
  - server auth
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  annotations:
    example.com/contact: core
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
    team: core
  name: store-client-tls
  namespace: demo
  ownerReferences:
  - apiVersion: example.com/v1
    controller: true
    kind: Store
    name: store
    uid: 11111111-2222-3333-4444-555555555555
spec:
  commonName: store-client
  duration: 8760h0m0s
  issuerRef:
    group: cert-manager.io
    kind: Issuer
    name: store
  privateKey:
    algorithm: ECDSA
    encoding: PKCS8
    rotationPolicy: Always
  renewBefore: 2160h0m0s
  secretName: store-client-tls
  usages:
  - digital signature
  - client auth
---
apiVersion: cert-manager.io/v1
kind: Certificate
metadata:
  annotations:
    example.com/contact: core
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
    team: core
  name: store-peer-tls
  namespace: demo
  ownerReferences:
  - apiVersion: example.com/v1
    controller: true
    kind: Store
    name: store
    uid: 11111111-2222-3333-4444-555555555555
spec:
  commonName: store-peer
  dnsNames:
  - store-0.store.demo.svc.example.internal
  - store-1.store.demo.svc.example.internal
  - store-2.store.demo.svc.example.internal
  - store-3.store.demo.svc.example.internal
  - store-4.store.demo.svc.example.internal
  - store-5.store.demo.svc.example.internal
  - store-6.store.demo.svc.example.internal
  duration: 8760h0m0s
  issuerRef:
    group: cert-manager.io
    kind: Issuer
    name: store
  privateKey:
    algorithm: ECDSA
    encoding: PKCS8
    rotationPolicy: Always
  renewBefore: 2160h0m0s
  secretName: store-peer-tls
  usages:
  - digital signature
  - client auth
  - server auth
---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  annotations:
    example.com/contact: core
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
    team: core
  name: store
  namespace: demo
  ownerReferences:
  - apiVersion: example.com/v1
    controller: true
    kind: Store
    name: store
    uid: 11111111-2222-3333-4444-555555555555
---
apiVersion: v1
data:
  INITIAL_CLUSTER: store-0=https://store-0.store.demo.svc.example.internal:2380,store-1=https://store-1.store.demo.svc.example.internal:2380,store-2=https://store-2.store.demo.svc.example.internal:2380,store-3=https://store-3.store.demo.svc.example.internal:2380,store-4=https://store-4.store.demo.svc.example.internal:2380
  INITIAL_CLUSTER_STATE: new
immutable: true
kind: ConfigMap
metadata:
  annotations:
    example.com/contact: core
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
    team: core
  name: store-founders
  namespace: demo
  ownerReferences:
  - apiVersion: example.com/v1
    controller: true
    kind: Store
    name: store
    uid: 11111111-2222-3333-4444-555555555555
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    example.com/contact: core
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
    team: core
  name: store
  namespace: demo
  ownerReferences:
  - apiVersion: example.com/v1
    controller: true
    kind: Store
    name: store
    uid: 11111111-2222-3333-4444-555555555555
spec:
  clusterIP: None
  ports:
  - name: client
    port: 2379
    protocol: TCP
    targetPort: 2379
  - name: peer
    port: 2380
    protocol: TCP
    targetPort: 2380
  - name: metrics
    port: 2381
    protocol: TCP
    targetPort: 2381
  - name: report
    port: 2382
    protocol: TCP
    targetPort: 2382
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: store
    app.kubernetes.io/name: etcd
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    example.com/contact: core
    example.com/lb: internal
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
    team: core
  name: store-client
  namespace: demo
  ownerReferences:
  - apiVersion: example.com/v1
    controller: true
    kind: Store
    name: store
    uid: 11111111-2222-3333-4444-555555555555
spec:
  ports:
  - name: client
    port: 2379
    protocol: TCP
    targetPort: 2379
  selector:
    app.kubernetes.io/instance: store
    app.kubernetes.io/name: etcd
  type: LoadBalancer
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  annotations:
    example.com/contact: core
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
    team: core
  name: store
  namespace: demo
  ownerReferences:
  - apiVersion: example.com/v1
    controller: true
    kind: Store
    name: store
    uid: 11111111-2222-3333-4444-555555555555
spec:
  ingress:
  - from:
    - podSelector:
        matchLabels:
          app.kubernetes.io/instance: store
          app.kubernetes.io/name: etcd
    - podSelector:
        matchLabels:
          setwright.io/job: etcd.store
    - namespaceSelector:
        matchLabels:
          kubernetes.io/metadata.name: apps
    ports:
    - port: 2379
      protocol: TCP
    - port: 2381
      protocol: TCP
  - from:
    - podSelector:
        matchLabels:
          app.kubernetes.io/instance: store
          app.kubernetes.io/name: etcd
    ports:
    - port: 2380
      protocol: TCP
    - port: 2382
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: store
      app.kubernetes.io/name: etcd
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  annotations:
    example.com/contact: core
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
    team: core
  name: store
  namespace: demo
  ownerReferences:
  - apiVersion: example.com/v1
    controller: true
    kind: Store
    name: store
    uid: 11111111-2222-3333-4444-555555555555
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: store
      app.kubernetes.io/name: etcd
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  annotations:
    example.com/contact: core
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    release: prometheus
    setwright.io/workload: etcd.store
    team: core
  name: store-monitor
  namespace: demo
  ownerReferences:
  - apiVersion: example.com/v1
    controller: true
    kind: Store
    name: store
    uid: 11111111-2222-3333-4444-555555555555
spec:
  endpoints:
  - interval: 30s
    path: /metrics
    port: metrics
  selector:
    matchLabels:
      setwright.io/workload: etcd.store
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    example.com/contact: core
    guard.setwright.io/certificates: keep; issued by store; members would not trust
      each other; see "Changing the CA" in the manual
    guard.setwright.io/members: keep; 5; change the size one member at a time, with
      etcd.NextStep or the membership field
    guard.setwright.io/peers: never; tls store.demo.svc.example.internal; migrate
      to a new cluster, with restore.endpoint
    guard.setwright.io/version: next-minor; 3.7; upgrade one minor version at a time
    setwright.io/guard-detail-certificates: Issuer.cert-manager.io
    setwright.io/guard-detail-version: 3.7.4
    setwright.io/guard-minimum-version: 3.6.11
    setwright.io/own-resources: etcd
    setwright.io/quorum: majority
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
    team: core
  name: store
  namespace: demo
  ownerReferences:
  - apiVersion: example.com/v1
    controller: true
    kind: Store
    name: store
    uid: 11111111-2222-3333-4444-555555555555
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Delete
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 5
  selector:
    matchLabels:
      app.kubernetes.io/instance: store
      app.kubernetes.io/name: etcd
  serviceName: store
  template:
    metadata:
      annotations:
        example.com/scrape: "true"
        kubectl.kubernetes.io/default-container: etcd
        setwright.io/checksum: 1f58b4ef4ecc69e7384305c72e06a5c6
      labels:
        app.kubernetes.io/instance: store
        app.kubernetes.io/name: etcd
        tier: data
    spec:
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
            - matchExpressions:
              - key: example.com/disk
                operator: Exists
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
          - labelSelector:
              matchLabels:
                app.kubernetes.io/instance: store
                app.kubernetes.io/name: etcd
            topologyKey: kubernetes.io/hostname
      automountServiceAccountToken: false
      containers:
      - args:
        - --name=$(POD_NAME)
        - --data-dir=/var/run/etcd/pod_$(POD_NAME)/
        - --advertise-client-urls=https://$(POD_NAME).store.demo.svc.example.internal:2379
        - --initial-advertise-peer-urls=https://$(POD_NAME).store.demo.svc.example.internal:2380
        - --listen-client-urls=https://0.0.0.0:2379
        - --listen-peer-urls=https://0.0.0.0:2380
        - --listen-metrics-urls=http://0.0.0.0:2381
        - --client-cert-auth
        - --trusted-ca-file=/etc/etcd/pki/tls/ca.crt
        - --cert-file=/etc/etcd/pki/tls/tls.crt
        - --key-file=/etc/etcd/pki/tls/tls.key
        - --peer-client-cert-auth
        - --peer-trusted-ca-file=/etc/etcd/pki/peer/ca.crt
        - --peer-cert-file=/etc/etcd/pki/peer/tls.crt
        - --peer-key-file=/etc/etcd/pki/peer/tls.key
        - --peer-cert-allowed-cn=store-peer
        - --auto-compaction-mode=revision
        - --auto-compaction-retention=10000
        - --quota-backend-bytes=8589934592
        - --feature-gates=InitialCorruptCheck=true,CompactHashCheck=true
        - --corrupt-check-time=4h
        command:
        - /tools/sh
        - -c
        - |
          PATH=/usr/local/bin:/tools
          run_etcdctl() (
            export ETCDCTL_ENDPOINTS="$$1" ETCDCTL_COMMAND_TIMEOUT="$$2" ETCDCTL_DIAL_TIMEOUT=10s
            unset ETCDCTL_WRITE_OUT
            shift 2
            exec etcdctl "$$@"
          )
          fetch_http() { timeout 2 wget -q -Y off -O - "http://$$1.:$$2$$3" 2>/dev/null; }
          log() { echo "$$(date '+%F %T') setwright: $$*" >&2; }
          log_waiting() {
            set -- "$$(date +%M) $$*"
            [ "$${last_waiting_entry:-}" != "$$1" ] || return 0
            last_waiting_entry=$$1
            log "waiting: $${1#* }"
          }
          read_state() {
            IFS= read -r state_line 2>/dev/null <"$$VOLUME_DIRECTORY/.setwright-$$1" || state_line=$$2
            printf '%s\n' "$$state_line"
          }
          has_state() { [ -e "$$VOLUME_DIRECTORY/.setwright-$$1" ]; }
          write_state() {
            [ "$$(read_state "$$1" '')" != "$$2" ] || return 0
            set -- "$$VOLUME_DIRECTORY/.setwright-$$1" "$$2"
            printf '%s\n' "$$2" >"$$1.new" && sync "$$1.new" && mv "$$1.new" "$$1" && sync "$$VOLUME_DIRECTORY"
          }
          delete_state() { rm -f "$$VOLUME_DIRECTORY/.setwright-$$1" && sync "$$VOLUME_DIRECTORY"; }
          has_free_space() { [ "$$(($$(stat -f -c '%a * %S' "$$VOLUME_DIRECTORY") / 1048576))" -ge "$$1" ]; }
          describe_full_volume() {
            echo "the volume at $$VOLUME_DIRECTORY is full: the server needs $$1 MiB of free space; expand the PersistentVolumeClaim"
          }
          list_backups() { find "$$1" -maxdepth 1 -type f -name "[0-9]???????T??????Z$$2" | sort -r; }
          find_backup() {
            found=$$1
            [ ! -d "$$1" ] || found=$$(list_backups "$$1" "$$2" | sed -n 1p)
            [ -f "$$found" ] || { echo "there is no backup at $$1" >&2 && return 1; }
            echo "$$found"
          }
          VOLUME_DIRECTORY=/var/run/etcd
          DATA_DIRECTORY=$$VOLUME_DIRECTORY/pod_$$POD_NAME
          WAL_DIRECTORY=$${ETCD_WAL_DIR:-$$DATA_DIRECTORY/member/wal}
          SET_NAME=$${POD_NAME%-*}
          PEER_URL=https://$$POD_NAME.$$PEER_DOMAIN:2380
          has_wal() { ls "$$WAL_DIRECTORY"/*.wal >/dev/null 2>&1; }
          delete_data() { rm -f "$$WAL_DIRECTORY"/*.wal && rm -rf "$$DATA_DIRECTORY"; }
          list_member_names() { echo "$${INITIAL_CLUSTER:-}" | tr , '\n' | cut -d= -f1 | xargs; }
          REPORT_PORT=2382
          REPORT_DIRECTORY=/tools/http
          get_volume_state() {
            if has_wal; then
              echo data
            elif has_state peer-url || [ -n "$$(ls -A "$$DATA_DIRECTORY" 2>/dev/null)" ]; then
              echo lost
            else
              echo empty
            fi
          }
          publish_report() {
            printf '%s\n' "1 $$POD_NAME.$$PEER_DOMAIN $$1 $$(read_state volume-id -) $$(read_state bootstrap '')" >"$$REPORT_DIRECTORY.new" &&
              mv "$$REPORT_DIRECTORY.new" "$$REPORT_DIRECTORY/report"
          }
          serve_report() {
            rm -rf "$$REPORT_DIRECTORY"
            mkdir "$$REPORT_DIRECTORY"
            httpd -f -p "$$REPORT_PORT" -h "$$REPORT_DIRECTORY" &
          }
          collect_reports() {
            for ordinal in 0 1 2 3 4 5 6; do fetch_report "$$SET_NAME-$$ordinal" & done | sort
          }
          fetch_report() {
            if [ "$$1" = "$$POD_NAME" ]; then
              line=$$(cat "$$REPORT_DIRECTORY/report")
            else
              line=$$(fetch_http "$$1.$$PEER_DOMAIN" "$$REPORT_PORT" /report)
            fi
            case $$line in "1 $$1.$$PEER_DOMAIN "*) printf '%s\n' "$$1 $${line#1 * }" ;; esac
          }
          decide_start() (
            name=$$1 member_names=$$2 cluster_state=$$3 reports=$$4
            record=$$(find_bootstrap_record "$$(get_volume_id "$$name" "$$reports")" "$$reports")
            silent_names=$$(for member in $$member_names; do [ -n "$$(get_volume_id "$$member" "$$reports")" ] || echo "$$member"; done | xargs)
            holder_names=$$(printf '%s\n' "$$reports" | awk '$$2 == "data" { print $$1 }' | xargs)
            if [ -n "$$record" ]; then
              printf '%s\n' "follow $$record"
            elif printf '%s\n' "$$reports" | awk '$$2 != "empty" || NF > 3 { found = 1 } END { exit !found }'; then
              echo "join this member has no data and can only join through a quorum;" \
                "members with data: $${holder_names:-none}$${silent_names:+; no answer from $$silent_names}"
            elif [ "$$cluster_state" != new ]; then
              echo "wait membership is set, so this member can only join through a quorum$${silent_names:+; no answer from $$silent_names}"
            elif [ -n "$$silent_names" ]; then
              echo "wait no answer from $$silent_names, which may hold data"
            elif [ "$$name" != "$${member_names%% *}" ]; then
              echo "wait every member is empty, and $${member_names%% *} is to bootstrap the cluster"
            else
              echo "create $$(for member in $$member_names; do get_volume_id "$$member" "$$reports"; done | xargs | tr ' ' ,)"
            fi
          )
          get_volume_id() { printf '%s\n' "$$2" | awk -v name="$$1" '$$1 == name { print $$3 }'; }
          find_bootstrap_record() {
            printf '%s\n' "$$2" | awk -v id="$$1" 'index("," $$4 ",", "," id ",") && NF > 3' | sed -n 1p | cut -d' ' -f4-
          }
          create_bootstrap() {
            source=none revision=0
            if [ -n "$${RESTORE_ENDPOINT:-}" ]; then
              source=endpoint
            elif [ -n "$${RESTORE_FROM:-}" ]; then
              source=$$(find_backup "$$RESTORE_FROM" .db) || return
            fi
            if [ "$$source" != none ]; then
              revision=$$(restore_snapshot "$$source" "$${RESTORE_REVISION:-}" "$$(get_cluster_token "$$1")") || return
            fi
            write_state bootstrap "$$1 $$revision $$source" && install_initial_data "$$source"
          }
          follow_bootstrap() {
            read -r volume_ids revision source <<END
          $$1
          END
            write_state bootstrap "$$1" && publish_report "$$(get_volume_state)" || return
            if [ "$$source" != none ]; then
              restore_snapshot "$$source" "$$revision" "$$(get_cluster_token "$$volume_ids")" >/dev/null || return
            fi
            install_initial_data "$$source"
          }
          install_initial_data() { delete_data && { [ "$$1" = none ] || install_restored_data; }; }
          get_cluster_token() { echo "$$PEER_DOMAIN-$${1%%,*}"; }
          start_initial_member() {
            log "starting as an initial member of a new cluster"
            run_etcd "$$@" --initial-cluster-state=new --initial-cluster="$$INITIAL_CLUSTER" \
              --initial-cluster-token="$$(get_cluster_token "$$(read_state bootstrap '' | cut -d' ' -f1)")"
          }
          STAGING_DIRECTORY=$$VOLUME_DIRECTORY/restoring
          SOURCE_PKI=/etc/etcd/pki/source
          REVISION_BUMP=1000000000
          restore_snapshot() (
            rm -rf "$$STAGING_DIRECTORY" && mkdir "$$STAGING_DIRECTORY" || return
            if [ "$$1" = endpoint ]; then restore_from_endpoint "$$2" "$$3"; else restore_from_file "$$@"; fi
          )
          install_restored_data() { sync && mv -T "$$STAGING_DIRECTORY/data" "$$DATA_DIRECTORY" && rm -rf "$$STAGING_DIRECTORY" && sync; }
          refuse_restore() { log "refusing to restore $$*" && return 1; }
          parse_revision() { sed -n 's/^"Revision" : //p' | sed -n 1p; }
          check_revision() { [ "$${3:-$$2}" = "$$2" ] || refuse_restore "$$1: it is at revision $$2, expected $$3"; }
          restore_from_file() {
            revision=$$(etcdutl snapshot status --write-out=fields "$$1" | parse_revision)
            [ -n "$$revision" ] || refuse_restore "$$1: it is unreadable, truncated or damaged" || return
            check_revision "$$1" "$$revision" "$$2" || return
            unpack_snapshot "$$1" "$$3" --bump-revision="$$REVISION_BUMP" --mark-compacted || return
            log "restored revision $$revision from $$1"
            echo "$$revision"
          }
          restore_from_endpoint() {
            revision=$$(get_source_revision)
            [ -n "$$revision" ] || refuse_restore "$${RESTORE_ENDPOINT:-}: it does not answer" || return
            check_revision "$$RESTORE_ENDPOINT" "$$revision" "$$1" || return
            run_source_etcdctl 5h snapshot save "$$STAGING_DIRECTORY/snapshot.db" >&2 || return
            unpack_snapshot "$$STAGING_DIRECTORY/snapshot.db" "$$2" || return
            sleep 10
            latest_revision=$$(get_source_revision)
            [ "$$latest_revision" = "$$revision" ] || refuse_restore "$$RESTORE_ENDPOINT: the source was written to after the snapshot" \
              "(revision $$revision, now $${latest_revision:-unknown}); stop its writers" || return
            log "restored revision $$revision from $$RESTORE_ENDPOINT"
            echo "$$revision"
          }
          get_source_revision() { run_source_etcdctl 10s get --count-only --write-out=fields any | parse_revision; }
          run_source_etcdctl() (
            unset ETCDCTL_CACERT ETCDCTL_CERT ETCDCTL_KEY ETCDCTL_USER ETCDCTL_PASSWORD
            if [ -d "$$SOURCE_PKI" ]; then
              export ETCDCTL_CACERT="$$SOURCE_PKI/ca.crt" ETCDCTL_CERT="$$SOURCE_PKI/tls.crt" ETCDCTL_KEY="$$SOURCE_PKI/tls.key"
            fi
            run_etcdctl "$${RESTORE_ENDPOINT:?the bootstrap restores from an endpoint, but restore.endpoint is not set}" "$$@"
          )
          unpack_snapshot() {
            snapshot_path=$$1 cluster_token=$$2
            shift 2
            etcdutl snapshot restore "$$snapshot_path" --data-dir="$$STAGING_DIRECTORY/data" --name="$$POD_NAME" --initial-cluster="$$INITIAL_CLUSTER" \
              --initial-cluster-token="$$cluster_token" --initial-advertise-peer-urls="$$PEER_URL" "$$@" >&2 ||
              refuse_restore "$$snapshot_path: it is truncated or damaged, or does not fit the volume"
          }
          EXTERNAL_PROMOTION_TIMEOUT=60
          find_endpoint_with_quorum() {
            for member in $$(list_member_names); do
              [ "$$member" = "$$POD_NAME" ] || print_endpoint_if_ready "$$member.$$PEER_DOMAIN" &
            done | sed -n 1p
          }
          print_endpoint_if_ready() {
            fetch_http "$$1" 2381 /readyz >/dev/null && ! fetch_http "$$1" 2381 /metrics | grep -q '^etcd_server_is_learner 1' && echo "https://$$1:2379"
          }
          change_membership() (
            endpoint=$$1
            shift
            output=$$(run_etcdctl "$$endpoint" 5s member "$$@" 2>&1) && echo "$$output" && return
            echo "etcdctl member $$1 at $$endpoint failed: $$(echo "$$output" | tail -n 1)"
            return 1
          )
          describe_own_member() {
            echo "$$1" | awk -F', ' -v url="$$PEER_URL" '$$4 == url { print $$1, ($$6 != "true" ? "voter" : $$2 == "started" ? "learner" : "unstarted-learner") }'
          }
          format_initial_cluster() {
            echo "$$1" | awk -F', ' 'NF == 6 { split($$4, part, "[/.]"); printf "%s%s=%s", separator, part[3], $$4; separator = "," }'
          }
          join_cluster() {
            if ! result=$$(register_learner "$$1") || ! result=$$(change_membership "$$1" list); then
              log_waiting "$$result"
              return
            fi
            shift
            delete_data || return
            log "starting as a learner"
            run_etcd "$$@" --initial-cluster-state=existing --initial-cluster="$$(format_initial_cluster "$$result")"
          }
          register_learner() (
            member_list=$$(change_membership "$$1" list) || { echo "$$member_list" && return 1; }
            own_member=$$(describe_own_member "$$member_list")
            delete_state volume-id && write_state peer-url "$$PEER_URL" || return
            if [ "$${own_member#* }" = unstarted-learner ] && [ "$$INITIAL_CLUSTER_STATE" = existing ] && ! has_state learner; then
              write_state learner external
              return
            fi
            write_state learner own || return
            if [ -n "$$own_member" ]; then
              result=$$(change_membership "$$1" remove "$${own_member% *}") || { echo "$$result" && return 1; }
              log "removed the member $${own_member% *}, whose data is lost"
            fi
            change_membership "$$1" add "$$POD_NAME" --learner --peer-urls="$$PEER_URL"
          )
          get_own_role() (
            endpoint=$$(find_endpoint_with_quorum)
            [ -n "$$endpoint" ] && member_list=$$(change_membership "$$endpoint" list) && echo "$$endpoint $$(describe_own_member "$$member_list")"
          )
          discard_learner_data() {
            has_state learner && has_wal || return 0
            case $$(get_own_role) in
              *learner) log "discarding the data of an interrupted learner" && delete_data ;;
            esac
          }
          promote_learner() {
            promotion_time=0
            [ "$$(read_state learner '')" != external ] || promotion_time=$$(($$(date +%s) + EXTERNAL_PROMOTION_TIMEOUT))
            while has_state learner && sleep 0.5; do
              set -- $$(get_own_role)
              if [ "$${3:-}" = voter ]; then
                delete_state learner
                log "this member is a voting member"
              elif [ "$${3:-}" = learner ] && [ "$$(date +%s)" -ge "$$promotion_time" ]; then
                result=$$(change_membership "$$1" promote "$$2") || log_waiting "$$result"
              fi
            done
          }
          PKI_DIRECTORY=/etc/etcd/pki
          LOADED_PKI_DIRECTORY=/tools/loaded-pki
          copy_loaded_certificates() {
            for role in tls peer; do
              mkdir -p "$$LOADED_PKI_DIRECTORY/$$role" && cp -f "$$PKI_DIRECTORY/$$role/ca.crt" "$$PKI_DIRECTORY/$$role/tls.crt" "$$LOADED_PKI_DIRECTORY/$$role"
            done
          }
          needs_ca_reload() {
            ! cmp -s "$$PKI_DIRECTORY/$$1/tls.crt" "$$LOADED_PKI_DIRECTORY/$$1/tls.crt" &&
              grep -qvxFf "$$LOADED_PKI_DIRECTORY/$$1/ca.crt" "$$PKI_DIRECTORY/$$1/ca.crt"
          }
          watch_certificates() {
            until needs_ca_reload tls || needs_ca_reload peer; do sleep 5; done
            log "the certificate and its CA bundle have changed; restarting etcd to load the bundle"
            kill "$$1"
          }
          set -u
          REQUIRED_FREE_MEBIBYTES=4
          FORCE_NEW_CLUSTER_FILE=$$VOLUME_DIRECTORY/force-new-cluster
          wait_forever() { while true; do log_waiting "$$1" && sleep 1; done; }
          check_identity() {
            case $$PEER_DOMAIN in
              "$$SET_NAME.$$POD_NAMESPACE.svc."*) ;;
              *) wait_forever "these objects were rendered for $$PEER_DOMAIN; render them and their credentials for the namespace $$POD_NAMESPACE" ;;
            esac
            if has_wal && [ "$$(read_state peer-url "$$PEER_URL")" != "$$PEER_URL" ]; then
              wait_forever "the volume belongs to the member $$(read_state peer-url ''); use restore to copy a cluster"
            fi
          }
          wait_for_free_space() {
            rm -rf "$$STAGING_DIRECTORY" # A failed restore may be what filled the volume.
            until has_free_space "$$REQUIRED_FREE_MEBIBYTES"; do
              log_waiting "$$(describe_full_volume "$$REQUIRED_FREE_MEBIBYTES")"
              sleep 1
            done
          }
          check_member_list() {
            case ,$${INITIAL_CLUSTER:-} in *",$$POD_NAME="*) return ;; esac
            log "$$POD_NAME is not in the member list; replicas alone does not resize a cluster, set membership.members"
            exit 1
          }
          run_etcd() {
            publish_report data
            copy_loaded_certificates
            etcd "$$@" &
            etcd_pid=$$!
            trap 'kill "$$etcd_pid"; wait "$$etcd_pid"; exit' TERM INT
            record_first_start &
            promote_learner &
            watch_certificates "$$etcd_pid" &
            wait "$$etcd_pid"
            exit
          }
          record_first_start() {
            until has_wal; do sleep 0.1; done
            delete_state volume-id
            write_state peer-url "$$PEER_URL"
          }
          start_with_data() {
            if [ -e "$$FORCE_NEW_CLUSTER_FILE" ]; then
              rm "$$FORCE_NEW_CLUSTER_FILE" && sync "$$VOLUME_DIRECTORY" || exit
              log "$$FORCE_NEW_CLUSTER_FILE exists: starting a cluster of one from this member's data"
              set -- "$$@" --force-new-cluster
            fi
            delay_tenths=$$(($${POD_NAME##*-} * 3))
            sleep "$$((delay_tenths / 10)).$$((delay_tenths % 10))"
            run_etcd "$$@" --initial-cluster-state=existing
          }
          start_without_data() {
            has_state peer-url || has_state volume-id || write_state volume-id "$$(cat /proc/sys/kernel/random/uuid)" || return
            publish_report "$$(get_volume_state)"
            decision=$$(get_decision)
            case $$decision in
              create*) create_bootstrap "$${decision#* }" && start_initial_member "$$@" ;;
              follow*) follow_bootstrap "$${decision#* }" && start_initial_member "$$@" ;;
              join*) has_state peer-url || write_state peer-url "$$PEER_URL" ;;
            esac
            endpoint=$$(find_endpoint_with_quorum)
            case $${endpoint:+quorum}:$$decision in
              :create* | :follow*) sleep 5 ;; # The restore has logged its error.
              :*) log_waiting "$${decision#* }" ;;
              quorum:wait*) get_decision | grep -q ^follow || join_cluster "$$endpoint" "$$@" ;;
              *) join_cluster "$$endpoint" "$$@" ;;
            esac
          }
          get_decision() { decide_start "$$POD_NAME" "$$(list_member_names)" "$$INITIAL_CLUSTER_STATE" "$$(collect_reports)"; }
          trap 'exit 0' TERM INT
          check_identity
          serve_report
          wait_for_free_space
          discard_learner_data
          if has_wal; then start_with_data "$$@"; fi
          check_member_list
          while true; do
            wait_for_free_space
            start_without_data "$$@"
            sleep 0.5
          done
        - etcd
        env:
        - name: ETCDCTL_CACERT
          value: /etc/etcd/pki/client/ca.crt
        - name: ETCDCTL_CERT
          value: /etc/etcd/pki/client/tls.crt
        - name: ETCDCTL_KEY
          value: /etc/etcd/pki/client/tls.key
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
        - name: PEER_DOMAIN
          value: store.demo.svc.example.internal
        - name: LOG_TARGET
          value: stderr
        - name: ETCD_LOG_OUTPUTS
          value: $(LOG_TARGET)
        envFrom:
        - configMapRef:
            name: store-founders
            optional: true
        - configMapRef:
            name: store-members
            optional: true
        image: registry.example.com/etcd:3.7.4
        imagePullPolicy: IfNotPresent
        livenessProbe:
          failureThreshold: 5
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: client
          terminationGracePeriodSeconds: 5
          timeoutSeconds: 10
        name: etcd
        ports:
        - containerPort: 2379
          name: client
          protocol: TCP
        - containerPort: 2380
          name: peer
          protocol: TCP
        - containerPort: 2381
          name: metrics
          protocol: TCP
        - containerPort: 2382
          name: report
          protocol: TCP
        readinessProbe:
          failureThreshold: 5
          httpGet:
            path: /readyz
            port: metrics
            scheme: HTTP
          periodSeconds: 2
          successThreshold: 1
          timeoutSeconds: 5
        resources:
          limits:
            memory: 4Gi
          requests:
            cpu: 100m
            memory: 1Gi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 3600
          httpGet:
            path: /livez?exclude=serializable_read
            port: metrics
            scheme: HTTP
          periodSeconds: 1
          successThreshold: 1
          timeoutSeconds: 2
        volumeMounts:
        - mountPath: /etc/etcd/pki/client
          name: client-tls
          readOnly: true
        - mountPath: /etc/etcd/pki/peer
          name: peer-tls
          readOnly: true
        - mountPath: /etc/etcd/pki/tls
          name: server-tls
          readOnly: true
        - mountPath: /notes
          name: notes
        - mountPath: /tools
          name: tools
        - mountPath: /var/run/etcd
          name: data
      - image: registry.example.com/sidecar:1
        name: sidecar
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
      enableServiceLinks: false
      imagePullSecrets:
      - name: pull
      initContainers:
      - command:
        - /bin/sh
        - -c
        - cp -f /bin/busybox /tools/ && /tools/busybox --install -s /tools
        image: docker.io/library/busybox:1.37.0-musl
        imagePullPolicy: IfNotPresent
        name: tools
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
        - mountPath: /tools
          name: tools
      nodeSelector:
        kubernetes.io/os: linux
      priorityClassName: system-cluster-critical
      securityContext:
        fsGroupChangePolicy: OnRootMismatch
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: store
      terminationGracePeriodSeconds: 45
      tolerations:
      - effect: NoSchedule
        key: dedicated
        value: etcd
      topologySpreadConstraints:
      - labelSelector:
          matchLabels:
            app.kubernetes.io/instance: store
            app.kubernetes.io/name: etcd
        maxSkew: 1
        topologyKey: topology.kubernetes.io/zone
        whenUnsatisfiable: DoNotSchedule
      volumes:
      - name: client-tls
        secret:
          defaultMode: 288
          items:
          - key: tls.crt
            path: tls.crt
          - key: tls.key
            path: tls.key
          - key: ca.crt
            path: ca.crt
          secretName: store-client-tls
      - configMap:
          name: notes
        name: notes
      - name: peer-tls
        secret:
          defaultMode: 288
          items:
          - key: tls.crt
            path: tls.crt
          - key: tls.key
            path: tls.key
          - key: ca.crt
            path: ca.crt
          secretName: store-peer-tls
      - name: server-tls
        secret:
          defaultMode: 288
          items:
          - key: tls.crt
            path: tls.crt
          - key: tls.key
            path: tls.key
          - key: ca.crt
            path: ca.crt
          secretName: store-server-tls
      - emptyDir: {}
        name: tools
  volumeClaimTemplates:
  - metadata:
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 20Gi
      storageClassName: fast
---
apiVersion: batch/v1
kind: CronJob
metadata:
  annotations:
    example.com/contact: core
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
    team: core
  name: store-defragger
  namespace: demo
  ownerReferences:
  - apiVersion: example.com/v1
    controller: true
    kind: Store
    name: store
    uid: 11111111-2222-3333-4444-555555555555
spec:
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      activeDeadlineSeconds: 21600
      backoffLimit: 2
      template:
        metadata:
          annotations:
            example.com/scrape: "true"
          labels:
            setwright.io/job: etcd.store
            tier: data
        spec:
          affinity:
            nodeAffinity:
              requiredDuringSchedulingIgnoredDuringExecution:
                nodeSelectorTerms:
                - matchExpressions:
                  - key: example.com/disk
                    operator: Exists
          automountServiceAccountToken: false
          containers:
          - command:
            - /tools/sh
            - -c
            - |
              PATH=/usr/local/bin:/tools
              run_etcdctl() (
                export ETCDCTL_ENDPOINTS="$$1" ETCDCTL_COMMAND_TIMEOUT="$$2" ETCDCTL_DIAL_TIMEOUT=10s
                unset ETCDCTL_WRITE_OUT
                shift 2
                exec etcdctl "$$@"
              )
              fetch_http() { timeout 2 wget -q -Y off -O - "http://$$1.:$$2$$3" 2>/dev/null; }
              set -eu
              fits_quota() {
                fetch_http "$$1" 2381 /metrics | awk '
                  $$1 == "etcd_mvcc_db_total_size_in_bytes" { size = $$2 + 0 }
                  $$1 == "etcd_server_quota_backend_bytes" { quota = $$2 + 0 }
                  END { exit !(size < quota) }'
              }
              run_etcdctl "$$ENDPOINT" 10s endpoint status
              run_etcdctl "$$ENDPOINT" 5m defrag --cluster
              alarms=$$(run_etcdctl "$$ENDPOINT" 10s alarm list)
              case $$alarms in
                '') exit ;;
                *CORRUPT*) echo "not disarming, since etcdctl would disarm the CORRUPT alarm too: $$alarms" >&2 && exit 1 ;;
              esac
              members=$$(run_etcdctl "$$ENDPOINT" 10s member list)
              for host in $$(echo "$$members" | awk -F', ' '{ split($$4, part, "[/:]"); print part[4] }'); do
                if ! fits_quota "$$host"; then
                  echo "the NOSPACE alarm stays: the database of $$host is not below the quota; delete keys and compact, or raise quota" >&2
                  exit 1
                fi
              done
              run_etcdctl "$$ENDPOINT" 10s alarm disarm
              echo "disarmed the NOSPACE alarm"
            - defragger
            env:
            - name: ETCDCTL_CACERT
              value: /etc/etcd/pki/client/ca.crt
            - name: ETCDCTL_CERT
              value: /etc/etcd/pki/client/tls.crt
            - name: ETCDCTL_KEY
              value: /etc/etcd/pki/client/tls.key
            - name: POD_NAMESPACE
              valueFrom:
                fieldRef:
                  apiVersion: v1
                  fieldPath: metadata.namespace
            - name: ENDPOINT
              value: https://store-client.$(POD_NAMESPACE).svc:2379
            image: registry.example.com/etcd:3.7.4
            imagePullPolicy: IfNotPresent
            name: defragger
            securityContext:
              allowPrivilegeEscalation: false
              capabilities:
                drop:
                - ALL
              readOnlyRootFilesystem: true
            volumeMounts:
            - mountPath: /etc/etcd/pki/client
              name: client-tls
              readOnly: true
            - mountPath: /tools
              name: tools
            - mountPath: /work
              name: work
          enableServiceLinks: false
          imagePullSecrets:
          - name: pull
          initContainers:
          - command:
            - /bin/sh
            - -c
            - cp -f /bin/busybox /tools/ && /tools/busybox --install -s /tools
            image: docker.io/library/busybox:1.37.0-musl
            imagePullPolicy: IfNotPresent
            name: tools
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
            - mountPath: /tools
              name: tools
          nodeSelector:
            kubernetes.io/os: linux
          priorityClassName: system-cluster-critical
          restartPolicy: Never
          securityContext:
            fsGroupChangePolicy: OnRootMismatch
            runAsNonRoot: true
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: store
          tolerations:
          - effect: NoSchedule
            key: dedicated
            value: etcd
          volumes:
          - name: client-tls
            secret:
              defaultMode: 288
              items:
              - key: tls.crt
                path: tls.crt
              - key: tls.key
                path: tls.key
              - key: ca.crt
                path: ca.crt
              secretName: store-client-tls
          - emptyDir: {}
            name: tools
          - emptyDir: {}
            name: work
  schedule: 0 3 * * sun
