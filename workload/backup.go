package workload

import (
	"cmp"
	"path"
	"strconv"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/env"
	"github.com/setwright/setwright/validate"
	"github.com/setwright/setwright/volumes"
)

// Backup configures scheduled backups, which are written to a directory with the workload's
// name.
// +kubebuilder:object:generate=true
type Backup struct {
	// ClaimName names an existing PersistentVolumeClaim. It is not one of the
	// workload's objects, so deleting the workload does not delete the backups.
	ClaimName string `json:"claimName"`
	// Schedule is the CronJob's schedule, in cron format. The default is daily, "17 2 * * *".
	Schedule string `json:"schedule,omitempty"`
	// Keep is the number of backups to retain. The default is 7.
	Keep int32 `json:"keep,omitempty"`
}

// Validate returns an error, under fieldPath, for a missing ClaimName and for an invalid
// Schedule or Keep.
func (b Backup) Validate(fieldPath *field.Path) field.ErrorList {
	errs := validate.CheckObjectName(fieldPath.Child("claimName"), b.ClaimName)
	errs = append(errs, validate.CheckOptionalString(fieldPath.Child("schedule").String(), b.Schedule, validate.IsCronSchedule)...)
	return append(errs, validate.CheckRange(fieldPath.Child("keep").String(), b.Keep, 1, 10000)...)
}

// BackupCronJob returns the CronJob NAME-backup. In the main container of pod, the environment
// variable BACKUP_DIR holds the backup directory, and BACKUP_KEEP holds the number of backups
// to retain.
func (b *Builder) BackupCronJob(backup Backup, pod Pod) *batchv1.CronJob {
	main := b.requireMainContainer(&pod)
	if main == nil {
		return nil
	}
	main.Env = append(main.Env,
		env.Text("BACKUP_DIR", "/backups/"+b.spec.Name), env.Text("BACKUP_KEEP", strconv.Itoa(int(cmp.Or(backup.Keep, 7)))))
	pod.Volumes = append(pod.Volumes, volumes.NewPVCVolume("backups", backup.ClaimName, false).At("/backups"))
	pod.Tags = append(pod.Tags, "Backup")
	return b.CronJob(b.spec.Name+"-backup", cmp.Or(backup.Schedule, "17 2 * * *"), pod)
}

// BackupFile names the backup from which a new cluster is restored.
// +kubebuilder:object:generate=true
type BackupFile struct {
	// ClaimName names the PersistentVolumeClaim with the backup. Every member pod mounts that
	// PVC.
	ClaimName string `json:"claimName,omitempty"`
	// Path is a backup file on that volume, or a directory, in which case the newest backup in
	// the directory is used. The default is the directory with the workload's name.
	Path string `json:"path,omitempty"`
}

// Validate returns an error, under fieldPath, for a missing ClaimName and for an invalid Path.
func (f BackupFile) Validate(fieldPath *field.Path) field.ErrorList {
	return append(validate.CheckObjectName(fieldPath.Child("claimName"), f.ClaimName), validate.CheckOptionalString(fieldPath.Child("path").String(), f.Path, validate.IsSingleLine)...)
}

// MountBackup returns a volume that mounts the PVC file.ClaimName read-only in container. It
// also adds the environment variable RESTORE_FROM, with the backup's path, to container.
func (b *Builder) MountBackup(file BackupFile, container *corev1.Container) volumes.Volume {
	container.Env = append(container.Env, env.Text("RESTORE_FROM", "/backups"+path.Join("/", cmp.Or(file.Path, b.spec.Name))))
	return volumes.NewPVCVolume("backups", file.ClaimName, true).Mount(corev1.VolumeMount{MountPath: "/backups", ReadOnly: true}, container.Name)
}
