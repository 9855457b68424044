kind: infinispan
name: example
namespace: grid
version: 16.0.7
selector: {app: infinispan-pod, clusterName: example, infinispan_cr: example}
replicas: 2
legacyVolumeName: true
noAuthorization: true
tls: {openShift: true}
expose: {service: {type: NodePort, nodePort: 30222}}
sites:
  name: lon
  address: 192.0.2.10:7900
  service: {type: LoadBalancer}
  remotes: [{name: nyc, url: "infinispan+xsite://nyc.example.com:7900"}]
dependencies:
  claimName: extra-jars
  artifacts:
  - url: https://example.com/lib.jar
    hash: sha256:e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855
