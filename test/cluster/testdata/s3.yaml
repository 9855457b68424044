# SeaweedFS as an S3 server, with one account.
apiVersion: v1
kind: Secret
metadata: {name: s3}
stringData: {AWS_ACCESS_KEY_ID: tester, AWS_SECRET_ACCESS_KEY: fortestsonly}
---
apiVersion: v1
kind: Service
metadata: {name: s3}
spec:
  selector: {app: s3}
  ports: [{port: 8333}]
---
apiVersion: v1
kind: Pod
metadata: {name: s3, labels: {app: s3}}
spec:
  terminationGracePeriodSeconds: 1
  enableServiceLinks: false
  securityContext: {runAsNonRoot: true, runAsUser: 65534, seccompProfile: {type: RuntimeDefault}}
  containers:
  - name: s3
    image: IMAGE
    args: [server, -s3, -dir=/tmp, -master.volumeSizeLimitMB=256, -volume.max=32, -master.telemetry=false]
    envFrom: [{secretRef: {name: s3}}]
    readinessProbe: {tcpSocket: {port: 8333}, periodSeconds: 2}
    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
    volumeMounts: [{name: tmp, mountPath: /tmp}]
  volumes: [{name: tmp, emptyDir: {}}]
