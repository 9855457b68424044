package workload_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

func TestBackupCronJobAppliesOptionsAndDefaults(t *testing.T) {
	for name, c := range map[string]struct {
		backup                         workload.Backup
		expectedSchedule, expectedKeep string
	}{
		"defaults": {workload.Backup{ClaimName: "pvc"}, "17 2 * * *", "7"},
		"options":  {workload.Backup{ClaimName: "pvc", Schedule: "@hourly", Keep: 2}, "@hourly", "2"},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBuilderFromYAML(t, "extraMounts: [{propagation: [Backup], mounts: [{name: backups, mountPath: /extra}]}]")
			cronJob := testutil.Must(workload.Result(b, b.BackupCronJob(c.backup, buildMinimalPod())))
			testutil.AssertEqual(t, cronJob.Name, "a-backup")
			testutil.AssertEqual(t, cronJob.Spec.Schedule, c.expectedSchedule)
			pod := cronJob.Spec.JobTemplate.Spec.Template.Spec
			testutil.AssertEqual(t, pod.Containers[0].Env, []corev1.EnvVar{{Name: "BACKUP_DIR", Value: "/backups/a"}, {Name: "BACKUP_KEEP", Value: c.expectedKeep}})
			assertEqualsYAML(t, pod.Containers[0].VolumeMounts, "[{name: backups, mountPath: /backups}, {name: backups, mountPath: /extra}]")
			assertEqualsYAML(t, pod.Volumes, "[{name: backups, persistentVolumeClaim: {claimName: pvc}}]")
		})
	}
}

func TestMountBackupSetsRestorePathInsideVolume(t *testing.T) {
	for path, expected := range map[string]string{"": "/backups/a", "b/1.db": "/backups/b/1.db", "../etc": "/backups/etc"} {
		t.Run(path, func(t *testing.T) {
			pod := corev1.PodSpec{Containers: []corev1.Container{{Name: "main"}, {Name: "restore"}}}
			volume := newTestBuilder(workload.Spec{}).MountBackup(workload.BackupFile{ClaimName: "pvc", Path: path}, &pod.Containers[1])
			_, errs := volumes.Attach(&pod, "main", []volumes.Volume{volume})
			testutil.AssertErrors(t, errs)
			assertEqualsYAML(t, pod, `
volumes: [{name: backups, persistentVolumeClaim: {claimName: pvc, readOnly: true}}]
containers:
- name: main
- {name: restore, env: [{name: RESTORE_FROM, value: `+expected+`}], volumeMounts: [{name: backups, mountPath: /backups, readOnly: true}]}`)
		})
	}
}

func TestBackupValidateChecksEveryField(t *testing.T) {
	path := field.NewPath("backup")
	testutil.AssertErrors(t, workload.Backup{ClaimName: "pvc", Schedule: "@daily", Keep: 10000}.Validate(path))
	testutil.AssertErrors(t, workload.Backup{Schedule: "daily", Keep: 10001}.Validate(path),
		"backup.claimName: Required value",
		`backup.schedule: Invalid value: "daily": must be five cron fields ("0 3 * * *"), a name such as "@daily", or "@every" and a duration`,
		"backup.keep: Invalid value: 10001: must be between 1 and 10000, inclusive")
}

func TestBackupFileValidateChecksEveryField(t *testing.T) {
	path := field.NewPath("restore")
	testutil.AssertErrors(t, workload.BackupFile{ClaimName: "pvc", Path: "a b"}.Validate(path))
	testutil.AssertErrors(t, workload.BackupFile{Path: "a\nb"}.Validate(path),
		"restore.claimName: Required value", `restore.path: Invalid value: "a\nb": must be UTF-8 text without line breaks or control characters`)
}
