kind: infinispan
name: grid
namespace: demo
version: 16.0.7
replicas: 3
storage: {size: 2Gi}
