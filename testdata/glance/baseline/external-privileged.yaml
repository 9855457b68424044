kind: glance
name: glance-default-external
namespace: openstack
launcher: kolla
apiName: default
apiType: external
endpointPrefix: glance-default
replicas: 2
image: quay.io/podified-antelope-centos9/openstack-glance-api:current-podified
serviceAccountName: glance-glance
kolla: {scriptsSecretName: glance-scripts}
checksums: {config: hash-1}
selector: {component: glance-api, glanceAPI: glance-default-external, owner: glance-default-external, service: glance}
privileged: true
externalStorage: true
storage: {className: local-storage}
imageCache: {size: 5G}
