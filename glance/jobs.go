package glance

import (
	"cmp"
	"slices"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

func (a *apiBuilder) runsDatabaseJobs() bool {
	return !a.spec.SkipDatabaseJobs && a.spec.APIType != Edge
}

func (a *apiBuilder) buildSyncJob() *batchv1.Job {
	if !a.runsDatabaseJobs() {
		return nil
	}
	command := []string{"python3", copiedFilesDir + "/" + syncScript}
	if a.spec.Launcher == workload.Kolla {
		command = buildScriptCommand("sync-database.sh")
	}
	return a.Job(a.spec.Name+"-db-sync", a.buildJobPod("db-sync", "DBSync", command))
}

func (a *apiBuilder) buildPurgeCronJob() *batchv1.CronJob {
	if !a.runsDatabaseJobs() {
		return nil
	}
	purge := a.spec.Purge
	// Without --max_rows, a run deletes only 100 rows from each table.
	pod := a.buildJobPod("db-purge", "DBPurge", []string{"glance-manage"},
		"db", "purge", "--age_in_days", strconv.Itoa(int(cmp.Or(purge.AgeDays, 30))), "--max_rows", "100000")
	return a.CronJob(a.spec.Name+purgeSuffix, cmp.Or(purge.Schedule, "1 0 * * *"), pod)
}

// buildJobPod returns a pod that runs command, followed by the --config-file arguments and
// args. tag is the propagation tag that selects the pod's extraMounts.
func (a *apiBuilder) buildJobPod(name, tag string, command []string, args ...string) workload.Pod {
	pod, configArgs := workload.Pod{Tags: []string{tag}}, []string{"--config-file", configFile}
	if a.spec.Launcher == workload.Kolla {
		pod.Volumes, configArgs = append(a.buildKollaConfigVolumes(name), volumes.NewEmptyDirVolume("tmp").At("/tmp")), listKollaConfigArgs()
	} else {
		initContainer, podVolumes := a.buildConfigInitContainer("job", nil, []string{initContainerName}, initContainerName, name)
		pod.InitContainers, pod.Volumes = []corev1.Container{initContainer}, podVolumes
	}
	pod.Containers = []corev1.Container{{Name: name, Command: slices.Concat(command, configArgs, args), Env: []corev1.EnvVar{buildUserEnvVar()}}}
	return pod
}
