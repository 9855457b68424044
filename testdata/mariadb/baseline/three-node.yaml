kind: mariadb
name: openstack
namespace: openstack
launcher: kolla
version: 10.5.22
image: quay.io/podified-antelope-centos9/openstack-mariadb:current-podified
replicas: 3
serviceAccountName: galera-openstack
selector:
  app: galera
  cr: galera-openstack
  galera/name: openstack
  galera/namespace: openstack
  galera/uid: 11111111-2222-3333-4444-555555555555
  owner: mariadb-operator
rootPassword: {secretName: osp-secret}
storage: {size: 10G, className: local-storage}
checksums: {config: hash-1}
nodeSelector: {node-role.kubernetes.io/worker: ""}
