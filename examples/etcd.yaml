kind: etcd
name: store
namespace: demo
version: 3.6.17
replicas: 3
storage: {size: 5Gi}
