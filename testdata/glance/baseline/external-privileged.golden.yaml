---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: glance-default-external
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-default-external
  name: glance-default-external-api
  namespace: openstack
spec:
  clusterIP: None
  ports:
  - name: glance-api
    port: 9292
    protocol: TCP
    targetPort: 9292
  publishNotReadyAddresses: true
  selector:
    component: glance-api
    glanceAPI: glance-default-external
    owner: glance-default-external
    service: glance
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: glance-default-external
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    endpoint: public
    setwright.io/workload: glance.glance-default-external
  name: glance-default-public
  namespace: openstack
spec:
  ports:
  - name: glance-api
    port: 9292
    protocol: TCP
    targetPort: 9292
  selector:
    component: glance-api
    glanceAPI: glance-default-external
    owner: glance-default-external
    service: glance
  type: ClusterIP
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: glance-default-external
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-default-external
  name: glance-default-external-api
  namespace: openstack
spec:
  ingress:
  - ports:
    - port: 9292
      protocol: TCP
  podSelector:
    matchLabels:
      component: glance-api
      glanceAPI: glance-default-external
      owner: glance-default-external
      service: glance
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/instance: glance-default-external
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-default-external
  name: glance-default-external-api
  namespace: openstack
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      component: glance-api
      glanceAPI: glance-default-external
      owner: glance-default-external
      service: glance
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: batch/v1
kind: Job
metadata:
  labels:
    app.kubernetes.io/instance: glance-default-external
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-default-external
  name: glance-default-external-db-sync
  namespace: openstack
spec:
  backoffLimit: 20
  template:
    metadata:
      labels:
        setwright.io/job: glance.glance-default-external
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
        - /var/lib/config-data/default/00-config.conf
        - --config-file
        - /var/lib/config-data/default/02-config.conf
        - --config-file
        - /var/lib/config-data/default/03-config.conf
        env:
        - name: USER
          value: glance
        image: quay.io/podified-antelope-centos9/openstack-glance-api:current-podified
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
        - mountPath: /etc/my.cnf
          name: config-data
          readOnly: true
          subPath: my.cnf
        - mountPath: /tmp
          name: tmp
        - mountPath: /var/lib/config-data/default
          name: config-data
          readOnly: true
        - mountPath: /var/log/glance
          name: logs
      enableServiceLinks: false
      restartPolicy: Never
      securityContext:
        fsGroup: 42415
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 42415
        runAsNonRoot: true
        runAsUser: 42415
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: glance-glance
      volumes:
      - name: config-data
        secret:
          defaultMode: 288
          secretName: glance-default-external-config-data
      - emptyDir: {}
        name: logs
      - emptyDir: {}
        name: tmp
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    setwright.io/disposable-claim: glance-cache
  labels:
    app.kubernetes.io/instance: glance-default-external
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-default-external
  name: glance-default-external-api
  namespace: openstack
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      component: glance-api
      glanceAPI: glance-default-external
      owner: glance-default-external
      service: glance
  serviceName: glance-default-external-api
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: glance-api
        setwright.io/checksum: 39c6a362984099560661f074765b851f
      labels:
        component: glance-api
        glanceAPI: glance-default-external
        owner: glance-default-external
        service: glance
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  component: glance-api
                  glanceAPI: glance-default-external
                  owner: glance-default-external
                  service: glance
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  component: glance-api
                  glanceAPI: glance-default-external
                  owner: glance-default-external
                  service: glance
              topologyKey: topology.kubernetes.io/zone
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - --single-child
        - --
        - /bin/sh
        - -c
        - /usr/bin/tail -n+1 -F /var/log/glance/glance-default-external.log 2>/dev/null
        command:
        - /usr/bin/dumb-init
        env:
        - name: GLANCE_DOMAIN
          value: glance-default-external-api.openstack.svc
        - name: KOLLA_CONFIG_STRATEGY
          value: COPY_ALWAYS
        - name: URISCHEME
          value: HTTP
        image: quay.io/podified-antelope-centos9/openstack-glance-api:current-podified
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
      - args:
        - --single-child
        - --
        - /bin/bash
        - -c
        - /usr/local/bin/kolla_start
        command:
        - /usr/bin/dumb-init
        env:
        - name: GLANCE_DOMAIN
          value: glance-default-external-api.openstack.svc
        - name: KOLLA_CONFIG_STRATEGY
          value: COPY_ALWAYS
        - name: URISCHEME
          value: HTTP
        image: quay.io/podified-antelope-centos9/openstack-glance-api:current-podified
        livenessProbe:
          failureThreshold: 5
          httpGet:
            path: /healthcheck
            port: glance-api
            scheme: HTTP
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
            scheme: HTTP
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 30
        resources:
          requests:
            cpu: 10m
            memory: 32Mi
        securityContext:
          allowPrivilegeEscalation: true
          capabilities:
            drop:
            - MKNOD
        startupProbe:
          failureThreshold: 200
          httpGet:
            path: /healthcheck
            port: glance-api
            scheme: HTTP
          periodSeconds: 3
          successThreshold: 1
          timeoutSeconds: 10
        volumeMounts:
        - mountPath: /var/lib/config-data/default
          name: httpd-config-data
          readOnly: true
        - mountPath: /var/lib/kolla/config_files/config.json
          name: httpd-config-data
          readOnly: true
          subPath: glance-httpd-config.json
      - args:
        - --single-child
        - --
        - /bin/bash
        - -c
        - /usr/local/bin/kolla_start
        command:
        - /usr/bin/dumb-init
        env:
        - name: GLANCE_DOMAIN
          value: glance-default-external-api.openstack.svc
        - name: KOLLA_CONFIG_STRATEGY
          value: COPY_ALWAYS
        - name: URISCHEME
          value: HTTP
        image: quay.io/podified-antelope-centos9/openstack-glance-api:current-podified
        livenessProbe:
          failureThreshold: 5
          httpGet:
            path: /healthcheck
            port: 9292
            scheme: HTTP
          periodSeconds: 30
          successThreshold: 1
          timeoutSeconds: 30
        name: glance-api
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthcheck
            port: 9292
            scheme: HTTP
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
            port: 9292
            scheme: HTTP
          periodSeconds: 3
          successThreshold: 1
          timeoutSeconds: 10
        volumeMounts:
        - mountPath: /dev
          name: dev
        - mountPath: /etc/iscsi
          name: etc-iscsi
          readOnly: true
        - mountPath: /etc/my.cnf
          name: config-data
          readOnly: true
          subPath: my.cnf
        - mountPath: /etc/nvme
          name: etc-nvme
        - mountPath: /lib/modules
          name: lib-modules
          readOnly: true
        - mountPath: /run
          name: run
        - mountPath: /sys
          name: sys
        - mountPath: /usr/local/bin/container-scripts
          name: scripts
          readOnly: true
        - mountPath: /var/lib/config-data/default
          name: config-data
          readOnly: true
        - mountPath: /var/lib/glance
          name: staging
        - mountPath: /var/lib/glance/image-cache
          name: glance-cache
        - mountPath: /var/lib/kolla/config_files/config.json
          name: config-data
          readOnly: true
          subPath: glance-api-config.json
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
        - /var/lib/config-data/default/00-config.conf
        - --config-file
        - /var/lib/config-data/default/02-config.conf
        - --config-file
        - /var/lib/config-data/default/03-config.conf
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
          value: http://$(POD_NAME).glance-default-external-api.$(POD_NAMESPACE).svc:9292
        - name: USER
          value: glance
        image: quay.io/podified-antelope-centos9/openstack-glance-api:current-podified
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
        - mountPath: /etc/my.cnf
          name: config-data
          readOnly: true
          subPath: my.cnf
        - mountPath: /var/lib/config-data/default
          name: config-data
          readOnly: true
        - mountPath: /var/lib/glance
          name: cache-parent
        - mountPath: /var/lib/glance/image-cache
          name: glance-cache
        - mountPath: /var/log/glance
          name: logs
      enableServiceLinks: false
      hostPID: true
      securityContext:
        fsGroup: 42415
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 42415
        runAsNonRoot: true
        runAsUser: 42415
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: glance-glance
      volumes:
      - emptyDir: {}
        name: cache-parent
      - name: config-data
        secret:
          defaultMode: 288
          secretName: glance-default-external-config-data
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
      - name: httpd-config-data
        secret:
          defaultMode: 288
          items:
          - key: httpd.conf
            path: httpd.conf
          - key: 10-glance-httpd.conf
            path: 10-glance-httpd.conf
          - key: ssl.conf
            path: ssl.conf
          - key: glance-httpd-config.json
            path: glance-httpd-config.json
          secretName: glance-default-external-config-data
      - hostPath:
          path: /lib/modules
        name: lib-modules
      - emptyDir: {}
        name: logs
      - hostPath:
          path: /run
        name: run
      - name: scripts
        secret:
          defaultMode: 360
          secretName: glance-scripts
      - emptyDir: {}
        name: staging
      - hostPath:
          path: /sys
        name: sys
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
          storage: 5G
      storageClassName: local-storage
