kind: infinispan
name: grid
namespace: lon
version: 15.2.6.Final
users:
- {name: reader, roles: [observer]}
- {name: App_User, password: {secretName: own}}
tls: {keystore: {secretName: own-store, alias: server}, clientCertificates: validate}
expose: {route: {host: grid.example.com}}
sites: {name: lon, remotes: [{name: nyc, namespace: nyc}]}
monitor: {}
config: |
  infinispan:
    cacheContainer:
      caches:
        orders: {distributedCache: {}}
