package etcd

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/env"
	"github.com/setwright/setwright/probes"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

const (
	dataMountPath = "/var/run/etcd"
	dataDir       = dataMountPath + "/pod_$(POD_NAME)/"
	serverTLSDir  = "/etc/etcd/pki/tls/"
	peerTLSDir    = "/etc/etcd/pki/peer/"
	clientTLSDir  = "/etc/etcd/pki/client/"

	defaultStorageSize = 5 << 30
)

func (b *builder) buildStatefulSet() *appsv1.StatefulSet {
	s := b.spec
	pod := b.buildScriptPod(b.buildServerContainer(), memberScript)
	pod.Tags = []string{"Etcd"}
	pod.Volumes = append(pod.Volumes,
		s.Storage.Volume("data", defaultStorageSize).At(dataMountPath),
		volumes.MutualTLS("server-tls", s.TLS.Server.GetOrDefault(s.Name+serverSecretSuffix)).At("/etc/etcd/pki/tls"),
		volumes.MutualTLS("peer-tls", s.TLS.Peer.GetOrDefault(s.Name+peerSecretSuffix)).At("/etc/etcd/pki/peer"))
	if s.Restore != nil {
		b.addRestore(&pod, *s.Restore)
	}
	b.validateEnvAgainstFlags(pod.Containers[0].Args)
	return b.StatefulSet(workload.Set{ServiceName: s.Name, Pod: pod, Quorum: true, Guards: b.buildGuards()})
}

func (b *builder) buildServerContainer() corev1.Container {
	// The serializable read that /livez performs blocks during a defragmentation.
	liveness := probes.NewHTTPProbe("metrics", "/livez?exclude=serializable_read", probes.Timing{Period: 10, Timeout: 10, Failures: 5})
	// A process that does not respond to the liveness probe cannot handle SIGTERM either, so
	// the probe's grace period is short.
	liveness.TerminationGracePeriodSeconds = ptr.To[int64](5)
	return corev1.Container{
		Name:    "etcd",
		Args:    b.buildServerFlags(),
		EnvFrom: b.buildMemberListEnvFrom(),
		Env: []corev1.EnvVar{
			env.NewFieldVariable("POD_NAME", "metadata.name"),
			env.NewFieldVariable("POD_NAMESPACE", "metadata.namespace"),
			{Name: "PEER_DOMAIN", Value: b.GetServiceHost(b.spec.Name)},
		},
		Ports: buildContainerPorts(),
		Resources: corev1.ResourceRequirements{
			Requests: workload.BuildResourceList(50, 256), Limits: workload.BuildResourceList(2000, 2048),
		},
		// The startup probe allows one hour, for a member to wait for its peers, restore a
		// snapshot and open a large database.
		StartupProbe:  probes.NewHTTPProbe("metrics", "/livez?exclude=serializable_read", probes.Timing{Period: 1, Timeout: 2, Failures: 3600}),
		LivenessProbe: liveness,
		// Only the readiness probe requires a quorum, so a loss of quorum restarts no container.
		ReadinessProbe: probes.NewHTTPProbe("metrics", "/readyz", probes.Timing{Period: 2, Timeout: 5, Failures: 5}),
	}
}
