kind: mariadb
name: db
namespace: demo
version: 11.4.14
