kind: etcd
name: store
namespace: demo
version: 3.6.17
