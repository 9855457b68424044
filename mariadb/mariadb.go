package mariadb

import (
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"

	"github.com/setwright/setwright/workload"
)

const (
	clientPort   = 3306
	groupPort    = 4567
	istPort      = 4568
	sstPort      = 4444
	electionPort = 4570

	statefulSetSuffix = "-galera"
	configSuffix      = "-config-data"
	scriptsSuffix     = "-scripts"
	tlsSuffix         = "-tls"
)

// Objects returns every object except the credential Secrets, in creation order.
func Objects(spec Spec) ([]workload.Object, error) {
	b := newBuilder(&spec)
	return b.Objects(b.buildObjects()...)
}

// StatefulSet returns the StatefulSet that runs the Galera members.
func StatefulSet(spec Spec) (*appsv1.StatefulSet, error) {
	return buildResult(&spec, (*builder).buildStatefulSet)
}

// ConfigMap returns the ConfigMap with the server's configuration, the member count and
// the account list, or nil if spec.Launcher is kolla.
func ConfigMap(spec Spec) (*corev1.ConfigMap, error) {
	return buildResult(&spec, (*builder).buildConfigMap)
}

// Scripts returns the ConfigMap with the scripts of the members and the backup Job, or
// nil if spec.Launcher is kolla.
func Scripts(spec Spec) (*corev1.ConfigMap, error) {
	return buildResult(&spec, (*builder).buildScriptsConfigMap)
}

// PeerService returns the headless Service that gives each member a DNS name.
func PeerService(spec Spec) (*corev1.Service, error) {
	return buildResult(&spec, (*builder).buildPeerService)
}

// ClientService returns the Service that routes clients to the ready members, or only to
// spec.Writer if that is set.
func ClientService(spec Spec) (*corev1.Service, error) {
	return buildResult(&spec, (*builder).buildClientService)
}

// BackupCronJob returns the CronJob that saves SQL dumps, or nil if spec.Backup is
// unset.
func BackupCronJob(spec Spec) (*batchv1.CronJob, error) {
	return buildResult(&spec, (*builder).buildBackupCronJob)
}

// ServiceAccount returns the pods' ServiceAccount, or nil if spec names an existing one.
func ServiceAccount(spec Spec) (*corev1.ServiceAccount, error) {
	return buildResult(&spec, (*builder).ServiceAccount)
}

// Budget returns the PodDisruptionBudget.
func Budget(spec Spec) (*policyv1.PodDisruptionBudget, error) {
	return buildResult(&spec, (*builder).Budget)
}

// NetworkPolicy returns the NetworkPolicy that restricts every port except the SQL port
// to the members.
func NetworkPolicy(spec Spec) (*networkingv1.NetworkPolicy, error) {
	return buildResult(&spec, (*builder).buildNetworkPolicy)
}

// References returns the names of the Secrets and ConfigMaps that the pods use, for a
// controller to watch and to hash. Members reload passwords and certificates at run
// time, so checksums are needed only with the kolla launcher and for objects that you
// add to the pod.
func References(spec Spec) (workload.References, error) {
	return workload.FindReferences(Objects(spec))
}
