kind: infinispan
name: example
namespace: grid
version: 16.0.7
selector: {app: infinispan-pod, clusterName: example, infinispan_cr: example}
replicas: 2
cache: {}
tls: {disabled: true}
noAuthorization: true
