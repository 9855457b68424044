kind: infinispan
name: grid
namespace: demo
version: 16.0.7
