kind: glance
name: glance-default-external
namespace: openstack
launcher: kolla
apiName: default
apiType: external
endpointPrefix: glance-default
replicas: 3
image: quay.io/podified-antelope-centos9/openstack-glance-api:current-podified
serviceAccountName: glance-glance
kolla: {scriptsSecretName: glance-scripts}
checksums: {config: hash-1}
selector: {component: glance-api, glanceAPI: glance-default-external, owner: glance-default-external, service: glance}
storage: {size: 10G, className: local-storage}
tls:
  public: {secretName: cert-glance-public}
  internal: {secretName: cert-glance-internal}
  caBundle: {secretName: combined-ca-bundle}
podAnnotations:
  k8s.v1.cni.cncf.io/networks: '[{"name":"storage","namespace":"openstack","interface":"storage"}]'
nodeSelector: {node-role.kubernetes.io/worker: ""}
resources: {requests: {cpu: 500m, memory: 1Gi}, limits: {memory: 2Gi}}
