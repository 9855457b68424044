package etcd

import (
	"cmp"
	"embed"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/embedded"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

const (
	defaultToolsImage  = "docker.io/library/busybox:1.37.0-musl"
	toolsContainerName = "tools"
)

// The scripts are part of each container's command and not of a ConfigMap, so a
// pod always runs the scripts of the release that built its template.
var (
	//go:embed scripts
	scriptDirectory embed.FS

	scriptFiles = embedded.InlineScripts(embedded.ReadFiles(scriptDirectory, "scripts", workload.GetBackupJobScripts()))

	memberScript = joinScripts("client.sh", "logging.sh", "volume-state.sh", "backup-find.sh", "common.sh", "report.sh",
		"decision.sh", "bootstrap.sh", "restore.sh", "join.sh", "certificates.sh", "member.sh")
	backupScript = joinScripts("client.sh", "backup-find.sh", "backup-write.sh", "snapshot.sh")
	defragScript = joinScripts("client.sh", "defragment.sh")
)

func joinScripts(fileNames ...string) string {
	var script strings.Builder
	for _, fileName := range fileNames {
		script.WriteString(scriptFiles[fileName])
	}
	return script.String()
}

// buildScriptPod returns a pod whose only container runs script. The etcd image
// has no shell, so an init container copies BusyBox out of the tools image.
func (b *builder) buildScriptPod(container corev1.Container, script string) workload.Pod {
	container.Command = []string{"/tools/sh", "-c", script, container.Name}
	container.Env = append(buildEtcdctlEnv(), container.Env...)
	return workload.Pod{
		InitContainers: []corev1.Container{{
			Name: toolsContainerName, Image: cmp.Or(b.spec.ToolsImage, defaultToolsImage),
			Command: []string{"/bin/sh", "-c", "cp -f /bin/busybox /tools/ && /tools/busybox --install -s /tools"},
		}},
		Containers: []corev1.Container{container},
		Volumes: []volumes.Volume{
			volumes.NewEmptyDirVolume("tools").At("/tools", toolsContainerName, container.Name),
			volumes.MutualTLS("client-tls", b.spec.TLS.Client.GetOrDefault(b.spec.Name+clientSecretSuffix)).At("/etc/etcd/pki/client"),
		},
	}
}

// buildEtcdctlEnv returns the environment variables that let etcdctl run without flags. It
// omits the endpoint, which is the local member by default, because etcdctl rejects a flag
// whose variable is also set.
func buildEtcdctlEnv() []corev1.EnvVar {
	return []corev1.EnvVar{
		{Name: "ETCDCTL_CACERT", Value: clientTLSDir + volumes.CAFile},
		{Name: "ETCDCTL_CERT", Value: clientTLSDir + volumes.CertFile},
		{Name: "ETCDCTL_KEY", Value: clientTLSDir + volumes.KeyFile},
	}
}
