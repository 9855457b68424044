kind: glance
name: glance
namespace: demo
image: registry.example.com/glance:2025.1
noAuthentication: true
replicas: 2
externalStorage: true
tls: {disabled: true}
database: {host: db, password: {secretName: db}, plaintext: true}
extraMounts:
- volumes: [{name: shared, persistentVolumeClaim: {claimName: images}}]
  mounts: [{name: shared, mountPath: /var/lib/glance}]
