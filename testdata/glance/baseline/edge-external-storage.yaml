kind: glance
name: glance-dcn1-edge
namespace: openstack
launcher: kolla
apiName: dcn1
apiType: edge
endpointPrefix: glance-dcn1
replicas: 3
image: quay.io/podified-antelope-centos9/openstack-glance-api:current-podified
serviceAccountName: glance-glance
kolla: {scriptsSecretName: glance-scripts}
checksums: {config: hash-1}
selector: {component: glance-api, glanceAPI: glance-dcn1-edge, owner: glance-dcn1-edge, service: glance}
externalStorage: true
tls: {internal: {secretName: cert-glance-dcn1-internal}}
