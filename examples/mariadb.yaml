kind: mariadb
name: db
namespace: demo
version: 11.4.14
replicas: 3
storage: {size: 10Gi}
databases:
- name: app
