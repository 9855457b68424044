kind: provider
name: provider
namespace: demo
image: registry.example.com/storage-operator:v2.0.0
release: "4.22"
extraRules: [{apiGroups: [""], resources: [events], verbs: [create]}]
tls: {openShift: true}
