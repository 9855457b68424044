package infinispan

import (
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/env"
	"github.com/setwright/setwright/probes"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

const (
	serverContainerName = "infinispan"
	initContainerName   = "prepare"

	serverRootDir = "/opt/infinispan/server"
	configDir     = "/etc/config"

	protocolGuard = "protocol"
	versionGuard  = "version"

	// podNamespace is expanded by the kubelet, so that a copy of the objects in
	// another namespace does not discover the original's pods.
	podNamespace = "$(POD_NAMESPACE)"
)

func (b *clusterBuilder) buildStatefulSet() *appsv1.StatefulSet {
	s := b.spec
	dataVolume := "data-volume"
	if s.LegacyVolumeName {
		dataVolume = s.Name
	}
	pod := workload.Pod{
		InitContainers: []corev1.Container{{Name: initContainerName, Command: []string{"/bin/bash", configDir + "/prepare.sh"}}},
		Containers:     []corev1.Container{b.buildServerContainer()},
		Volumes: []volumes.Volume{
			s.Storage.Volume(dataVolume, s.getDefaultStorageBytes()).At(serverRootDir + "/data"),
			volumes.ConfigMap("config-volume", s.Name+configSuffix).At(configDir, initContainerName, downloadContainerName, serverContainerName),
			volumes.NewMemoryEmptyDirVolume("conf").At(serverRootDir+"/conf", initContainerName, serverContainerName),
			volumes.NewEmptyDirVolume("log").At(serverRootDir + "/log"),
			volumes.NewEmptyDirVolume("tmp").At("/tmp", downloadContainerName, serverContainerName),
			volumes.NewSecretVolume("admin-identities-volume", s.Name+adminSecretSuffix, volumes.MapKeysToPaths(passwordKey)...).At("/etc/security/admin", initContainerName),
		},
		Tags:        []string{"Infinispan"},
		Config:      b.listConfigHashInputs(),
		GracePeriod: 120,
	}
	if users := s.getSortedUsers(); len(users) > 0 {
		passwords := make([]corev1.SecretProjection, len(users))
		for i, user := range users {
			passwords[i] = s.getPasswordReference(user).BuildProjection(user.Name, passwordKey)
		}
		pod.Volumes = append(pod.Volumes, volumes.NewProjectedSecretsVolume("identities-volume", passwords...).At("/etc/security/user", initContainerName))
	}
	b.addTLSVolumes(&pod)
	b.addDependencies(&pod)
	return b.StatefulSet(workload.Set{ServiceName: s.Name + pingSuffix, Pod: pod, ShrinkByOne: true, Guards: b.buildGuards()})
}

func (b *clusterBuilder) buildGuards() []workload.Guard {
	trustGuard := b.TrustGuard(b.spec.MemberTLS.Pair)
	if issuer := b.spec.MemberTLS.IssuerName; issuer != "" {
		trustGuard.Value = "issued by " + issuer
	}
	if s := b.spec; s.MemberTLS.Pair == nil && s.CertManager == nil {
		trustGuard.Detail = "CA Secret " + s.getMemberCASecretName()
	}
	return []workload.Guard{
		{Name: versionGuard, Value: b.Version().FormatSeries(), Rule: workload.NoDowngrade, Remedy: "copy the entries to a new cluster"},
		{Name: protocolGuard, Value: b.getProtocolID(), Rule: workload.WhileStopped, Remedy: "make a full stop, as infinispan.NextStep does"},
		trustGuard,
	}
}

// getProtocolID returns a string that is equal for servers that can join one cluster.
// Before version 16, upstream does not support mixed patch versions.
func (b *clusterBuilder) getProtocolID() string {
	protocol := b.Version().FormatSeries()
	if b.Version().Major < 16 {
		protocol += "." + strconv.Itoa(b.Version().Patch)
	}
	if !b.spec.MemberTLS.Disabled {
		protocol += " tls"
	}
	return protocol
}

func (b *clusterBuilder) buildServerContainer() corev1.Container {
	s := b.spec
	buildProbe, livenessPath, readinessPath := probes.NewHTTPSProbe, "/health/live", "/health/ready"
	if s.MemberTLS.Disabled {
		buildProbe = probes.NewHTTPProbe
	}
	if b.Version().Major < 16 {
		livenessPath, readinessPath = "/rest/v2/container/health/status", "/rest/v2/container/health/status"
	}
	server := corev1.Container{
		Name: serverContainerName,
		Args: []string{
			"-Djgroups.dns.query=" + s.getServiceHost(s.Name+pingSuffix, podNamespace),
			"-Djgroups.bind.address=$(POD_IP)",
			"--logging-config=" + configDir + "/log4j2.xml",
			"--server-config=" + configDir + "/infinispan.xml",
		},
		Env: []corev1.EnvVar{
			env.NewFieldVariable("POD_NAME", "metadata.name"),
			env.NewFieldVariable("POD_NAMESPACE", "metadata.namespace"),
			env.NewFieldVariable("POD_IP", "status.podIP"),
			env.NewFieldVariable("NODE_NAME", "spec.nodeName"),
			// Without MANAGED_ENV, the image generates an admin user and logs its password.
			// Without RUN_IN_CONTAINER, it ignores the memory limit.
			{Name: "MANAGED_ENV", Value: "TRUE"},
			{Name: "RUN_IN_CONTAINER", Value: "true"},
			{Name: "JAVA_OPTIONS", Value: s.buildJavaOptions()},
		},
		Ports: []corev1.ContainerPort{
			workload.Port(adminPortName, adminPort), workload.Port("ping", pingPort), workload.Port(clientPortName, clientPort),
			workload.Port("jgroups", jgroupsPort), workload.Port("jgroups-fd", failureDetectionPort),
		},
		// There is no CPU limit, because throttling delays JVM startup and failure detection.
		Resources:      corev1.ResourceRequirements{Requests: workload.BuildResourceList(50, defaultMemoryMiB), Limits: workload.BuildResourceList(0, defaultMemoryMiB)},
		StartupProbe:   buildProbe(adminPortName, livenessPath, probes.Timing{Period: 3, Timeout: 3, Failures: 1200}),
		LivenessProbe:  buildProbe(adminPortName, livenessPath, probes.Timing{Period: 10, Timeout: 10, Failures: 6}),
		ReadinessProbe: buildProbe(adminPortName, readinessPath, probes.Timing{Period: 5, Timeout: 5}),
	}
	if overlay := s.getOverlayFileName(); overlay != "" {
		server.Args = append(server.Args, "--server-config="+configDir+"/"+overlay)
	}
	if s.Sites != nil {
		server.Ports = append(server.Ports, workload.Port("xsite", sitePort))
		server.Args = append(server.Args, b.getSitePeerArgs()...)
	}
	return server
}

// addTLSVolumes mounts the keystore, truststore and member certificate. It lists each
// Secret's required keys, so that a missing key blocks the pod's start instead of
// disabling TLS.
func (b *clusterBuilder) addTLSVolumes(pod *workload.Pod) {
	const keystoreDir, trustDir = "/etc/encrypt/keystore", "/etc/encrypt/truststore"
	s, t, server := b.spec, b.spec.TLS, &pod.Containers[0]
	addVolume := func(volume volumes.Volume, path string) {
		pod.Volumes = append(pod.Volumes, volume.At(path, initContainerName, serverContainerName))
	}
	switch {
	case t.Keystore != nil:
		addVolume(volumes.NewSecretVolume("encrypt-volume", t.Keystore.SecretName, volumes.MapKeysToPaths("keystore.p12")...), keystoreDir)
		server.Env = append(server.Env, env.NewSecretVariable("KEYSTORE_PASSWORD", t.Keystore.SecretName, passwordKey))
	case !t.Disabled:
		addVolume(volumes.NewTLSVolume("encrypt-volume", t.Server.GetOrDefault(s.Name+serverSecretSuffix)), keystoreDir)
	}
	switch {
	case t.Trust != nil && t.Trust.PKCS12:
		addVolume(volumes.NewSecretVolume("encrypt-trust-volume", t.Trust.SecretName, volumes.MapKeysToPaths("truststore.p12")...), trustDir)
		server.Env = append(server.Env, env.NewSecretVariable("TRUSTSTORE_PASSWORD", t.Trust.SecretName, "truststore-password"))
	case t.Trust != nil:
		addVolume(volumes.NewSecretVolume("encrypt-trust-volume", t.Trust.SecretName), trustDir)
	case t.ClientCertificates != "":
		addVolume(volumes.NewSecretVolume("encrypt-trust-volume", s.Name+clientSecretSuffix, volumes.MapKeysToPaths(volumes.CAFile, volumes.CertFile)...), trustDir)
	}
	if !s.MemberTLS.Disabled {
		addVolume(volumes.MutualTLS("member-volume", s.MemberTLS.Pair.GetOrDefault(s.Name+memberSecretSuffix)), "/etc/encrypt/member")
	}
}
