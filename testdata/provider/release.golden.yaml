---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/instance: provider
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: provider
    setwright.io/workload: provider.provider
  name: provider
  namespace: demo
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  labels:
    app.kubernetes.io/instance: provider
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: provider
    setwright.io/workload: provider.provider
  name: provider
  namespace: demo
rules:
- apiGroups:
  - ""
  resources:
  - configmaps
  - secrets
  - services
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ""
  resources:
  - pods
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ceph.rook.io
  resources:
  - cephfilesystemsubvolumegroups
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ceph.rook.io
  resources:
  - cephclients
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ceph.rook.io
  resources:
  - cephblockpoolradosnamespaces
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ceph.rook.io
  resources:
  - cephblockpools
  - cephclusters
  - cephrbdmirrors
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ceph.rook.io
  resources:
  - cephfilesystems
  - cephnfses
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ocs.openshift.io
  resources:
  - storageconsumers
  verbs:
  - get
  - list
  - create
  - update
  - patch
  - watch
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
  - storageclusters
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - ocs.openshift.io
  resources:
  - storageclusterpeers
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - operators.coreos.com
  resources:
  - subscriptions
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - operators.coreos.com
  resources:
  - clusterserviceversions
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - packages.operators.coreos.com
  resources:
  - packagemanifests
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - route.openshift.io
  resources:
  - routes
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - template.openshift.io
  resources:
  - templates
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - noobaa.io
  resources:
  - noobaas
  verbs:
  - get
  - list
  - watch
- apiGroups:
  - objectbucket.io
  resources:
  - objectbucketclaims
  verbs:
  - get
  - list
  - create
  - delete
  - update
  - patch
  - watch
- apiGroups:
  - ""
  resources:
  - events
  verbs:
  - create
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata:
  labels:
    app.kubernetes.io/instance: provider
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: provider
    setwright.io/workload: provider.provider
  name: provider
  namespace: demo
roleRef:
  apiGroup: rbac.authorization.k8s.io
  kind: Role
  name: provider
subjects:
- kind: ServiceAccount
  name: provider
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.beta.openshift.io/serving-cert-secret-name: provider-cert
  labels:
    app.kubernetes.io/instance: provider
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: provider
    setwright.io/workload: provider.provider
  name: provider
  namespace: demo
spec:
  ports:
  - name: ocs-provider
    port: 50051
    protocol: TCP
    targetPort: 50051
  selector:
    app.kubernetes.io/instance: provider
    app.kubernetes.io/name: provider
  type: ClusterIP
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: provider
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: provider
    setwright.io/workload: provider.provider
  name: provider
  namespace: demo
spec:
  ingress:
  - from:
    - podSelector: {}
    ports:
    - port: 50051
      protocol: TCP
  podSelector:
    matchLabels:
      app.kubernetes.io/instance: provider
      app.kubernetes.io/name: provider
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/instance: provider
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: provider
    setwright.io/workload: provider.provider
  name: provider
  namespace: demo
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app.kubernetes.io/instance: provider
      app.kubernetes.io/name: provider
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: Deployment
metadata:
  labels:
    app.kubernetes.io/instance: provider
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: provider
    setwright.io/workload: provider.provider
  name: provider
  namespace: demo
spec:
  selector:
    matchLabels:
      app.kubernetes.io/instance: provider
      app.kubernetes.io/name: provider
  template:
    metadata:
      labels:
        app.kubernetes.io/instance: provider
        app.kubernetes.io/name: provider
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: provider
                  app.kubernetes.io/name: provider
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app.kubernetes.io/instance: provider
                  app.kubernetes.io/name: provider
              topologyKey: topology.kubernetes.io/zone
            weight: 100
      automountServiceAccountToken: true
      containers:
      - command:
        - /usr/local/bin/provider-api
        env:
        - name: WATCH_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        - name: OPERATOR_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        - name: POD_NAMESPACE
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: metadata.namespace
        image: registry.example.com/storage-operator:v2.0.0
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
      serviceAccountName: provider
      volumes:
      - name: cert-secret
        secret:
          defaultMode: 288
          items:
          - key: tls.crt
            path: tls.crt
          - key: tls.key
            path: tls.key
          secretName: provider-cert
