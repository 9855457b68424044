kind: glance
name: glance
namespace: demo
image: registry.example.com/glance:2025.1
database: {host: db, password: {secretName: db-user-glance}, ca: {secretName: db-tls}}
keystone: {url: "https://keystone.demo.svc:5000/v3", password: {secretName: keystone-users}}
