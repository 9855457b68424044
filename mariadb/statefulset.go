package mariadb

import (
	"cmp"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/env"
	"github.com/setwright/setwright/probes"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

const (
	initContainerName   = "mysql-bootstrap"
	serverContainerName = "galera"

	// These paths are also hard-coded in scripts/common.sh.
	dataDir    = "/var/lib/mysql"
	configDir  = "/var/lib/config-data"
	runDir     = "/var/lib/pod-config-data"
	secretsDir = "/var/lib/secrets"
	scriptsDir = "/var/lib/operator-scripts"
	tlsDir     = "/var/lib/tls"
)

func (b *builder) buildStatefulSet() *appsv1.StatefulSet {
	series := b.Version().FormatSeries()
	options := workload.Set{ServiceName: b.GetControllerName(), Quorum: true, Guards: []workload.Guard{{
		Name: "version", Value: series, Rule: workload.NoDowngrade, Remedy: "restore a dump into a new cluster",
	}}}
	if b.spec.Launcher == workload.Kolla {
		options.Pod = b.buildKollaPod()
	} else {
		options.Pod = b.buildDirectPod()
		// Members with and without TLS cannot connect to each other, and a state snapshot
		// transfer requires the same release series on both members.
		options.Guards = append(options.Guards, b.TrustGuard(b.spec.TLS.Server), workload.Guard{
			Name: "replication", Value: "tls " + series + " " + b.GetServiceHost(b.GetControllerName()), Rule: workload.WhileStopped,
			Remedy: "make a full stop: apply the old spec with replicas 0, and this one when the pods are gone",
		})
	}
	// Flushing a large buffer pool at shutdown can take minutes.
	options.Pod.GracePeriod, options.Pod.Tags = 300, []string{"MariaDB"}
	return b.StatefulSet(options)
}

// buildServerContainer returns the fields of the main container that both launchers share.
func buildServerContainer(probeScript string, startup probes.Timing) corev1.Container {
	buildProbe := func(kind string, timing probes.Timing) *corev1.Probe {
		return probes.NewExecProbe([]string{"/bin/bash", probeScript, kind}, timing)
	}
	return corev1.Container{
		Name: serverContainerName,
		Ports: []corev1.ContainerPort{
			workload.Port("mysql", clientPort), workload.Port("galera", groupPort),
			workload.Port("ist", istPort), workload.Port("sst", sstPort),
		},
		// The container has no memory limit, because an OOM kill disrupts a database more than
		// an eviction does.
		Resources:      corev1.ResourceRequirements{Requests: workload.BuildResourceList(50, defaultMemoryRequestMiB)},
		StartupProbe:   buildProbe("startup", startup),
		LivenessProbe:  buildProbe("liveness", probes.Timing{Period: 10, Timeout: 10, Failures: 6}),
		ReadinessProbe: buildProbe("readiness", probes.Timing{Period: 5, Timeout: 10, Failures: 2}),
		// The member continues to serve clients until it is removed from the Service's
		// endpoints.
		Lifecycle: &corev1.Lifecycle{PreStop: &corev1.LifecycleHandler{Exec: &corev1.ExecAction{Command: []string{"sleep", "3"}}}},
	}
}

func (b *builder) buildDataVolume() volumes.Volume {
	return b.spec.Storage.Volume("mysql-db", defaultStorageSize)
}

func (b *builder) buildDirectPod() workload.Pod {
	s := b.spec
	server := buildServerContainer(runDir+"/probe.sh", probes.Timing{Period: 1, Timeout: 10, Failures: 300})
	server.ReadinessProbe.PeriodSeconds = 3
	// The liveness probe has its own grace period, shorter than the pod's, so that an
	// unresponsive container is replaced within 90 s.
	server.LivenessProbe.FailureThreshold, server.LivenessProbe.TerminationGracePeriodSeconds = 5, ptr.To[int64](5)
	server.Command = []string{"/bin/bash", runDir + "/member.sh"}
	server.Ports = append(server.Ports, workload.Port("election", electionPort))
	server.Env = []corev1.EnvVar{
		env.NewFieldVariable("POD_NAME", "metadata.name"),
		env.NewFieldVariable("POD_IP", "status.podIP"),
		env.NewFieldVariable("POD_NAMESPACE", "metadata.namespace"),
		// A copy of the objects in another namespace must discover only the members in that
		// namespace.
		{Name: "PEER_DOMAIN", Value: b.GetControllerName() + ".$(POD_NAMESPACE).svc." + cmp.Or(s.ClusterDomain, "cluster.local")},
		{Name: "CERTIFICATE_DOMAIN", Value: b.GetServiceHost(b.GetControllerName())},
		{Name: "MARIADB_HOME", Value: runDir}, // the directory of the client's option file
	}
	initContainer := corev1.Container{
		Name:    initContainerName,
		Command: []string{"/bin/bash", scriptsDir + "/prepare.sh"},
		Env: []corev1.EnvVar{
			env.NewFieldVariable("POD_NAME", "metadata.name"),
			env.NewFieldVariable("POD_IP", "status.podIP"),
			{Name: "GALERA_PROVIDER", Value: s.ProviderPath},
		},
	}
	bothContainers := []string{initContainerName, serverContainerName}
	podVolumes := []volumes.Volume{
		b.buildDataVolume().At(dataDir),
		volumes.ConfigMap("config-data", s.Name+configSuffix).At(configDir, bothContainers...),
		volumes.ConfigMap("operator-scripts", s.Name+scriptsSuffix).At(scriptsDir, initContainerName),
		volumes.NewMemoryEmptyDirVolume("pod-config-data").At(runDir, bothContainers...),
		volumes.NewEmptyDirVolume("tmp").At("/tmp"),
		volumes.MutualTLS("tls", s.TLS.Server.GetOrDefault(s.Name+tlsSuffix)).At(tlsDir),
		b.buildPasswordVolume().At(secretsDir),
	}
	if s.Restore != nil {
		podVolumes = append(podVolumes, b.MountBackup(*s.Restore, &server))
	}
	return workload.Pod{
		InitContainers: []corev1.Container{initContainer},
		Containers:     []corev1.Container{server},
		Volumes:        podVolumes,
		Config:         []string{serverFilesDigest, b.formatCustomConfig(), b.formatProviderOptions()},
	}
}
