kind: etcd
name: store
namespace: demo
version: 3.5.36
replicas: 5
membership: {members: [3, 0, 1, 2]}
defrag: {disabled: true}
backup: {claimName: backups, keep: 3}
restore: {claimName: backups, revision: 1234}
