# Galera and Glance together. Keystone is yours: bring its URL, its CA and the
# password of its user "glance".
kind: mariadb
name: db
namespace: demo
version: 11.4.14
databases:
- name: glance
---
kind: glance
name: glance
namespace: demo
image: quay.io/podified-antelope-centos9/openstack-glance-api:current-podified
storage: {size: 50Gi}
database:
  host: db
  password: {secretName: db-user-glance}
  ca: {secretName: db-ca.crt}
keystone:
  url: https://keystone.demo.svc:5000/v3
  password: {secretName: keystone-users, key: GlancePassword}
tls:
  caBundle: {secretName: keystone-tls, key: ca.crt}
