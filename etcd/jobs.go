package etcd

import (
	"cmp"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/env"
	"github.com/setwright/setwright/workload"
)

func (b *builder) buildBackupCronJob() *batchv1.CronJob {
	if b.spec.Backup == nil {
		return nil
	}
	return b.BackupCronJob(*b.spec.Backup, b.buildJobPod("backup", backupScript))
}

func (b *builder) buildDefragCronJob() *batchv1.CronJob {
	if b.spec.Defrag.Disabled {
		return nil
	}
	pod := b.buildJobPod("defragger", defragScript)
	pod.Tags = []string{"Defrag"}
	return b.CronJob(b.spec.Name+defragSuffix, cmp.Or(b.spec.Defrag.Schedule, "@every 3h"), pod)
}

// buildJobPod returns a Job pod whose container containerName runs script. The etcd endpoint
// uses the pod's own namespace, so that a copy of the Job in another namespace never reaches
// the original cluster.
func (b *builder) buildJobPod(containerName, script string) workload.Pod {
	return b.buildScriptPod(corev1.Container{Name: containerName, Env: []corev1.EnvVar{
		env.NewFieldVariable("POD_NAMESPACE", "metadata.namespace"),
		{Name: "ENDPOINT", Value: formatURL(b.spec.Name+clientSuffix+".$(POD_NAMESPACE).svc", clientPort)},
	}}, script)
}
