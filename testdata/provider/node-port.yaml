kind: provider
name: provider
namespace: demo
image: registry.example.com/ocs-operator:v4.11.0
replicas: 2
spread: {hosts: hard}
service: {type: NodePort}
allowedClients: [{ipBlock: {cidr: 192.0.2.0/24}}]
tls: {server: {secretName: own.cert}}