---
apiVersion: batch/v1
kind: CronJob
metadata:
  labels:
    app.kubernetes.io/instance: glance-default-external
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-default-external
  name: glance-default-external-db-purge
  namespace: openstack
spec:
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      activeDeadlineSeconds: 21600
      backoffLimit: 2
      template:
        metadata:
          labels:
            setwright.io/job: glance.glance-default-external
        spec:
          automountServiceAccountToken: false
          containers:
          - command:
            - glance-manage
            - --config-file
            - /var/lib/config-data/default/00-config.conf
            - --config-file
            - /var/lib/config-data/default/02-config.conf
            - --config-file
            - /var/lib/config-data/default/03-config.conf
            - db
            - purge
            - --age_in_days
            - "30"
            - --max_rows
            - "100000"
            env:
            - name: USER
              value: glance
            image: quay.io/podified-antelope-centos9/openstack-glance-api:current-podified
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
            - mountPath: /etc/my.cnf
              name: config-data
              readOnly: true
              subPath: my.cnf
            - mountPath: /tmp
              name: tmp
            - mountPath: /var/lib/config-data/default
              name: config-data
              readOnly: true
            - mountPath: /var/log/glance
              name: logs
          enableServiceLinks: false
          restartPolicy: Never
          securityContext:
            fsGroup: 42415
            fsGroupChangePolicy: OnRootMismatch
            runAsGroup: 42415
            runAsNonRoot: true
            runAsUser: 42415
            seccompProfile:
              type: RuntimeDefault
          serviceAccountName: glance-glance
          volumes:
          - name: config-data
            secret:
              defaultMode: 288
              secretName: glance-default-external-config-data
          - emptyDir: {}
            name: logs
          - emptyDir: {}
            name: tmp
  schedule: 1 0 * * *
