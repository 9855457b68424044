# Fields for random specs to borrow, beside those of the cases. No spec here has
# to be valid as a whole.
kind: etcd
version: 3.6.14
replicas: 1
storage: {size: 7Gi}
imagePullPolicy: Always
labels: {team: other, app.kubernetes.io/managed-by: operator}
annotations: {example.com/note: "two\nlines"}
podLabels: {tier: edge, zone: a}
podAnnotations: {example.com/scrape: "false"}
resources: {requests: {cpu: "0.1", memory: 1073741824}}
env:
- {name: B, valueFrom: {secretKeyRef: {name: own, key: b}}}
- {name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
- {name: C, valueFrom: {resourceFieldRef: {resource: limits.memory}}}
extraMounts:
- propagation: [All]
  volumes:
  - {name: notes, secret: {secretName: notes}}
  - {name: token, projected: {sources: [{serviceAccountToken: {path: token}}]}}
  mounts: [{name: token, mountPath: /token}, {name: notes, mountPath: /notes/a, subPath: a}]
probes: {liveness: {exec: {command: [check]}}, startup: {disabled: true}}
tolerations: [{key: a, operator: Exists}, {key: b, effect: NoExecute, tolerationSeconds: 30}]
spread: {hosts: none, zones: none}
service: {type: NodePort}
allowedClients: [{podSelector: {}}, {ipBlock: {cidr: 10.0.0.0/8, except: [10.1.0.0/16]}}]
podTemplatePatch: {spec: {terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst}}
compaction: {minutes: 5}
---
kind: mariadb
version: 11.4.13
replicas: 5
storage: {size: 100Gi}
resources: {requests: {cpu: 100m, memory: 1Gi}}
env: [{name: A, value: a}, {name: B, value: $(A)}, {name: POD_NAME, value: fixed}]
probes: {readiness: {initialDelaySeconds: 5, successThreshold: 2}}
affinity:
  podAffinity:
    preferredDuringSchedulingIgnoredDuringExecution:
    - {weight: 5, podAffinityTerm: {topologyKey: example.com/rack, labelSelector: {matchLabels: {app: near}}}}
podTemplatePatch:
  spec:
    initContainers: [{name: first, image: "registry.example.com/first"}]
    hostAliases: [{ip: 192.0.2.1, hostnames: [a.example.com]}]
databases: [{name: app}]
config: "max_connections = 10"
---
kind: infinispan
version: 16.0.5
replicas: 0
env: [{name: B}, {name: A, value: b}]
memberTLS: {disabled: true}
expose: {ingress: {host: grid.example.com, className: nginx, annotations: {example.com/a: b}}}
---
kind: glance
replicas: 2
image: registry.example.com/other:2
storage: {size: 10G}
apiType: internal
backends: [{name: ceph, rbd: {pool: other}}]
imageCache: {size: 9Gi}
skipDatabaseJobs: true
