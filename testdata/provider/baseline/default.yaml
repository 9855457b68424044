kind: provider
name: ocs-provider-server
namespace: openshift-storage
image: quay.io/ocs-dev/ocs-operator:latest
replicas: 1
selector: {app: ocsProviderApiServer}
service: {type: LoadBalancer, nodePort: 31659}
tls: {openShift: true}
