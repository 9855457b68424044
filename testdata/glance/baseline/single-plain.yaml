kind: glance
name: glance-default-single
namespace: openstack
launcher: kolla
apiName: default
apiType: single
endpointPrefix: glance-default
replicas: 1
image: quay.io/podified-antelope-centos9/openstack-glance-api:current-podified
serviceAccountName: glance-glance
kolla: {scriptsSecretName: glance-scripts}
checksums: {config: hash-1}
selector: {component: glance-api, glanceAPI: glance-default-single, owner: glance-default-single, service: glance}
storage: {size: 10G}
