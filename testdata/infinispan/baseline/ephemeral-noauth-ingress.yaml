kind: infinispan
name: example
namespace: grid
version: 15.2.6.Final
selector: {app: infinispan-pod, clusterName: example, infinispan_cr: example}
replicas: 1
image: quay.io/infinispan/server-native:15.2
cache: {}
storage: {ephemeral: true}
noAuthentication: true
tls: {disabled: true}
expose: {ingress: {host: grid.example.com}}
