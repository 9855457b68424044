package infinispan

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/setwright/setwright/workload"
)

const (
	clientPort           = 11222
	adminPort            = 11223
	pingPort             = 8888 // No process listens on it: discovery uses only the Service's DNS records.
	jgroupsPort          = 7800
	failureDetectionPort = 57800
	sitePort             = 7900

	clientPortName = "infinispan"
	adminPortName  = "infinispan-adm"

	configSuffix   = "-configuration"
	pingSuffix     = "-ping"
	adminSuffix    = "-admin"
	externalSuffix = "-external"
	siteSuffix     = "-site"
)

// Objects returns all objects except the credential Secrets, in creation order.
func Objects(spec Spec) ([]workload.Object, error) {
	b := newClusterBuilder(&spec)
	return b.Objects(b.buildObjects()...)
}

// StatefulSet returns the StatefulSet of the servers.
func StatefulSet(spec Spec) (*appsv1.StatefulSet, error) {
	return buildObject(&spec, (*clusterBuilder).buildStatefulSet)
}

// ConfigMap returns the ConfigMap with the server and logging configuration, which
// contains no passwords.
func ConfigMap(spec Spec) (*corev1.ConfigMap, error) {
	return buildObject(&spec, (*clusterBuilder).buildConfigMap)
}

// ClientService returns the Service for Hot Rod, REST and the console.
func ClientService(spec Spec) (*corev1.Service, error) {
	return buildObject(&spec, (*clusterBuilder).buildClientService)
}

// PingService returns the headless Service for member discovery.
func PingService(spec Spec) (*corev1.Service, error) {
	return buildObject(&spec, (*clusterBuilder).buildPingService)
}

// AdminService returns the Service for management and metrics.
func AdminService(spec Spec) (*corev1.Service, error) {
	return buildObject(&spec, (*clusterBuilder).buildAdminService)
}

// ExternalService returns the Service for expose.service, or nil if that is unset.
func ExternalService(spec Spec) (*corev1.Service, error) {
	return buildObject(&spec, (*clusterBuilder).buildExternalService)
}

// ExternalIngress returns the Ingress for expose.ingress, or nil if that is unset.
func ExternalIngress(spec Spec) (*networkingv1.Ingress, error) {
	return buildObject(&spec, (*clusterBuilder).buildIngress)
}

// ExternalRoute returns the OpenShift Route for expose.route, or nil if that is unset.
func ExternalRoute(spec Spec) (*unstructured.Unstructured, error) {
	return buildObject(&spec, (*clusterBuilder).buildRoute)
}

// SiteService returns the Service for cross-site traffic, or nil if sites is unset.
func SiteService(spec Spec) (*corev1.Service, error) {
	return buildObject(&spec, (*clusterBuilder).buildSiteService)
}

// ServiceAccount returns the pods' ServiceAccount, or nil if the spec names an existing
// one.
func ServiceAccount(spec Spec) (*corev1.ServiceAccount, error) {
	return buildObject(&spec, (*clusterBuilder).ServiceAccount)
}

// Budget returns the PodDisruptionBudget.
func Budget(spec Spec) (*policyv1.PodDisruptionBudget, error) {
	return buildObject(&spec, (*clusterBuilder).Budget)
}

// NetworkPolicy returns the NetworkPolicy, which allows only members to connect to the
// JGroups ports.
func NetworkPolicy(spec Spec) (*networkingv1.NetworkPolicy, error) {
	return buildObject(&spec, (*clusterBuilder).buildNetworkPolicy)
}

// ServiceMonitor returns the Prometheus ServiceMonitor, or nil if monitor is unset.
func ServiceMonitor(spec Spec) (*unstructured.Unstructured, error) {
	return buildObject(&spec, (*clusterBuilder).buildServiceMonitor)
}

// References returns the Secrets and ConfigMaps to watch and to hash. The pods read passwords
// and certificates only at startup, so set Spec.Checksums to the hashes of the referenced
// objects.
func References(spec Spec) (workload.References, error) {
	return workload.FindReferences(Objects(spec))
}
