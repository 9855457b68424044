kind: etcd
name: store
namespace: demo
owner: {apiVersion: example.com/v1, kind: Store, name: store, uid: 11111111-2222-3333-4444-555555555555, controller: true}
version: 3.7.4
image: registry.example.com/etcd:3.7.4
imagePullPolicy: IfNotPresent
imagePullSecrets: [{name: pull}]
replicas: 5
resources: {requests: {cpu: 100m, memory: 1Gi}, limits: {memory: 4Gi}}
storage: {size: 20Gi, className: fast, deleteWithWorkload: true}
labels: {team: core}
annotations: {example.com/contact: core}
podLabels: {tier: data}
podAnnotations: {example.com/scrape: "true"}
env:
- {name: ETCD_LOG_OUTPUTS, value: $(LOG_TARGET)}
- {name: LOG_TARGET, value: stderr}
extraMounts:
- volumes: [{name: notes, configMap: {name: notes}}]
  mounts: [{name: notes, mountPath: /notes}]
- propagation: [Defrag]
  volumes: [{name: work, emptyDir: {}}]
  mounts: [{name: work, mountPath: /work}]
probes:
  liveness: {tcpSocket: {port: client}}
  readiness: {periodSeconds: 2}
checksums: {secret/store-server-tls: abc}
nodeSelector: {kubernetes.io/os: linux}
tolerations: [{key: dedicated, value: etcd, effect: NoSchedule}]
affinity:
  nodeAffinity:
    requiredDuringSchedulingIgnoredDuringExecution:
      nodeSelectorTerms: [{matchExpressions: [{key: example.com/disk, operator: Exists}]}]
spread: {hosts: hard, zones: hard}
priorityClassName: system-cluster-critical
platformUserIDs: true
clusterDomain: example.internal
service: {type: LoadBalancer, annotations: {example.com/lb: internal}, hosts: [etcd.example.com, 192.0.2.7]}
allowedClients: [{namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: apps}}}]
certManager: {issuerName: store}
monitor: {labels: {release: prometheus}}
podTemplatePatch:
  spec:
    terminationGracePeriodSeconds: 45
    containers: [{name: sidecar, image: "registry.example.com/sidecar:1"}]
quota: 8Gi
compaction: {revisions: 10000}
defrag: {schedule: "0 3 * * sun"}
