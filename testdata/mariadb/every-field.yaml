kind: mariadb
name: db
namespace: demo
version: 11.8.9
replicas: 5
rootPassword: {secretName: own}
databases:
- {name: shop_eu, user: Shop_User}
- {name: shop_us, user: Shop_User}
- {name: blog, password: {secretName: own, key: blog}}
tls: {server: {secretName: own-tls, ca: {secretName: own-ca}}}
config: |
  innodb_buffer_pool_size = 1G
providerOptions: {gcache.size: 1G, evs.suspect_timeout: PT10S}
providerPath: /opt/galera/libgalera_smm.so
writer: db-galera-1
backup: {claimName: backups, schedule: "@hourly", keep: 24}
restore: {claimName: old-backups, path: old}
