---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/instance: cache
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: valkey
    setwright.io/workload: valkey.cache
  name: cache
  namespace: demo
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: cache
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: valkey
    setwright.io/workload: valkey.cache
  name: cache-pods
  namespace: demo
spec:
  clusterIP: None
  ports:
  - name: valkey
    port: 6379
    protocol: TCP
    targetPort: 6379
  publishNotReadyAddresses: true
  selector:
    app.kubernetes.io/instance: cache
    app.kubernetes.io/name: valkey
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: cache
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: valkey
    setwright.io/workload: valkey.cache
  name: cache
  namespace: demo
spec:
  ports:
  - name: valkey
    port: 6379
    protocol: TCP
    targetPort: 6379
  selector:
    app.kubernetes.io/instance: cache
    app.kubernetes.io/name: valkey
  type: ClusterIP
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: cache
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: valkey
    setwright.io/workload: valkey.cache
  name: cache
  namespace: demo
spec:
  ingress:
  - ports:
    - port: 6379
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: cache
      app.kubernetes.io/name: valkey
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/instance: cache
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: valkey
    setwright.io/workload: valkey.cache
  name: cache
  namespace: demo
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: cache
      app.kubernetes.io/name: valkey
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  labels:
    app.kubernetes.io/instance: cache
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: valkey
    setwright.io/workload: valkey.cache
  name: cache
  namespace: demo
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: cache
      app.kubernetes.io/name: valkey
  serviceName: cache-pods
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: cache
        app.kubernetes.io/name: valkey
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: cache
                  app.kubernetes.io/name: valkey
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: cache
                  app.kubernetes.io/name: valkey
              topologyKey: topology.kubernetes.io/zone
            weight: 100
      automountServiceAccountToken: false
      containers:
      - command:
        - valkey-server
        - --dir
        - /data
        - --appendonly
        - "yes"
        - --appendfsync
        - always
        - --protected-mode
        - "no"
        - --port
        - "0"
        - --tls-port
        - "6379"
        - --tls-cert-file
        - /tls/tls.crt
        - --tls-key-file
        - /tls/tls.key
        - --tls-ca-cert-file
        - /tls/ca.crt
        image: docker.io/valkey/valkey:8.1.3
        name: valkey
        ports:
        - containerPort: 6379
          name: valkey
          protocol: TCP
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 5
          successThreshold: 1
          tcpSocket:
            port: valkey
          timeoutSeconds: 1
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
        - mountPath: /data
          name: data
        - mountPath: /tls
          name: tls
          readOnly: true
      enableServiceLinks: false
      securityContext:
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 999
        runAsNonRoot: true
        runAsUser: 999
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: cache
      volumes:
      - name: tls
        secret:
          defaultMode: 288
          items:
          - key: tls.crt
            path: tls.crt
          - key: tls.key
            path: tls.key
          - key: ca.crt
            path: ca.crt
          secretName: cache-tls
  volumeClaimTemplates:
  - metadata:
      name: data
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 1Gi
