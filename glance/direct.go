package glance

import (
	"cmp"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/probes"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

const (
	initContainerName = "glance-config"

	// These paths are also hard-coded in the embedded files.
	filesDir       = "/var/lib/config-data/default"
	secretsDir     = "/var/lib/secrets"
	tlsDir         = "/etc/glance-tls"
	runDir         = "/var/lib/pod-config-data"
	trustedCAFile  = runDir + "/ca.pem"
	copiedFilesDir = runDir + "/files"
	configFile     = runDir + "/glance-api.conf"

	defaultCABundleKey = "tls-ca-bundle.pem"
)

// buildUserEnvVar returns the environment variable USER. On Python 3.13, importing PyMySQL
// fails if USER is unset and the UID has no entry in the image's /etc/passwd.
func buildUserEnvVar() corev1.EnvVar { return corev1.EnvVar{Name: "USER", Value: "glance"} }

// buildDirectPod returns the pod for launcher direct, which runs Glance as a WSGI
// application inside httpd.
func (a *apiBuilder) buildDirectPod() workload.Pod {
	generated := a.generateConfig()
	server := corev1.Container{
		Name:    httpdContainerName,
		Command: []string{"python3", copiedFilesDir + "/supervisor.py"},
		Ports:   []corev1.ContainerPort{workload.Port(portName, port)},
		Env: append(a.buildReplicaEnv(), buildUserEnvVar(), a.buildDatabaseURLEnvVar(),
			corev1.EnvVar{Name: "OS_GLANCE_CONFIG_DIR", Value: runDir},
			corev1.EnvVar{Name: "OS_DEFAULT__LOG_FILE", Value: a.getLogFilePath()},
			corev1.EnvVar{Name: "REQUESTS_CA_BUNDLE", Value: trustedCAFile},
			corev1.EnvVar{Name: "AWS_CA_BUNDLE", Value: trustedCAFile},
			corev1.EnvVar{Name: "SSL_CERT_FILE", Value: trustedCAFile}),
	}
	setHeartbeatProbes(&server)
	secretReaders := []string{initContainerName, httpdContainerName}
	initContainer, podVolumes := a.buildConfigInitContainer("api", generated.secretSources, secretReaders, initContainerName, httpdContainerName, cacheName)
	var tlsEndpoints []string
	if a.usesTLS() {
		for _, e := range a.listEndpoints() {
			tlsEndpoints = append(tlsEndpoints, string(e))
			podVolumes = append(podVolumes, a.buildCertVolume(e).At(tlsDir+"/"+string(e), secretReaders...))
		}
	}
	initContainer.Env = append(initContainer.Env,
		corev1.EnvVar{Name: "WORKERS", Value: strconv.Itoa(int(cmp.Or(a.spec.Workers, 3)))},
		corev1.EnvVar{Name: "TLS_ENDPOINTS", Value: strings.Join(tlsEndpoints, " ")},
		corev1.EnvVar{Name: "INTERNAL_NAMES", Value: strings.Join(a.Hosts(a.getServiceName(internal)), " ") + " *." + a.getReplicaDomain()})
	if a.spec.TLS.CABundle != nil {
		podVolumes = append(podVolumes, volumes.NewCABundleVolume("combined-ca-bundle", a.getCABundle()).At(tlsDir+"/bundle", secretReaders...))
	}
	hashInputs := []string{staticFilesDigest, generated.text.String(), generated.secretOptions.String(), a.buildCustomConfig()}
	if a.spec.Privileged {
		podVolumes, hashInputs = append(podVolumes, a.buildHostToolsVolume()), append(hashInputs, staticFiles[hostToolsScript])
	}
	logSidecar := corev1.Container{Name: logContainerName, Command: buildScriptCommand("follow-log.sh", a.getLogFilePath())}
	return workload.Pod{
		InitContainers: []corev1.Container{initContainer},
		Containers:     append([]corev1.Container{logSidecar, server}, a.buildCacheSidecars("--config-file", configFile)...),
		MainContainer:  server.Name,
		Volumes:        append(podVolumes, volumes.NewEmptyDirVolume("logs").At(logDir, logContainerName, httpdContainerName)),
		Config:         hashInputs,
		GracePeriod:    120,
	}
}

// setHeartbeatProbes sets probes that read the result of the workers' own health checks. An
// HTTP probe would queue behind transfers when every thread is busy.
func setHeartbeatProbes(container *corev1.Container) {
	command := buildScriptCommand("check-heartbeat.sh", runDir+"/heartbeat")
	container.StartupProbe = probes.NewExecProbe(command, probes.Timing{Period: 3, Timeout: 10, Failures: 200})
	container.LivenessProbe = probes.NewExecProbe(command, probes.Timing{Period: 30, Timeout: 30, Failures: 5})
	container.ReadinessProbe = probes.NewExecProbe(command, probes.Timing{Period: 10, Timeout: 30})
}

func (a *apiBuilder) buildDatabaseURLEnvVar() corev1.EnvVar {
	return corev1.EnvVar{Name: "DATABASE_URL", Value: cmp.Or(a.spec.Database, &Database{}).buildURL()}
}

// buildConfigInitContainer returns the init container that assembles the configuration for
// role, and the volumes that this container and those in containerNames mount. Only the
// containers in secretReaders mount the passwords.
func (a *apiBuilder) buildConfigInitContainer(
	role string, passwords []corev1.SecretProjection, secretReaders []string, containerNames ...string,
) (corev1.Container, []volumes.Volume) {
	database := cmp.Or(a.spec.Database, &Database{})
	podVolumes := []volumes.Volume{
		volumes.ConfigMap("config-data", a.spec.Name+configSuffix).At(filesDir, initContainerName),
		volumes.NewProjectedSecretsVolume("secrets", append(passwords, database.Password.BuildProjection("database", "password"))...).At(secretsDir, secretReaders...),
		volumes.NewMemoryEmptyDirVolume("pod-config-data").At(runDir, containerNames...),
		volumes.NewEmptyDirVolume("tmp").At("/tmp", containerNames...),
	}
	if !database.Plaintext {
		podVolumes = append(podVolumes, volumes.NewCABundleVolume("database-ca", ptr.Deref(database.CA, a.getCABundle())).At(tlsDir+"/database", containerNames...))
	}
	return corev1.Container{
		Name:    initContainerName,
		Command: []string{"python3", filesDir + "/configure.py", role},
		Env:     []corev1.EnvVar{buildUserEnvVar(), a.buildDatabaseURLEnvVar()},
	}, append(podVolumes, a.buildConfigSecretVolumes(containerNames...)...)
}

func (a *apiBuilder) getCABundle() volumes.SecretKey {
	bundle := ptr.Deref(a.spec.TLS.CABundle, volumes.SecretKey{})
	bundle.Key = cmp.Or(bundle.Key, defaultCABundleKey)
	return bundle
}

// buildCertVolume returns the certificate volume of the endpoint e. It includes the CA bundle
// if one is available, because replicas verify each other's certificates.
func (a *apiBuilder) buildCertVolume(e endpoint) volumes.Volume {
	name, userPair := string(e)+"-tls-certs", a.getUserKeyPair(e)
	if userPair != nil && userPair.CA == nil {
		return volumes.NewTLSVolume(name, *userPair)
	}
	return volumes.MutualTLS(name, userPair.GetOrDefault(a.getCertSecretName(e)))
}

func (a *apiBuilder) buildHostToolsVolume() volumes.Volume {
	volume := volumes.ConfigMap("host-tools", a.spec.Name+configSuffix, corev1.KeyToPath{Key: hostToolsScript, Path: hostToolsScript, Mode: ptr.To[int32](0o555)})
	for _, tool := range []string{"/usr/sbin/multipath", "/usr/sbin/multipathd", "/usr/sbin/iscsiadm", "/usr/sbin/nvme", "/lib/udev/scsi_id"} {
		volume = volume.Mount(corev1.VolumeMount{MountPath: tool, SubPath: hostToolsScript})
	}
	return volume
}
