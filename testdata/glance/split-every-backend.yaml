kind: glance
name: glance
namespace: demo
image: registry.example.com/glance:2025.1
apiType: split
externalStorage: true
privileged: true
imageCache: {size: 5Gi}
workers: 4
service: {type: LoadBalancer, hosts: [images.example.com]}
tls: {public: {secretName: public-cert}, caBundle: {secretName: combined-ca-bundle}}
database: {host: "2001:db8::1", port: 3307, name: images, user: images, password: {secretName: osp, key: db}}
keystone:
  url: https://keystone-internal.demo.svc:5000/v3
  publicURL: https://keystone.example.com/v3
  user: $ervice user
  region: one
  password: {secretName: osp}
  memcachedServers: ["memcached:11211"]
defaultBackend: ceph
backends:
- {name: s3, s3: {url: "https://s3.example.com", bucket: images, accessKey: {secretName: s3}, secretKey: {secretName: s3}}}
- {name: ceph, rbd: {}}
- {name: swift, swift: {}}
- {name: cinder, cinder: {volumeType: images}}
config: |
  debug = true
configSecrets: [more.conf]
purge: {schedule: "@weekly", ageDays: 7}
