---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: db
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: mariadb
    setwright.io/workload: mariadb.db
  name: db-galera
  namespace: default
spec:
  clusterIP: None
  ports:
  - name: mysql
    port: 3306
    protocol: TCP
    targetPort: 3306
  publishNotReadyAddresses: true
  selector:
    app: galera
    cr: galera-db
    galera/name: db
    galera/namespace: default
    galera/uid: ""
    owner: mariadb-operator
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: db
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: mariadb
    setwright.io/workload: mariadb.db
  name: db
  namespace: default
spec:
  ports:
  - name: database
    port: 3306
    protocol: TCP
    targetPort: 3306
  selector:
    app: galera
    cr: galera-db
    galera/name: db
    galera/namespace: default
    galera/uid: ""
    owner: mariadb-operator
  type: ClusterIP
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: db
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: mariadb
    setwright.io/workload: mariadb.db
  name: db-galera
  namespace: default
spec:
  ingress:
  - ports:
    - port: 3306
      protocol: TCP
  - from:
    - podSelector:
        matchLabels:
          app: galera
          cr: galera-db
          galera/name: db
          galera/namespace: default
          galera/uid: ""
          owner: mariadb-operator
    ports:
    - port: 4444
      protocol: TCP
    - port: 4567
      protocol: TCP
    - port: 4568
      protocol: TCP
    - port: 4570
      protocol: TCP
  podSelector:
    matchLabels:
      app: galera
      cr: galera-db
      galera/name: db
      galera/namespace: default
      galera/uid: ""
      owner: mariadb-operator
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/instance: db
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: mariadb
    setwright.io/workload: mariadb.db
  name: db-galera
  namespace: default
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: galera
      cr: galera-db
      galera/name: db
      galera/namespace: default
      galera/uid: ""
      owner: mariadb-operator
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    guard.setwright.io/version: no-downgrade; 10.5; restore a dump into a new cluster
    setwright.io/quorum: majority
  labels:
    app.kubernetes.io/instance: db
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: mariadb
    setwright.io/workload: mariadb.db
  name: db-galera
  namespace: default
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 1
  selector:
    matchLabels:
      app: galera
      cr: galera-db
      galera/name: db
      galera/namespace: default
      galera/uid: ""
      owner: mariadb-operator
  serviceName: db-galera
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: galera
      labels:
        app: galera
        cr: galera-db
        galera/name: db
        galera/namespace: default
        galera/uid: ""
        owner: mariadb-operator
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app: galera
                  cr: galera-db
                  galera/name: db
                  galera/namespace: default
                  galera/uid: ""
                  owner: mariadb-operator
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app: galera
                  cr: galera-db
                  galera/name: db
                  galera/namespace: default
                  galera/uid: ""
                  owner: mariadb-operator
              topologyKey: topology.kubernetes.io/zone
            weight: 100
      automountServiceAccountToken: false
      containers:
      - command:
        - /usr/bin/dumb-init
        - --
        - /usr/local/bin/kolla_start
        env:
        - name: KOLLA_CONFIG_STRATEGY
          value: COPY_ALWAYS
        image: quay.io/podified-antelope-centos9/openstack-mariadb:current-podified
        lifecycle:
          preStop:
            exec:
              command:
              - sleep
              - "3"
        livenessProbe:
          exec:
            command:
            - /bin/bash
            - /var/lib/operator-scripts/mysql_probe.sh
            - liveness
          failureThreshold: 6
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 10
        name: galera
        ports:
        - containerPort: 3306
          name: mysql
          protocol: TCP
        - containerPort: 4567
          name: galera
          protocol: TCP
        - containerPort: 4568
          name: ist
          protocol: TCP
        - containerPort: 4444
          name: sst
          protocol: TCP
        readinessProbe:
          exec:
            command:
            - /bin/bash
            - /var/lib/operator-scripts/mysql_probe.sh
            - readiness
          failureThreshold: 2
          periodSeconds: 5
          successThreshold: 1
          timeoutSeconds: 10
        resources:
          requests:
            cpu: 50m
            memory: 512Mi
        securityContext:
          allowPrivilegeEscalation: true
          capabilities:
            drop:
            - MKNOD
        startupProbe:
          exec:
            command:
            - /bin/bash
            - /var/lib/operator-scripts/mysql_probe.sh
            - startup
          failureThreshold: 8640
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 10
        volumeMounts:
        - mountPath: /var/lib/config-data
          name: config-data
          readOnly: true
        - mountPath: /var/lib/kolla/config_files
          name: kolla-config
          readOnly: true
        - mountPath: /var/lib/mysql
          name: mysql-db
        - mountPath: /var/lib/operator-scripts
          name: operator-scripts
          readOnly: true
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
        - mountPath: /var/lib/secrets
          name: secrets
          readOnly: true
      enableServiceLinks: false
      initContainers:
      - command:
        - bash
        - /var/lib/operator-scripts/mysql_bootstrap.sh
        env:
        - name: KOLLA_BOOTSTRAP
          value: "True"
        - name: KOLLA_CONFIG_STRATEGY
          value: COPY_ALWAYS
        - name: DB_ROOT_PASSWORD
          valueFrom:
            secretKeyRef:
              key: DbRootPassword
              name: db-root
        image: quay.io/podified-antelope-centos9/openstack-mariadb:current-podified
        name: mysql-bootstrap
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: true
          capabilities:
            drop:
            - MKNOD
        volumeMounts:
        - mountPath: /var/lib/config-data
          name: config-data
          readOnly: true
        - mountPath: /var/lib/kolla/config_files
          name: kolla-config
          readOnly: true
        - mountPath: /var/lib/mysql
          name: mysql-db
        - mountPath: /var/lib/operator-scripts
          name: operator-scripts
          readOnly: true
        - mountPath: /var/lib/pod-config-data
          name: pod-config-data
      securityContext:
        fsGroup: 42434
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 42434
        runAsNonRoot: true
        runAsUser: 42434
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: galera-db
      terminationGracePeriodSeconds: 300
      volumes:
      - configMap:
          items:
          - key: galera.cnf.in
            path: galera.cnf.in
          - key: galera_custom.cnf.in
            path: galera_custom.cnf.in
          name: db-config-data
        name: config-data
      - configMap:
          items:
          - key: config.json
            path: config.json
          name: db-config-data
        name: kolla-config
      - configMap:
          items:
          - key: mysql_bootstrap.sh
            path: mysql_bootstrap.sh
          - key: mysql_probe.sh
            path: mysql_probe.sh
          - key: detect_last_commit.sh
            path: detect_last_commit.sh
          - key: detect_gcomm_and_start.sh
            path: detect_gcomm_and_start.sh
          name: db-scripts
        name: operator-scripts
      - emptyDir: {}
        name: pod-config-data
      - name: secrets
        secret:
          defaultMode: 288
          items:
          - key: DbRootPassword
            path: dbpassword
          secretName: db-root
  volumeClaimTemplates:
  - metadata:
      name: mysql-db
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 500M
