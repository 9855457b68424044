kind: infinispan
name: example
namespace: grid
version: 16.0.7
selector: {app: infinispan-pod, clusterName: example, infinispan_cr: example}
replicas: 3
labels: {team: payments}
podLabels: {team: payments, tier: cache}
resources: {requests: {cpu: "1", memory: 2Gi}, limits: {cpu: "1", memory: 2Gi}}
javaOptions: -XX:+UseG1GC
storage: {size: 10Gi, className: fast}
tls:
  server: {secretName: example-tls}
  clientCertificates: authenticate
  trust: {secretName: example-client-cert-secret, pkcs12: true}
expose: {service: {type: LoadBalancer, port: 443, annotations: {example.com/lb: internal}}}
logging: {org.jgroups: debug}
