---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: glance-dcn1-edge
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-dcn1-edge
  name: glance-dcn1-edge-api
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
    glanceAPI: glance-dcn1-edge
    owner: glance-dcn1-edge
    service: glance
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: glance-dcn1-edge
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    endpoint: internal
    setwright.io/workload: glance.glance-dcn1-edge
  name: glance-dcn1-internal
  namespace: openstack
spec:
  ports:
  - name: glance-api
    port: 9292
    protocol: TCP
    targetPort: 9292
  selector:
    component: glance-api
    glanceAPI: glance-dcn1-edge
    owner: glance-dcn1-edge
    service: glance
  type: ClusterIP
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: glance-dcn1-edge
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-dcn1-edge
  name: glance-dcn1-edge-api
  namespace: openstack
spec:
  ingress:
  - ports:
    - port: 9292
      protocol: TCP
  podSelector:
    matchLabels:
      component: glance-api
      glanceAPI: glance-dcn1-edge
      owner: glance-dcn1-edge
      service: glance
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/instance: glance-dcn1-edge
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-dcn1-edge
  name: glance-dcn1-edge-api
  namespace: openstack
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      component: glance-api
      glanceAPI: glance-dcn1-edge
      owner: glance-dcn1-edge
      service: glance
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  labels:
    app.kubernetes.io/instance: glance-dcn1-edge
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: glance
    setwright.io/workload: glance.glance-dcn1-edge
  name: glance-dcn1-edge-api
  namespace: openstack
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 3
  selector:
    matchLabels:
      component: glance-api
      glanceAPI: glance-dcn1-edge
      owner: glance-dcn1-edge
      service: glance
  serviceName: glance-dcn1-edge-api
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: glance-api
        setwright.io/checksum: 39c6a362984099560661f074765b851f
      labels:
        component: glance-api
        glanceAPI: glance-dcn1-edge
        owner: glance-dcn1-edge
        service: glance
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  component: glance-api
                  glanceAPI: glance-dcn1-edge
                  owner: glance-dcn1-edge
                  service: glance
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  component: glance-api
                  glanceAPI: glance-dcn1-edge
                  owner: glance-dcn1-edge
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
        - /usr/bin/tail -n+1 -F /var/log/glance/glance-dcn1-edge.log 2>/dev/null
        command:
        - /usr/bin/dumb-init
        env:
        - name: GLANCE_DOMAIN
          value: glance-dcn1-edge-api.openstack.svc
        - name: KOLLA_CONFIG_STRATEGY
          value: COPY_ALWAYS
        - name: URISCHEME
          value: HTTPS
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
          value: glance-dcn1-edge-api.openstack.svc
        - name: KOLLA_CONFIG_STRATEGY
          value: COPY_ALWAYS
        - name: URISCHEME
          value: HTTPS
        image: quay.io/podified-antelope-centos9/openstack-glance-api:current-podified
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
            scheme: HTTPS
          periodSeconds: 3
          successThreshold: 1
          timeoutSeconds: 10
        volumeMounts:
        - mountPath: /etc/pki/tls/certs/internal.crt
          name: internal-tls-certs
          readOnly: true
          subPath: tls.crt
        - mountPath: /etc/pki/tls/private/internal.key
          name: internal-tls-certs
          readOnly: true
          subPath: tls.key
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
          value: glance-dcn1-edge-api.openstack.svc
        - name: KOLLA_CONFIG_STRATEGY
          value: COPY_ALWAYS
        - name: URISCHEME
          value: HTTPS
        image: quay.io/podified-antelope-centos9/openstack-glance-api:current-podified
        livenessProbe:
          failureThreshold: 5
          httpGet:
            path: /healthcheck
            port: 9292
            scheme: HTTPS
          periodSeconds: 30
          successThreshold: 1
          timeoutSeconds: 30
        name: glance-api
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /healthcheck
            port: 9292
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
          capabilities:
            drop:
            - MKNOD
        startupProbe:
          failureThreshold: 200
          httpGet:
            path: /healthcheck
            port: 9292
            scheme: HTTPS
          periodSeconds: 3
          successThreshold: 1
          timeoutSeconds: 10
        volumeMounts:
        - mountPath: /etc/my.cnf
          name: config-data
          readOnly: true
          subPath: my.cnf
        - mountPath: /usr/local/bin/container-scripts
          name: scripts
          readOnly: true
        - mountPath: /var/lib/config-data/default
          name: config-data
          readOnly: true
        - mountPath: /var/lib/glance
          name: staging
        - mountPath: /var/lib/kolla/config_files/config.json
          name: config-data
          readOnly: true
          subPath: glance-api-config.json
        - mountPath: /var/log/glance
          name: logs
      enableServiceLinks: false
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
          secretName: glance-dcn1-edge-config-data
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
          secretName: glance-dcn1-edge-config-data
      - name: internal-tls-certs
        secret:
          defaultMode: 288
          items:
          - key: tls.crt
            path: tls.crt
          - key: tls.key
            path: tls.key
          secretName: cert-glance-dcn1-internal
      - emptyDir: {}
        name: logs
      - name: scripts
        secret:
          defaultMode: 360
          secretName: glance-scripts
      - emptyDir: {}
        name: staging
