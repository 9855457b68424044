// Package mariadb builds a MariaDB Galera cluster. Its pods elect the member that
// bootstraps the cluster, so it recovers from a full outage without a controller
// and without access to the Kubernetes API.
//
// Fill in a [Spec], and apply the Secrets from [Credentials] and then the result of
// [Objects]. Functions such as [StatefulSet] each return one of those objects. To send
// all clients to one member, a controller sets Spec.Writer to the result of [Writer]
// in each reconcile.
package mariadb
