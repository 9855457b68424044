package glance

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/kolla"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

// buildKollaPod returns the pod for launcher kolla. It has the layout of the upstream
// glance-operator's pod and mounts that operator's Secrets.
func (a *apiBuilder) buildKollaPod() workload.Pod {
	scheme := "HTTP"
	if a.usesTLS() {
		scheme = "HTTPS"
	}
	buildContainer := func(name, shell, command string) corev1.Container {
		return corev1.Container{
			Name: name, Command: []string{kolla.InitPath}, Args: []string{"--single-child", "--", shell, "-c", command},
			Env: []corev1.EnvVar{{Name: "GLANCE_DOMAIN", Value: a.getReplicaDomain()}, kolla.BuildConfigStrategyEnvVar(), {Name: "URISCHEME", Value: scheme}},
		}
	}
	logSidecar := buildContainer(logContainerName, "/bin/sh", "/usr/bin/tail -n+1 -F "+a.getLogFilePath()+" 2>/dev/null")
	httpd, server := buildContainer(httpdContainerName, "/bin/bash", kolla.StartPath), buildContainer(apiContainerName, "/bin/bash", kolla.StartPath)
	httpd.SecurityContext, server.SecurityContext = kolla.BuildSecurityContext(), kolla.BuildSecurityContext()
	httpd.Ports = []corev1.ContainerPort{workload.Port(portName, port)}
	a.setProbes(&httpd)
	a.setProbes(&server)
	for _, probe := range []*corev1.Probe{server.StartupProbe, server.LivenessProbe, server.ReadinessProbe} {
		probe.HTTPGet.Port = intstr.FromInt32(port) // Only the httpd container declares the named port.
	}
	return workload.Pod{
		Containers:    append([]corev1.Container{logSidecar, httpd, server}, a.buildCacheSidecars(listKollaConfigArgs()...)...),
		MainContainer: server.Name,
		Volumes:       a.buildKollaVolumes(),
	}
}

func (a *apiBuilder) buildKollaVolumes() []volumes.Volume {
	const commandFile = kolla.ConfigDir + "/config.json"
	scripts := volumes.NewSecretVolume("scripts", cmp.Or(a.spec.Kolla.ScriptsSecretName, a.spec.Name+"-scripts"))
	scripts.Source.Secret.DefaultMode = ptr.To[int32](0o550)
	podVolumes := a.buildKollaConfigVolumes(apiContainerName, cacheName)
	podVolumes[0] = podVolumes[0].Mount(buildFileMount("glance-api-config.json", commandFile))
	podVolumes = append(podVolumes,
		// httpd mounts only the Secret keys that it reads, because the other keys contain
		// Glance's passwords.
		volumes.NewSecretVolume("httpd-config-data", a.getKollaSecretName(),
			volumes.MapKeysToPaths("httpd.conf", "10-glance-httpd.conf", "ssl.conf", "glance-httpd-config.json")...).
			At(filesDir, httpdContainerName).Mount(buildFileMount("glance-httpd-config.json", commandFile), httpdContainerName),
		scripts.At("/usr/local/bin/container-scripts"))
	for _, e := range a.listEndpoints() {
		if pair := a.getUserKeyPair(e); pair != nil {
			podVolumes = append(podVolumes, volumes.NewTLSVolume(string(e)+"-tls-certs", *pair).
				Mount(buildFileMount(volumes.CertFile, "/etc/pki/tls/certs/"+string(e)+".crt"), httpdContainerName).
				Mount(buildFileMount(volumes.KeyFile, "/etc/pki/tls/private/"+string(e)+".key"), httpdContainerName))
		}
	}
	return append(podVolumes, a.buildConfigSecretVolumes()...)
}

// buildKollaConfigVolumes returns the volumes that Glance processes in containerNames
// require. The configuration volume is at index 0.
func (a *apiBuilder) buildKollaConfigVolumes(containerNames ...string) []volumes.Volume {
	podVolumes := []volumes.Volume{
		volumes.NewSecretVolume("config-data", a.getKollaSecretName()).At(filesDir, containerNames...).Mount(buildFileMount("my.cnf", "/etc/my.cnf"), containerNames...),
		volumes.NewEmptyDirVolume("logs").At(logDir, append([]string{logContainerName}, containerNames...)...),
	}
	if bundle := a.getCABundle(); bundle.SecretName != "" {
		podVolumes = append(podVolumes, volumes.NewSecretVolume("combined-ca-bundle", bundle.SecretName, corev1.KeyToPath{Key: bundle.Key, Path: defaultCABundleKey}).
			Mount(buildFileMount(defaultCABundleKey, "/etc/pki/ca-trust/extracted/pem/"+defaultCABundleKey), append([]string{httpdContainerName}, containerNames...)...))
	}
	return podVolumes
}

func (a *apiBuilder) getKollaSecretName() string {
	return cmp.Or(a.spec.Kolla.ConfigSecretName, a.spec.Name+"-config-data")
}

func listKollaConfigArgs() []string {
	return []string{
		"--config-file", filesDir + "/00-config.conf", "--config-file", filesDir + "/02-config.conf", "--config-file", filesDir + "/03-config.conf",
	}
}

// buildFileMount returns a subPath mount of key at mountPath. The kubelet does not update such
// a mount, so the pods load a renewed certificate only if Spec.Checksums changes.
func buildFileMount(key, mountPath string) corev1.VolumeMount {
	return corev1.VolumeMount{MountPath: mountPath, SubPath: key}
}
