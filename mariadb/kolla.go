package mariadb

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/env"
	"github.com/setwright/setwright/internal/kolla"
	"github.com/setwright/setwright/probes"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

// buildKollaPod returns the pod of the OpenStack mariadb-operator, which mounts that operator's ConfigMaps.
func (b *builder) buildKollaPod() workload.Pod {
	rootPassword, name := b.getRootAccount().password, b.spec.Name
	// The startup probe allows one day, for the caller's bootstrap election, crash recovery
	// and a state snapshot transfer.
	server := buildServerContainer(scriptsDir+"/mysql_probe.sh", probes.Timing{Period: 10, Timeout: 10, Failures: 8640})
	server.Command = []string{kolla.InitPath, "--", kolla.StartPath}
	server.Env = []corev1.EnvVar{kolla.BuildConfigStrategyEnvVar()}
	server.SecurityContext = kolla.BuildSecurityContext()
	bothContainers := []string{initContainerName, serverContainerName}
	return workload.Pod{
		InitContainers: []corev1.Container{{
			Name:    initContainerName,
			Command: []string{"bash", scriptsDir + "/mysql_bootstrap.sh"},
			// The image's hook reads the password only from an environment variable.
			Env: []corev1.EnvVar{
				{Name: "KOLLA_BOOTSTRAP", Value: "True"}, kolla.BuildConfigStrategyEnvVar(), env.NewSecretVariable("DB_ROOT_PASSWORD", rootPassword.SecretName, rootPassword.Key),
			},
			SecurityContext: kolla.BuildSecurityContext(),
		}},
		Containers: []corev1.Container{server},
		Volumes: []volumes.Volume{
			b.buildDataVolume().At(dataDir, bothContainers...),
			volumes.ConfigMap("config-data", name+configSuffix, volumes.MapKeysToPaths("galera.cnf.in", "galera_custom.cnf.in")...).At(configDir, bothContainers...),
			volumes.ConfigMap("kolla-config", name+configSuffix, volumes.MapKeysToPaths("config.json")...).At(kolla.ConfigDir, bothContainers...),
			volumes.ConfigMap("operator-scripts", name+scriptsSuffix,
				volumes.MapKeysToPaths("mysql_bootstrap.sh", "mysql_probe.sh", "detect_last_commit.sh", "detect_gcomm_and_start.sh")...).At(scriptsDir, bothContainers...),
			volumes.NewEmptyDirVolume("pod-config-data").At(runDir, bothContainers...),
			volumes.NewSecretVolume("secrets", rootPassword.SecretName, corev1.KeyToPath{Key: rootPassword.Key, Path: "dbpassword"}).At(secretsDir),
		},
	}
}
