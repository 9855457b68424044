# An etcd without TLS, to migrate from.
apiVersion: v1
kind: Service
metadata: {name: old}
spec:
  selector: {app: old}
  ports: [{port: 2379}]
---
apiVersion: v1
kind: Pod
metadata: {name: old, labels: {app: old}}
spec:
  terminationGracePeriodSeconds: 1
  enableServiceLinks: false
  securityContext: {runAsNonRoot: true, runAsUser: 65534, seccompProfile: {type: RuntimeDefault}}
  containers:
  - name: etcd
    image: IMAGE
    command: [etcd, --data-dir=/tmp/data, "--listen-client-urls=http://0.0.0.0:2379", "--advertise-client-urls=http://old:2379"]
    readinessProbe: {httpGet: {port: 2379, path: /health}, periodSeconds: 1}
    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
