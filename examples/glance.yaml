# Glance alone. It needs a database and a Keystone that are already there, and
# the Secrets named below.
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
  caBundle: {secretName: keystone-ca.crt, key: ca.crt}
