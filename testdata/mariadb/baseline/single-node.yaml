kind: mariadb
name: db
namespace: default
launcher: kolla
version: 10.5.22
image: quay.io/podified-antelope-centos9/openstack-mariadb:current-podified
replicas: 1
serviceAccountName: galera-db
selector:
  app: galera
  cr: galera-db
  galera/name: db
  galera/namespace: default
  galera/uid: ""
  owner: mariadb-operator
rootPassword: {secretName: db-root}
storage: {size: 500M}
