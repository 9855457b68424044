package mariadb

import (
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/env"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

func (b *builder) buildBackupCronJob() *batchv1.CronJob {
	s := b.spec
	if s.Backup == nil {
		return nil
	}
	return b.BackupCronJob(*s.Backup, workload.Pod{
		Containers: []corev1.Container{{
			Name:    "backup",
			Command: []string{"/bin/bash", scriptsDir + "/dump.sh"},
			Env: []corev1.EnvVar{
				env.NewFieldVariable("POD_NAMESPACE", "metadata.namespace"), {Name: "DATABASE_HOST", Value: s.Name + ".$(POD_NAMESPACE).svc"},
			},
		}},
		Volumes: []volumes.Volume{
			volumes.ConfigMap("operator-scripts", s.Name+scriptsSuffix).At(scriptsDir),
			volumes.NewSecretVolume("secrets", b.getBackupAccount().password.SecretName).At(secretsDir),
			volumes.NewCABundleVolume("tls", s.TLS.Server.GetOrDefault(s.Name+tlsSuffix).GetCABundle()).At(tlsDir),
		},
	})
}
