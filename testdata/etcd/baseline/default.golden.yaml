---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/instance: etcd
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.etcd
  name: etcd
  namespace: cluster-demo
---
apiVersion: v1
data:
  INITIAL_CLUSTER: etcd-0=https://etcd-0.etcd.cluster-demo.svc.cluster.local:2380,etcd-1=https://etcd-1.etcd.cluster-demo.svc.cluster.local:2380,etcd-2=https://etcd-2.etcd.cluster-demo.svc.cluster.local:2380
  INITIAL_CLUSTER_STATE: new
immutable: true
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/instance: etcd
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.etcd
  name: etcd-founders
  namespace: cluster-demo
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: etcd
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.etcd
  name: etcd
  namespace: cluster-demo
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
    app: etcd
    cluster: demo
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: etcd
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.etcd
  name: etcd-client
  namespace: cluster-demo
spec:
  ports:
  - name: client
    port: 2379
    protocol: TCP
    targetPort: 2379
  selector:
    app: etcd
    cluster: demo
  type: ClusterIP
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: etcd
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.etcd
  name: etcd
  namespace: cluster-demo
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
          app: etcd
          cluster: demo
    ports:
    - port: 2380
      protocol: TCP
  podSelector:
    matchLabels:
      app: etcd
      cluster: demo
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/instance: etcd
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.etcd
  name: etcd
  namespace: cluster-demo
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: etcd
      cluster: demo
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    guard.setwright.io/certificates: keep; generated; members would not trust each
      other; see "Changing the CA" in the manual
    guard.setwright.io/members: keep; 3; change the size one member at a time, with
      etcd.NextStep or the membership field
    guard.setwright.io/peers: never; tls etcd.cluster-demo.svc.cluster.local; migrate
      to a new cluster, with restore.endpoint
    guard.setwright.io/version: next-minor; 3.5; upgrade one minor version at a time
    setwright.io/guard-detail-certificates: CA Secret etcd-ca
    setwright.io/guard-detail-version: 3.5.36
    setwright.io/quorum: majority
  labels:
    app.kubernetes.io/instance: etcd
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.etcd
  name: etcd
  namespace: cluster-demo
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      app: etcd
      cluster: demo
  serviceName: etcd
  template:
    metadata:
      labels:
        app: etcd
        cluster: demo
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app: etcd
                  cluster: demo
              topologyKey: kubernetes.io/hostname
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - --name=$(POD_NAME)
        - --data-dir=/var/run/etcd/pod_$(POD_NAME)/
        - --initial-cluster=$(INITIAL_CLUSTER)
        - --initial-cluster-state=$(INITIAL_CLUSTER_STATE)
        - --initial-cluster-token=etcd.cluster-demo
        - --advertise-client-urls=https://$(POD_NAME).etcd.cluster-demo.svc.cluster.local:2379
        - --initial-advertise-peer-urls=https://$(POD_NAME).etcd.cluster-demo.svc.cluster.local:2380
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
        - --peer-cert-allowed-cn=etcd-peer
        - --auto-compaction-mode=periodic
        - --auto-compaction-retention=480m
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
            name: etcd-founders
            optional: true
        - configMapRef:
            name: etcd-members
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
      imagePullSecrets:
      - name: dockercfg
      securityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: etcd
      volumes:
      - name: client-tls
        secret:
          defaultMode: 288
          items:
          - key: apiserver-etcd-client.crt
            path: tls.crt
          - key: apiserver-etcd-client.key
            path: tls.key
          - key: ca.crt
            path: ca.crt
          secretName: apiserver-etcd-client-certificate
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
          secretName: etcd-peer-tls
      - name: server-tls
        projected:
          defaultMode: 288
          sources:
          - secret:
              items:
              - key: etcd-tls.crt
                path: tls.crt
              - key: etcd-tls.key
                path: tls.key
              name: etcd-tls-certificate
          - secret:
              items:
              - key: ca.crt
                path: ca.crt
              name: ca
  volumeClaimTemplates:
  - metadata:
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 5Gi
      storageClassName: kubermatic-fast
---
apiVersion: batch/v1
kind: CronJob
metadata:
  labels:
    app.kubernetes.io/instance: etcd
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: etcd
    setwright.io/workload: etcd.etcd
  name: etcd-defragger
  namespace: cluster-demo
spec:
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      activeDeadlineSeconds: 21600
      backoffLimit: 2
      template:
        metadata:
          labels:
            setwright.io/job: etcd.etcd
        spec:
          automountServiceAccountToken: false
          containers:
          - args:
            - defrag
            - --cluster
            - --endpoints=https://etcd-client.cluster-demo.svc.cluster.local:2379
            - --dial-timeout=10s
            - --command-timeout=5m
            command:
            - /usr/local/bin/etcdctl
            env:
            - name: ETCDCTL_CACERT
              value: /etc/etcd/pki/client/ca.crt
            - name: ETCDCTL_CERT
              value: /etc/etcd/pki/client/tls.crt
            - name: ETCDCTL_KEY
              value: /etc/etcd/pki/client/tls.key
            image: gcr.io/etcd-development/etcd:v3.5.36
            name: defragger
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
            - mountPath: /etc/etcd/pki/client
              name: client-tls
              readOnly: true
          enableServiceLinks: false
          imagePullSecrets:
          - name: dockercfg
          restartPolicy: Never
          securityContext:
            fsGroup: 65532
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 65532
            runAsNonRoot: true
            runAsUser: 65532
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: etcd
          volumes:
          - name: client-tls
            secret:
              defaultMode: 288
              items:
              - key: apiserver-etcd-client.crt
                path: tls.crt
              - key: apiserver-etcd-client.key
                path: tls.key
              - key: ca.crt
                path: ca.crt
              secretName: apiserver-etcd-client-certificate
  schedule: '@every 3h'
