kind: provider
name: ocs-provider-server
namespace: storage-b
image: registry.example.com/ocs-operator:v4.11.0
watchNamespace: openshift-storage
replicas: 1
selector: {app: ocsProviderApiServer}
service: {type: LoadBalancer}
tls: {openShift: true}
