kind: provider
name: provider
namespace: demo
image: quay.io/ocs-dev/ocs-operator:4.11.0
