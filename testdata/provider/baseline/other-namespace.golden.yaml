---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/instance: ocs-provider-server
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: provider
    setwright.io/workload: provider.ocs-provider-server
  name: ocs-provider-server
  namespace: storage-b
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/instance: ocs-provider-server
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: provider
    setwright.io/workload: provider.ocs-provider-server
  name: ocs-provider-server
  namespace: storage-b
rules:
- apiGroups:
  - ""
  resources:
  - configmaps
  - secrets
  - services
  verbs:
  - get
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - get
  - list
- apiGroups:
  - ceph.rook.io
  resources:
  - cephfilesystemsubvolumegroups
  verbs:
  - get
  - list
- apiGroups:
  - ceph.rook.io
  resources:
  - cephclients
  verbs:
  - get
- apiGroups:
  - ocs.openshift.io
  resources:
  - storageconsumers
  verbs:
  - get
  - list
  - create
  - delete
  - update
  - patch
- apiGroups:
  - ocs.openshift.io
  resources:
  - storageconsumers/finalizers
  verbs:
  - update
- apiGroups:
  - ocs.openshift.io
  resources:
  - storageconsumers/status
  verbs:
  - update
  - patch
- apiGroups:
  - ocs.openshift.io
  resources:
  - storageclassclaims
  verbs:
  - get
  - list
  - create
  - delete
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: ocs-provider-server
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: provider
    setwright.io/workload: provider.ocs-provider-server
  name: ocs-provider-server
  namespace: storage-b
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: ocs-provider-server
subjects:
- kind: ServiceAccount
  name: ocs-provider-server
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.beta.openshift.io/serving-cert-secret-name: ocs-provider-server-cert
  labels:
    app.kubernetes.io/instance: ocs-provider-server
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: provider
    setwright.io/workload: provider.ocs-provider-server
  name: ocs-provider-server
  namespace: storage-b
spec:
  ports:
  - name: ocs-provider
    port: 50051
    protocol: TCP
    targetPort: 50051
  selector:
    app: ocsProviderApiServer
  type: LoadBalancer
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: ocs-provider-server
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: provider
    setwright.io/workload: provider.ocs-provider-server
  name: ocs-provider-server
  namespace: storage-b
spec:
  ingress:
  - ports:
    - port: 50051
      protocol: TCP
  podSelector:
    matchLabels:
      app: ocsProviderApiServer
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/instance: ocs-provider-server
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: provider
    setwright.io/workload: provider.ocs-provider-server
  name: ocs-provider-server
  namespace: storage-b
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: ocsProviderApiServer
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/instance: ocs-provider-server
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: provider
    setwright.io/workload: provider.ocs-provider-server
  name: ocs-provider-server
  namespace: storage-b
spec:
  replicas: 1
  selector:
    matchLabels:
      app: ocsProviderApiServer
  template:
    metadata:
      labels:
        app: ocsProviderApiServer
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app: ocsProviderApiServer
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app: ocsProviderApiServer
              topologyKey: topology.kubernetes.io/zone
            weight: 100
      automountServiceAccountToken: true
      containers:
      - command:
        - /usr/local/bin/provider-api
        env:
        - name: WATCH_NAMESPACE
          value: openshift-storage
        - name: OPERATOR_NAMESPACE
          value: openshift-storage
        - name: POD_NAMESPACE
          value: openshift-storage
        image: registry.example.com/ocs-operator:v4.11.0
        livenessProbe:
          failureThreshold: 3
          periodSeconds: 10
          successThreshold: 1
          tcpSocket:
            port: ocs-provider
          timeoutSeconds: 5
        name: ocs-provider-api-server
        ports:
        - containerPort: 50051
          name: ocs-provider
          protocol: TCP
        readinessProbe:
          failureThreshold: 3
          periodSeconds: 5
          successThreshold: 1
          tcpSocket:
            port: ocs-provider
          timeoutSeconds: 5
        resources:
          limits:
            memory: 512Mi
          requests:
            cpu: 10m
            memory: 128Mi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 150
          periodSeconds: 2
          successThreshold: 1
          tcpSocket:
            port: ocs-provider
          timeoutSeconds: 1
        volumeMounts:
        - mountPath: /mnt/cert
          name: cert-secret
          readOnly: true
      enableServiceLinks: false
      securityContext:
        fsGroup: 65534
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 65534
        runAsNonRoot: true
        runAsUser: 65534
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: ocs-provider-server
      volumes:
      - name: cert-secret
        secret:
          defaultMode: 288
          items:
          - key: tls.crt
            path: tls.crt
          - key: tls.key
            path: tls.key
          secretName: ocs-provider-server-cert
