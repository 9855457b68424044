---
apiVersion: v1
automountServiceAccountToken: false
kind: ServiceAccount
metadata:
  labels:
    app.kubernetes.io/instance: example
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: infinispan
    setwright.io/workload: infinispan.example
  name: example
  namespace: grid
---
apiVersion: v1
data:
  convert-key.sh: |
    #!/bin/bash
    # Prints the PEM private key in the file $1 in a format that the server can parse. An
    # EC PRIVATE KEY block (SEC 1) is converted to PKCS #8; any other key is printed unchanged.
    # The image has no openssl, so DER is processed here as hexadecimal text.
    set -euo pipefail

    # encode_der TAG CONTENT prints one DER element.
    encode_der() {
      local length=$((${#2} / 2))
      if ((length < 128)); then
        printf '%s%02x%s' "$1" "$length" "$2"
      elif ((length < 256)); then
        printf '%s81%02x%s' "$1" "$length" "$2"
      else
        printf '%s82%04x%s' "$1" "$length" "$2"
      fi
    }

    reject_key() {
      echo "The EC private key in $1 must be unencrypted and use a named curve." >&2
      exit 1
    }

    grep -q 'BEGIN EC PRIVATE KEY' "$1" || exec cat "$1"

    key=$(sed -n '/BEGIN EC PRIVATE KEY/,/END EC PRIVATE KEY/{/-----/!p}' "$1" | tr -d '[:space:]' | base64 -d | od -An -v -tx1 | tr -d ' \n') || reject_key "$1"

    # RFC 5915: SEQUENCE { INTEGER 1, OCTET STRING privateKey, [0] { OID curve }, [1] publicKey }
    [[ $key =~ ^30(81)?..02010104(..)(.*)$ ]] || reject_key "$1"
    optional_fields=${BASH_REMATCH[3]:2*16#${BASH_REMATCH[2]}}
    [[ $optional_fields =~ ^a0(..)(06.*)$ ]] || reject_key "$1"
    curve_oid=${BASH_REMATCH[2]:0:2*16#${BASH_REMATCH[1]}}

    # RFC 5208: SEQUENCE { INTEGER 0, SEQUENCE { OID id-ecPublicKey, OID curve }, OCTET STRING key }
    pkcs8=$(encode_der 30 "020100$(encode_der 30 "06072a8648ce3d0201$curve_oid")$(encode_der 04 "$key")")
    echo '-----BEGIN PRIVATE KEY-----'
    for ((offset = 0; offset < ${#pkcs8}; offset += 2)); do printf '%b' "\\x${pkcs8:offset:2}"; done | base64 -w 64
    echo '-----END PRIVATE KEY-----'
  download.sh: |
    #!/bin/bash
    # An init container: downloads artifacts, given as URL HASH TYPE NAME in turn.
    set -euo pipefail
    target=/opt/infinispan/server/lib/external-artifacts
    trust=()
    [[ ! -f /etc/encrypt/artifacts/ca.crt ]] || trust=(--cacert /etc/encrypt/artifacts/ca.crt)

    while (($#)); do
      url=$1 hash=$2 type=$3 name=$4
      shift 4
      file=/tmp/artifact.$type
      curl --fail --silent --show-error --location --globoff --retry 4 --retry-connrefused "${trust[@]}" --output "$file" --url "$url"
      if ! "${hash%%:*}sum" --check --status <<<"${hash#*:}  $file"; then
        echo "$name does not have the hash $hash" >&2
        exit 1
      fi
      if [[ $type == file ]]; then
        cp "$file" "$target/$name"
      else
        # The image has no unzip or gzip, but the server's own tool unpacks both.
        mkdir -p /tmp/unpacked/lib
        HOME=/tmp /opt/infinispan/bin/cli.sh install --overwrite --server-root=/tmp/unpacked "$file"
        cp -r /tmp/unpacked/lib/. "$target"
      fi
      rm -rf "$file" /tmp/unpacked
      echo "installed $name"
    done
  infinispan.xml: |
    <infinispan xmlns="urn:infinispan:config:16.0" xmlns:server="urn:infinispan:server:16.0">
      <jgroups>
        <stack name="sites" extends="tcp">
          <TCP bind_port="7900" port_range="0" external_addr="192.0.2.10" external_port="7900"/>
          <TCPPING initial_hosts="${sites.peers.grid}" port_range="0" stack.combine="REPLACE" stack.position="MPING"/>
          <!-- It needs a second port, which no Service leads to. -->
          <FD_SOCK2 stack.combine="REMOVE"/>
        </stack>
        <stack name="relayed" extends="kubernetes">
          <relay.RELAY2 xmlns="urn:org:jgroups" site="lon" max_site_masters="1"/>
          <remote-sites default-stack="sites">
            <remote-site name="lon"/>
            <remote-site name="nyc"/>
          </remote-sites>
        </stack>
      </jgroups>
      <cache-container name="default" statistics="true">
        <transport cluster="example" node-name="${env.POD_NAME}" machine="${env.NODE_NAME}" stack="relayed" server:security-realm="members"/>
        <!-- The default would block the start after a kill. -->
        <global-state unclean-shutdown-action="IGNORE"/>
      </cache-container>
      <server xmlns="urn:infinispan:server:16.0">
        <interfaces>
          <interface name="public">
            <inet-address value="${infinispan.bind.address}"/>
          </interface>
        </interfaces>
        <socket-bindings default-interface="public" port-offset="0">
          <socket-binding name="default" port="11222"/>
          <socket-binding name="admin" port="11223"/>
        </socket-bindings>
        <security>
          <security-realms>
            <security-realm name="default">
              <server-identities>
                <ssl>
                  <keystore path="keystore.pem" password=""/>
                </ssl>
              </server-identities>
              <properties-realm groups-attribute="Roles">
                <user-properties path="user-passwords.properties" plain-text="true"/>
                <group-properties path="user-roles.properties"/>
              </properties-realm>
            </security-realm>
            <security-realm name="admin">
              <server-identities>
                <ssl>
                  <keystore path="member.pem" password=""/>
                </ssl>
              </server-identities>
              <properties-realm groups-attribute="Roles">
                <user-properties path="admin-passwords.properties" plain-text="true"/>
                <group-properties path="admin-roles.properties"/>
              </properties-realm>
            </security-realm>
            <security-realm name="members">
              <server-identities>
                <ssl>
                  <keystore path="member.pem" password=""/>
                  <truststore path="/etc/encrypt/member/ca.crt" password=""/>
                </ssl>
              </server-identities>
            </security-realm>
          </security-realms>
        </security>
        <endpoints>
          <endpoint socket-binding="default" security-realm="default"/>
          <endpoint socket-binding="admin" security-realm="admin">
            <rest-connector name="admin">
              <authentication mechanisms="BASIC"/>
            </rest-connector>
          </endpoint>
        </endpoints>
      </server>
    </infinispan>
  log4j2.xml: |
    <!-- The server reads this file again when it changes. -->
    <Configuration name="infinispan" monitorInterval="10" shutdownHook="disable">
      <Appenders>
        <Console name="STDOUT">
          <PatternLayout pattern="%d{yyyy-MM-dd HH:mm:ss,SSS} %-5p (%t) [%c] %m%throwable%n"/>
        </Console>
      </Appenders>
      <Loggers>
        <Root level="INFO">
          <AppenderRef ref="STDOUT"/>
        </Root>
      </Loggers>
    </Configuration>
  prepare.sh: |
    #!/bin/bash
    # The init container: writes the accounts and the key stores, in memory.
    set -euo pipefail
    umask 077
    cd /opt/infinispan/server/conf
    rm -f ./*.properties ./*.pem

    # add_account REALM NAME ROLES PASSWORD_FILE. The builder allows only names and
    # roles that need no escaping.
    add_account() {
      local password
      password=$(cat "$4" && echo .)
      password=${password%.}
      if [[ -z $password || $password == *[[:cntrl:]]* || $password == " "* || $password == *" " ]]; then
        echo "The password of $2 is empty, holds a line break or control character, or has a space at one end." \
          "The server would read another password than the Secret has." >&2
        return 1
      fi
      printf '%s=%s\n' "$2" "${password//\\/\\\\}" >>"$1-passwords.properties"
      printf '%s=%s\n' "$2" "$3" >>"$1-roles.properties"
    }

    # join_pem OUTPUT FILE... concatenates PEM files, which may lack a final newline.
    join_pem() {
      local file
      for file in "${@:2}"; do cat "$file" && echo; done >"$1"
    }

    # write_keystore OUTPUT DIRECTORY: the server reads a key and its certificates from one file.
    write_keystore() {
      bash /etc/config/convert-key.sh "$2/tls.key" | join_pem "$1" - "$2/tls.crt"
    }

    echo "#\$REALM_NAME=admin\$" >admin-passwords.properties
    echo "#\$REALM_NAME=default\$" >user-passwords.properties
    add_account admin operator admin /etc/security/admin/password
    while read -r name roles; do
      add_account user "$name" "$roles" "/etc/security/user/$name"
    done </etc/config/users

    [[ ! -f /etc/encrypt/keystore/tls.key ]] || write_keystore keystore.pem /etc/encrypt/keystore
    [[ ! -f /etc/encrypt/member/tls.key ]] || write_keystore member.pem /etc/encrypt/member
    if [[ -d /etc/encrypt/truststore && ! -f /etc/encrypt/truststore/truststore.p12 ]]; then
      mapfile -t trusted < <(grep -l 'BEGIN CERTIFICATE' /etc/encrypt/truststore/*)
      ((${#trusted[@]})) || { echo "The Secret of trusted client certificates holds none in PEM." >&2 && exit 1; }
      join_pem truststore.pem "${trusted[@]}"
    fi
  users: |
    developer admin
kind: ConfigMap
metadata:
  labels:
    app.kubernetes.io/instance: example
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: infinispan
    setwright.io/workload: infinispan.example
  name: example-configuration
  namespace: grid
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: example
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: infinispan
    setwright.io/workload: infinispan.example
  name: example-ping
  namespace: grid
spec:
  clusterIP: None
  ports:
  - name: ping
    port: 8888
    protocol: TCP
    targetPort: 8888
  publishNotReadyAddresses: true
  selector:
    app: infinispan-pod
    clusterName: example
    infinispan_cr: example
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.beta.openshift.io/serving-cert-secret-name: example-cert-secret
  labels:
    app.kubernetes.io/instance: example
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: infinispan
    setwright.io/workload: infinispan.example
  name: example
  namespace: grid
spec:
  ports:
  - name: infinispan
    port: 11222
    protocol: TCP
    targetPort: 11222
  selector:
    app: infinispan-pod
    clusterName: example
    infinispan_cr: example
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: example
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: infinispan
    setwright.io/workload: infinispan.example
  name: example-admin
  namespace: grid
spec:
  ports:
  - name: infinispan-adm
    port: 11223
    protocol: TCP
    targetPort: 11223
  selector:
    app: infinispan-pod
    clusterName: example
    infinispan_cr: example
  type: ClusterIP
---
apiVersion: v1
kind: Service
metadata:
  labels:
    app.kubernetes.io/instance: example
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: infinispan
    setwright.io/workload: infinispan.example
  name: example-external
  namespace: grid
spec:
  ports:
  - name: infinispan
    nodePort: 30222
    port: 11222
    protocol: TCP
    targetPort: 11222
  selector:
    app: infinispan-pod
    clusterName: example
    infinispan_cr: example
  type: NodePort
---
apiVersion: v1
kind: Service
metadata:
  annotations:
    service.beta.kubernetes.io/aws-load-balancer-backend-protocol: tcp
  labels:
    app.kubernetes.io/instance: example
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: infinispan
    setwright.io/workload: infinispan.example
  name: example-site
  namespace: grid
spec:
  ports:
  - name: xsite
    port: 7900
    protocol: TCP
    targetPort: 7900
  selector:
    app: infinispan-pod
    clusterName: example
    coordinator: "true"
    infinispan_cr: example
  type: LoadBalancer
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  labels:
    app.kubernetes.io/instance: example
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: infinispan
    setwright.io/workload: infinispan.example
  name: example
  namespace: grid
spec:
  ingress:
  - ports:
    - port: 11222
      protocol: TCP
    - port: 11223
      protocol: TCP
  - from:
    - podSelector:
        matchLabels:
          app: infinispan-pod
          clusterName: example
          infinispan_cr: example
    ports:
    - port: 7800
      protocol: TCP
    - port: 57800
      protocol: TCP
  - ports:
    - port: 7900
      protocol: TCP
  podSelector:
    matchLabels:
      app: infinispan-pod
      clusterName: example
      infinispan_cr: example
  policyTypes:
  - Ingress
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  labels:
    app.kubernetes.io/instance: example
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: infinispan
    setwright.io/workload: infinispan.example
  name: example
  namespace: grid
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      app: infinispan-pod
      clusterName: example
      infinispan_cr: example
  unhealthyPodEvictionPolicy: AlwaysAllow
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  annotations:
    guard.setwright.io/certificates: keep; generated; members would not trust each
      other; see "Changing the CA" in the manual
    guard.setwright.io/protocol: while-stopped; 16.0 tls; make a full stop, as infinispan.NextStep
      does
    guard.setwright.io/version: no-downgrade; 16.0; copy the entries to a new cluster
    setwright.io/guard-detail-certificates: CA Secret example-member-ca
    setwright.io/quorum: all-but-one
  labels:
    app.kubernetes.io/instance: example
    app.kubernetes.io/managed-by: setwright
    app.kubernetes.io/name: infinispan
    setwright.io/workload: infinispan.example
  name: example
  namespace: grid
spec:
  persistentVolumeClaimRetentionPolicy:
    whenDeleted: Retain
    whenScaled: Retain
  podManagementPolicy: Parallel
  replicas: 2
  selector:
    matchLabels:
      app: infinispan-pod
      clusterName: example
      infinispan_cr: example
  serviceName: example-ping
  template:
    metadata:
      annotations:
        kubectl.kubernetes.io/default-container: infinispan
        setwright.io/config: 376e85c96dacf5cfe48018252ed61b46
      labels:
        app: infinispan-pod
        clusterName: example
        infinispan_cr: example
    spec:
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app: infinispan-pod
                  clusterName: example
                  infinispan_cr: example
              topologyKey: kubernetes.io/hostname
            weight: 100
          - podAffinityTerm:
              labelSelector:
                matchLabels:
                  app: infinispan-pod
                  clusterName: example
                  infinispan_cr: example
              topologyKey: topology.kubernetes.io/zone
            weight: 100
      automountServiceAccountToken: false
      containers:
      - args:
        - -Djgroups.dns.query=example-ping.$(POD_NAMESPACE).svc.cluster.local
        - -Djgroups.bind.address=$(POD_IP)
        - --logging-config=/etc/config/log4j2.xml
        - --server-config=/etc/config/infinispan.xml
        - -Dsites.peers.grid=localhost[7900]
        - -Dsites.peers.$(POD_NAMESPACE)=192.0.2.10[7900],nyc.example.com[7900]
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
        - name: POD_IP
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: status.podIP
        - name: NODE_NAME
          valueFrom:
            fieldRef:
              apiVersion: v1
              fieldPath: spec.nodeName
        - name: MANAGED_ENV
          value: "TRUE"
        - name: RUN_IN_CONTAINER
          value: "true"
        - name: JAVA_OPTIONS
        image: quay.io/infinispan/server:16.0.7
        livenessProbe:
          failureThreshold: 6
          httpGet:
            path: /health/live
            port: infinispan-adm
            scheme: HTTPS
          periodSeconds: 10
          successThreshold: 1
          timeoutSeconds: 10
        name: infinispan
        ports:
        - containerPort: 11223
          name: infinispan-adm
          protocol: TCP
        - containerPort: 8888
          name: ping
          protocol: TCP
        - containerPort: 11222
          name: infinispan
          protocol: TCP
        - containerPort: 7800
          name: jgroups
          protocol: TCP
        - containerPort: 57800
          name: jgroups-fd
          protocol: TCP
        - containerPort: 7900
          name: xsite
          protocol: TCP
        readinessProbe:
          failureThreshold: 3
          httpGet:
            path: /health/ready
            port: infinispan-adm
            scheme: HTTPS
          periodSeconds: 5
          successThreshold: 1
          timeoutSeconds: 5
        resources:
          limits:
            memory: 1Gi
          requests:
            cpu: 50m
            memory: 1Gi
        securityContext:
          allowPrivilegeEscalation: false
          capabilities:
            drop:
            - ALL
          readOnlyRootFilesystem: true
        startupProbe:
          failureThreshold: 1200
          httpGet:
            path: /health/live
            port: infinispan-adm
            scheme: HTTPS
          periodSeconds: 3
          successThreshold: 1
          timeoutSeconds: 3
        volumeMounts:
        - mountPath: /etc/config
          name: config-volume
          readOnly: true
        - mountPath: /etc/encrypt/keystore
          name: encrypt-volume
          readOnly: true
        - mountPath: /etc/encrypt/member
          name: member-volume
          readOnly: true
        - mountPath: /opt/infinispan/server/conf
          name: conf
        - mountPath: /opt/infinispan/server/data
          name: example
        - mountPath: /opt/infinispan/server/lib/custom-libraries
          name: custom-libraries
          readOnly: true
        - mountPath: /opt/infinispan/server/lib/external-artifacts
          name: external-artifacts
          readOnly: true
        - mountPath: /opt/infinispan/server/log
          name: log
        - mountPath: /tmp
          name: tmp
      enableServiceLinks: false
      initContainers:
      - command:
        - /bin/bash
        - /etc/config/prepare.sh
        image: quay.io/infinispan/server:16.0.7
        name: prepare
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
        - mountPath: /etc/config
          name: config-volume
          readOnly: true
        - mountPath: /etc/encrypt/keystore
          name: encrypt-volume
          readOnly: true
        - mountPath: /etc/encrypt/member
          name: member-volume
          readOnly: true
        - mountPath: /etc/security/admin
          name: admin-identities-volume
          readOnly: true
        - mountPath: /etc/security/user
          name: identities-volume
          readOnly: true
        - mountPath: /opt/infinispan/server/conf
          name: conf
      - args:
        - https://example.com/lib.jar
        - sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
        - file
        - lib.jar
        command:
        - /bin/bash
        - /etc/config/download.sh
        image: quay.io/infinispan/server:16.0.7
        name: external-artifacts-download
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
        - mountPath: /etc/config
          name: config-volume
          readOnly: true
        - mountPath: /opt/infinispan/server/lib/external-artifacts
          name: external-artifacts
        - mountPath: /tmp
          name: tmp
      securityContext:
        fsGroup: 65532
        fsGroupChangePolicy: OnRootMismatch
        runAsGroup: 65532
        runAsNonRoot: true
        runAsUser: 65532
        seccompProfile:
          type: RuntimeDefault
      serviceAccountName: example
      terminationGracePeriodSeconds: 120
      volumes:
      - name: admin-identities-volume
        secret:
          defaultMode: 288
          items:
          - key: password
            path: password
          secretName: example-generated-operator-secret
      - emptyDir:
          medium: Memory
        name: conf
      - configMap:
          name: example-configuration
        name: config-volume
      - name: custom-libraries
        persistentVolumeClaim:
          claimName: extra-jars
          readOnly: true
      - name: encrypt-volume
        secret:
          defaultMode: 288
          items:
          - key: tls.crt
            path: tls.crt
          - key: tls.key
            path: tls.key
          secretName: example-cert-secret
      - emptyDir: {}
        name: external-artifacts
      - name: identities-volume
        projected:
          defaultMode: 288
          sources:
          - secret:
              items:
              - key: password
                path: developer
              name: example-generated-secret
      - emptyDir: {}
        name: log
      - name: member-volume
        secret:
          defaultMode: 288
          items:
          - key: tls.crt
            path: tls.crt
          - key: tls.key
            path: tls.key
          - key: ca.crt
            path: ca.crt
          secretName: example-member-tls
      - emptyDir: {}
        name: tmp
  volumeClaimTemplates:
  - metadata:
      name: example
    spec:
      accessModes:
      - ReadWriteOnce
      resources:
        requests:
          storage: 1Gi
