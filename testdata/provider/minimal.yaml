kind: provider
name: provider
namespace: demo
image: registry.example.com/ocs-operator:v4.11.0
