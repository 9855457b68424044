kind: etcd
name: etcd
namespace: cluster-demo
version: 3.5.36
selector: {app: etcd, cluster: demo}
imagePullSecrets: [{name: dockercfg}]
tls:
  server: {secretName: etcd-tls-certificate, certKey: etcd-tls.crt, keyKey: etcd-tls.key, ca: {secretName: ca}}
  client:
    secretName: apiserver-etcd-client-certificate
    certKey: apiserver-etcd-client.crt
    keyKey: apiserver-etcd-client.key
storage: {size: 5Gi, className: old-class}
spread: {zones: none}
disableCorruptionChecks: true
resources: {requests: {cpu: 200m, memory: 512Mi}, limits: {cpu: "1", memory: 1Gi}}
restore: {endpoint: "http://etcd-cluster-client:2379"}
