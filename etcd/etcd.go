package etcd

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/setwright/setwright/workload"
)

const (
	clientPort  = 2379
	peerPort    = 2380
	metricsPort = 2381
	reportPort  = 2382 // See scripts/report.sh.

	clientSuffix = "-client"
	// The member list has two ConfigMap names, because the kubelet never refreshes a
	// ConfigMap that it has seen as immutable.
	initialMembersSuffix = "-founders"
	membersSuffix        = "-members"
	defragSuffix         = "-defragger"

	initialClusterKey = "INITIAL_CLUSTER"
	clusterStateKey   = "INITIAL_CLUSTER_STATE"
)

// Objects returns every object except the credential Secrets, in creation order.
func Objects(spec Spec) ([]workload.Object, error) {
	b := newBuilder(&spec)
	return b.Objects(b.buildObjects()...)
}

// StatefulSet returns the StatefulSet that runs the etcd members.
func StatefulSet(spec Spec) (*appsv1.StatefulSet, error) {
	return buildResult(&spec, (*builder).buildStatefulSet)
}

// ConfigMap returns the ConfigMap with the member list and the cluster state, which a
// member reads when it has no data. It is NAME-members if spec.Membership is set, and
// otherwise NAME-founders. The latter is immutable, so that the API server rejects a
// change of Replicas that bypasses [NextStep] and could bootstrap a second cluster.
func ConfigMap(spec Spec) (*corev1.ConfigMap, error) {
	return buildResult(&spec, (*builder).buildConfigMap)
}

// PeerService returns the headless Service that gives each member a DNS name.
func PeerService(spec Spec) (*corev1.Service, error) {
	return buildResult(&spec, (*builder).buildPeerService)
}

// ClientService returns the Service that routes clients to the ready members.
func ClientService(spec Spec) (*corev1.Service, error) {
	return buildResult(&spec, (*builder).buildClientService)
}

// DefragCronJob returns the defragmentation CronJob, or nil if spec.Defrag.Disabled is
// set.
func DefragCronJob(spec Spec) (*batchv1.CronJob, error) {
	return buildResult(&spec, (*builder).buildDefragCronJob)
}

// ServiceAccount returns the pods' ServiceAccount, or nil if spec names an existing one.
func ServiceAccount(spec Spec) (*corev1.ServiceAccount, error) {
	return buildResult(&spec, (*builder).ServiceAccount)
}

// Budget returns the PodDisruptionBudget.
func Budget(spec Spec) (*policyv1.PodDisruptionBudget, error) {
	return buildResult(&spec, (*builder).Budget)
}

// NetworkPolicy returns the NetworkPolicy that restricts the peer and report ports to
// the members.
func NetworkPolicy(spec Spec) (*networkingv1.NetworkPolicy, error) {
	return buildResult(&spec, (*builder).buildNetworkPolicy)
}

// ServiceMonitor returns the ServiceMonitor, or nil if spec.Monitor is unset.
func ServiceMonitor(spec Spec) (*unstructured.Unstructured, error) {
	return buildResult(&spec, (*builder).buildServiceMonitor)
}

// Endpoints returns the client URL of each member.
func Endpoints(spec Spec) ([]string, error) { return buildResult(&spec, (*builder).getEndpoints) }

// References returns the names of the Secrets and ConfigMaps that the pods use, for a
// controller to watch and to hash.
func References(spec Spec) (workload.References, error) {
	references, err := workload.FindReferences(Objects(spec))
	// A change of the member list must not restart the pods.
	references.ConfigMaps = slices.DeleteFunc(references.ConfigMaps, func(name string) bool {
		return name == spec.Name+initialMembersSuffix || name == spec.Name+membersSuffix
	})
	return references, err
}

// BackupCronJob returns the CronJob that saves snapshots, or nil if spec.Backup is
// unset.
func BackupCronJob(spec Spec) (*batchv1.CronJob, error) {
	return buildResult(&spec, (*builder).buildBackupCronJob)
}
