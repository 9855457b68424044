package glance

import (
	"slices"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/setwright/setwright/workload"
)

const (
	configSuffix = "-config"
	purgeSuffix  = "-db-purge"
)

// Objects returns all objects except the credential Secrets, in creation order. With
// apiType split it returns the objects of both APIs; for the single-object functions, pass
// one of the specs that [Spec.Split] returns.
func Objects(spec Spec) ([]workload.Object, error) {
	builder, objects := buildForEachAPI(&spec, (*apiBuilder).buildObjects)
	return builder.Objects(objects...)
}

// StatefulSet returns the StatefulSet of the API servers.
func StatefulSet(spec Spec) (*appsv1.StatefulSet, error) {
	return buildObject(&spec, (*apiBuilder).buildStatefulSet)
}

// ConfigMap returns the ConfigMap with the configuration, which contains no passwords. It
// returns nil with launcher kolla.
func ConfigMap(spec Spec) (*corev1.ConfigMap, error) {
	return buildObject(&spec, (*apiBuilder).buildConfigMap)
}

// PeerService returns the headless Service through which replicas reach each other.
func PeerService(spec Spec) (*corev1.Service, error) {
	return buildObject(&spec, (*apiBuilder).buildPeerService)
}

// PublicService returns the public endpoint's Service, or nil if the API does not serve
// that endpoint.
func PublicService(spec Spec) (*corev1.Service, error) {
	return buildObject(&spec, func(a *apiBuilder) *corev1.Service { return a.buildService(public) })
}

// InternalService returns the internal endpoint's Service, or nil if the API does not
// serve that endpoint.
func InternalService(spec Spec) (*corev1.Service, error) {
	return buildObject(&spec, func(a *apiBuilder) *corev1.Service { return a.buildService(internal) })
}

// DBSyncJob returns the Job that creates and migrates the database schema, or nil if the
// API runs no database Jobs.
func DBSyncJob(spec Spec) (*batchv1.Job, error) {
	return buildObject(&spec, (*apiBuilder).buildSyncJob)
}

// PurgeCronJob returns the CronJob that removes deleted rows, or nil if the API
// runs no database Jobs.
func PurgeCronJob(spec Spec) (*batchv1.CronJob, error) {
	return buildObject(&spec, (*apiBuilder).buildPurgeCronJob)
}

// ServiceAccount returns the pods' ServiceAccount, or nil if the spec names an existing
// one.
func ServiceAccount(spec Spec) (*corev1.ServiceAccount, error) {
	return buildObject(&spec, (*apiBuilder).ServiceAccount)
}

// Budget returns the PodDisruptionBudget.
func Budget(spec Spec) (*policyv1.PodDisruptionBudget, error) {
	return buildObject(&spec, (*apiBuilder).Budget)
}

// NetworkPolicy returns the NetworkPolicy, which allows ingress only to the API port.
func NetworkPolicy(spec Spec) (*networkingv1.NetworkPolicy, error) {
	return buildObject(&spec, (*apiBuilder).buildNetworkPolicy)
}

// References returns the Secrets and ConfigMaps to watch and to hash. With launcher kolla,
// Glance reads passwords and certificates only at startup, so set Spec.Checksums to the hashes
// of the referenced objects.
func References(spec Spec) (workload.References, error) {
	return workload.FindReferences(Objects(spec))
}

// DNSNames returns the sorted subject alternative names of all the endpoints'
// certificates.
func DNSNames(spec Spec) ([]string, error) {
	builder, hosts := buildForEachAPI(&spec, func(a *apiBuilder) (hosts []string) {
		for _, e := range a.listEndpoints() {
			hosts = append(hosts, a.listCertificateHosts(e)...)
		}
		return hosts
	})
	slices.Sort(hosts)
	return workload.Result(builder, slices.Compact(hosts))
}

// Credentials returns the Secrets that the spec does not supply: the CA, the certificates
// NAME-public-tls and NAME-internal-tls, and the clients' CA bundle NAME-ca.crt.
// [workload.Builder.Credentials] describes how live Secrets are reused.
func Credentials(spec Spec, live []*corev1.Secret, now time.Time) ([]*corev1.Secret, error) {
	builder, needsByAPI := buildForEachAPI(&spec, func(a *apiBuilder) []workload.Needs { return []workload.Needs{a.listRequiredCredentials()} })
	var needs workload.Needs
	for _, apiNeeds := range needsByAPI {
		needs.Certificates = append(needs.Certificates, apiNeeds.Certificates...)
		needs.CABundles = append(needs.CABundles, apiNeeds.CABundles...)
	}
	return builder.Credentials(needs, live, now)
}
