kind: glance
name: glance-default-internal
namespace: openstack
launcher: kolla
apiName: default
apiType: internal
endpointPrefix: glance-default
replicas: 2
image: quay.io/podified-antelope-centos9/openstack-glance-api:current-podified
serviceAccountName: glance-glance
kolla: {scriptsSecretName: glance-scripts}
checksums: {config: hash-1}
selector: {component: glance-api, glanceAPI: glance-default-internal, owner: glance-default-internal, service: glance}
storage: {size: 10G, className: local-storage}
imageCache: {size: 2Gi}
tls: {public: {secretName: cert-glance-public}, caBundle: {secretName: combined-ca-bundle}}
