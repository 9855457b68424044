---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
  name: store
  namespace: demo
---
apiVersion: v1
data:
  INITIAL_CLUSTER: store-0=https://store-0.store.demo.svc.cluster.local:2380,store-1=https://store-1.store.demo.svc.cluster.local:2380,store-2=https://store-2.store.demo.svc.cluster.local:2380,store-3=https://store-3.store.demo.svc.cluster.local:2380
  INITIAL_CLUSTER_STATE: existing
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
  name: store-members
  namespace: demo
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
  name: store
  namespace: demo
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
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: store
    app.kubernetes.io/name: etcd
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
  name: store-client
  namespace: demo
spec:
  ports:
  - name: client
    port: 2379
    protocol: TCP
    targetPort: 2379
  selector:
    app.kubernetes.io/instance: store
    app.kubernetes.io/name: etcd
  type: ClusterIP
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
  name: store
  namespace: demo
spec:
  ingress:
  - ports:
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
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
  name: store
  namespace: demo
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: store
      app.kubernetes.io/name: etcd
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    guard.setwright.io/certificates: keep; generated; members would not trust each
      other; see "Changing the CA" in the manual
    guard.setwright.io/members: managed; listed; change the size one member at a time,
      with etcd.NextStep or the membership field
    guard.setwright.io/peers: never; tls store.demo.svc.cluster.local; migrate to
      a new cluster, with restore.endpoint
    guard.setwright.io/version: next-minor; 3.5; upgrade one minor version at a time
    setwright.io/guard-detail-certificates: CA Secret store-ca
    setwright.io/guard-detail-version: 3.5.36
    setwright.io/quorum: majority
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
  name: store
  namespace: demo
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 4
  selector:
    matchLabels:
      app.kubernetes.io/instance: store
      app.kubernetes.io/name: etcd
  serviceName: store
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: etcd
      labels:
        app.kubernetes.io/instance: store
        app.kubernetes.io/name: etcd
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: store
                  app.kubernetes.io/name: etcd
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: store
                  app.kubernetes.io/name: etcd
              topologyKey: topology.kubernetes.io/zone
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - --name=$(POD_NAME)
        - --data-dir=/var/run/etcd/pod_$(POD_NAME)/
        - --initial-cluster=$(INITIAL_CLUSTER)
        - --initial-cluster-state=$(INITIAL_CLUSTER_STATE)
        - --initial-cluster-token=store.demo
        - --advertise-client-urls=https://$(POD_NAME).store.demo.svc.cluster.local:2379
        - --initial-advertise-peer-urls=https://$(POD_NAME).store.demo.svc.cluster.local:2380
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
        - --auto-compaction-mode=periodic
        - --auto-compaction-retention=480m
        - --experimental-initial-corrupt-check
        - --experimental-compact-hash-check-enabled
        - --experimental-corrupt-check-time=4h
        command:
        - /usr/local/bin/etcd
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
        envFrom:
        - configMapRef:
            name: store-founders
            optional: true
        - configMapRef:
            name: store-members
            optional: true
        image: gcr.io/etcd-development/etcd:v3.5.36
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /livez
            port: metrics
            scheme: HTTP
          periodSeconds: 10
          successThreshold: 1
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
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /readyz
            port: metrics
            scheme: HTTP
          periodSeconds: 5
          successThreshold: 1
          timeoutSeconds: 5
        resources:
          limits:
            cpu: "2"
            memory: 2Gi
          requests:
            cpu: 50m
            memory: 256Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 1800
          httpGet:
            path: /livez
            port: metrics
            scheme: HTTP
          periodSeconds: 2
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
        - mountPath: /var/run/etcd
          name: data
      enableServiceLinks: false
      initContainers:
      - command:
        - /bin/sh
        - -c
        - cp /bin/busybox /tools/ && /tools/busybox --install -s /tools
        image: docker.io/library/busybox:1.37.0-musl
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
      - command:
        - /tools/sh
        - -c
        - |
          start_backup() {
            mkdir -p "$$BACKUP_DIR" || return
            find "$$BACKUP_DIR" -maxdepth 1 -name '.partial-*' -mmin +10 -exec rm -f {} +
            echo "$$BACKUP_DIR/.partial-$$(uname -n)"
          }
          finish_backup() {
            finished=$$BACKUP_DIR/$$(date -u +%Y%m%dT%H%M%SZ)$$2
            sync "$$1" && mv "$$1" "$$finished" && sync "$$BACKUP_DIR" || return
            echo "saved $$finished"
            list_backups "$$BACKUP_DIR" "$$2" | grep -vxF "$$finished" | tail -n "+$$BACKUP_KEEP" | while read -r old; do
              rm -v "$$old"
            done || true
          }
          list_backups() { find "$$1" -maxdepth 1 -type f -name "[0-9]???????T??????Z$$2" | sort -r; }
          find_backup() {
            found=$$1
            [ ! -d "$$1" ] || found=$$(list_backups "$$1" "$$2" | sed -n 1p)
            [ -f "$$found" ] || { echo "there is no backup at $$1" >&2 && return 1; }
            echo "$$found"
          }
          set -eu
          data=/var/run/etcd/pod_$$POD_NAME
          work=/var/run/etcd/restoring
          if [ -n "$$(ls -A "$$data" 2>/dev/null)" ] || [ "$$INITIAL_CLUSTER_STATE" != new ]; then
            echo "not restoring: this member has data, or joins a cluster that exists"
            exit 0
          fi
          revision_in() { sed -n 's/^"Revision" : //p' | sed -n 1p; }
          source_revision() { etcdctl "$$@" get --count-only --write-out=fields any | revision_in; }
          rm -rf "$$work"
          mkdir "$$work"
          if [ $$# = 0 ]; then
            snapshot=$$(find_backup "$$RESTORE_FROM" .db)
          else
            snapshot=$$work/snapshot.db
            before=$$(source_revision "$$@")
            [ -n "$$before" ] # Saving would wait for hours for a source that is not there.
            etcdctl "$$@" --command-timeout=5h snapshot save "$$snapshot"
          fi
          revision=$$(etcdutl snapshot status --write-out=fields "$$snapshot" | revision_in)
          if [ -z "$$revision" ]; then
            echo "refusing to restore $$snapshot: it is truncated or damaged" >&2
            exit 1
          fi
          [ $$# = 0 ] || revision=$$before
          if [ "$${REVISION:-$$revision}" != "$$revision" ]; then
            echo "refusing to restore: the snapshot is at revision $$revision, and the spec says $$REVISION" >&2
            exit 1
          fi
          if ! etcdutl snapshot restore "$$snapshot" --data-dir="$$work/data" --name="$$POD_NAME" \
            --initial-cluster="$$INITIAL_CLUSTER" --initial-cluster-token="$$PEER_DOMAIN-$$revision" \
            --initial-advertise-peer-urls="https://$$POD_NAME.$$PEER_DOMAIN:2380"; then
            echo "refusing to restore $$snapshot: it is truncated or damaged, or does not fit the volume" >&2
            exit 1
          fi
          if [ $$# != 0 ]; then
            sleep 10
            latest=$$(source_revision "$$@")
            if [ "$$latest" != "$$revision" ]; then
              echo "refusing to restore: the source was written to after the snapshot (revision $$revision, now $${latest:-unknown}); stop its writers" >&2
              exit 1
            fi
          fi
          sync
          mv -T "$$work/data" "$$data"
          rm -rf "$$work"
          sync
          echo "restored revision $$revision"
        - restore.sh
        env:
        - name: PATH
          value: /usr/local/bin:/tools
        - name: POD_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.name
        - name: PEER_DOMAIN
          value: store.demo.svc.cluster.local
        - name: REVISION
          value: "1234"
        - name: RESTORE_FROM
          value: /backups/store
        envFrom:
        - configMapRef:
            name: store-founders
            optional: true
        - configMapRef:
            name: store-members
            optional: true
        image: gcr.io/etcd-development/etcd:v3.5.36
        name: restore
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
        - mountPath: /backups
          name: backups
          readOnly: true
        - mountPath: /tools
          name: tools
        - mountPath: /var/run/etcd
          name: data
      securityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: store
      volumes:
      - name: backups
        persistentVolumeClaim:
          claimName: backups
          readOnly: true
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
          storage: 5Gi
---
apiVersion: batch/v1
kind: CronJob
metadata:
  labels:
    app.kubernetes.io/instance: store
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.store
  name: store-backup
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
            setwright.io/job: etcd.store
        spec:
          automountServiceAccountToken: false
          containers:
          - command:
            - /tools/sh
            - -c
            - |
              start_backup() {
                mkdir -p "$$BACKUP_DIR" || return
                find "$$BACKUP_DIR" -maxdepth 1 -name '.partial-*' -mmin +10 -exec rm -f {} +
                echo "$$BACKUP_DIR/.partial-$$(uname -n)"
              }
              finish_backup() {
                finished=$$BACKUP_DIR/$$(date -u +%Y%m%dT%H%M%SZ)$$2
                sync "$$1" && mv "$$1" "$$finished" && sync "$$BACKUP_DIR" || return
                echo "saved $$finished"
                list_backups "$$BACKUP_DIR" "$$2" | grep -vxF "$$finished" | tail -n "+$$BACKUP_KEEP" | while read -r old; do
                  rm -v "$$old"
                done || true
              }
              list_backups() { find "$$1" -maxdepth 1 -type f -name "[0-9]???????T??????Z$$2" | sort -r; }
              find_backup() {
                found=$$1
                [ ! -d "$$1" ] || found=$$(list_backups "$$1" "$$2" | sed -n 1p)
                [ -f "$$found" ] || { echo "there is no backup at $$1" >&2 && return 1; }
                echo "$$found"
              }
              set -eu
              partial=$$(start_backup)
              etcdctl --endpoints="$$ENDPOINT" --dial-timeout=10s endpoint status
              etcdctl --endpoints="$$ENDPOINT" --dial-timeout=10s --command-timeout=5h snapshot save "$$partial"
              etcdutl snapshot status "$$partial"
              finish_backup "$$partial" .db
            - snapshot.sh
            env:
            - name: PATH
              value: /usr/local/bin:/tools
            - name: ETCDCTL_CACERT
              value: /etc/etcd/pki/client/ca.crt
            - name: ETCDCTL_CERT
              value: /etc/etcd/pki/client/tls.crt
            - name: ETCDCTL_KEY
              value: /etc/etcd/pki/client/tls.key
            - name: ENDPOINT
              value: https://store-client.demo.svc.cluster.local:2379
            - name: BACKUP_DIR
              value: /backups/store
            - name: BACKUP_KEEP
              value: "3"
            image: gcr.io/etcd-development/etcd:v3.5.36
            name: backup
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
            - mountPath: /backups
              name: backups
            - mountPath: /etc/etcd/pki/client
              name: client-tls
              readOnly: true
            - mountPath: /tools
              name: tools
          enableServiceLinks: false
          initContainers:
          - command:
            - /bin/sh
            - -c
            - cp /bin/busybox /tools/ && /tools/busybox --install -s /tools
            image: docker.io/library/busybox:1.37.0-musl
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
          restartPolicy: Never
          securityContext:
            fsGroup: 65532
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 65532
            runAsNonRoot: true
            runAsUser: 65532
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: store
          volumes:
          - name: backups
            persistentVolumeClaim:
              claimName: backups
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
  schedule: 17 2 * * *
