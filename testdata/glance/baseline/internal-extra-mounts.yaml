kind: glance
name: glance-az0-internal
namespace: openstack
launcher: kolla
apiName: az0
apiType: internal
endpointPrefix: glance-az0
replicas: 1
image: quay.io/podified-antelope-centos9/openstack-glance-api:current-podified
serviceAccountName: glance-glance
kolla: {scriptsSecretName: glance-scripts}
checksums: {config: hash-1}
selector: {component: glance-api, glanceAPI: glance-az0-internal, owner: glance-az0-internal, service: glance}
storage: {size: 10G, className: local-storage}
configSecrets: [glance-s3-credentials, glance-swift-credentials]
extraMounts:
- volumes: [{name: policy, configMap: {name: glance-policy}}]
  mounts: [{name: policy, mountPath: /etc/glance/policy.d, readOnly: true}]
- propagation: [az0]
  volumes: [{name: ceph, secret: {secretName: ceph-conf-files}}]
  mounts: [{name: ceph, mountPath: /etc/ceph, readOnly: true}]
- propagation: [GlanceAPI, CinderVolume]
  volumes: [{name: nfs, nfs: {server: nfs.example.com, path: /exports/glance}}]
  mounts: [{name: nfs, mountPath: /var/lib/glance/images}]
- propagation: [az1]
  volumes: [{name: ceph-az1, secret: {secretName: ceph-az1}}]
  mounts: [{name: ceph-az1, mountPath: /etc/ceph}]
- propagation: [DBSync]
  volumes: [{name: sync-only, emptyDir: {}}]
  mounts: [{name: sync-only, mountPath: /mnt/sync}]
