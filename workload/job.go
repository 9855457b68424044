package workload

import (
	batchv1 "k8s.io/api/batch/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/validate"
)

// Job returns a Job with backoffLimit 20, which runs pod. Use it for a task that must succeed
// before the servers can run.
func (b *Builder) Job(name string, pod Pod) *batchv1.Job {
	b.validateObjectNameLength("Job", name, validation.LabelValueMaxLength)
	job := &batchv1.Job{TypeMeta: metav1.TypeMeta{APIVersion: "batch/v1", Kind: "Job"}, ObjectMeta: b.Meta(name)}
	job.Spec.BackoffLimit = ptr.To[int32](20)
	b.populateJobTemplate(&job.Spec.Template, &pod)
	return job
}

// CronJob returns a CronJob whose Jobs never overlap. Each Job runs pod on schedule, with at
// most three attempts and a deadline of six hours, so that an unresponsive Job does not block
// later Jobs.
func (b *Builder) CronJob(name, schedule string, pod Pod) *batchv1.CronJob {
	b.validateObjectNameLength("CronJob", name, MaxSetNameLength)
	if len(b.errs) == 0 { // An error already recorded for the spec's schedule field must not be duplicated.
		b.Refuse(validate.CheckRequiredString(field.NewPath("CronJob", "schedule"), schedule, validate.IsCronSchedule)...)
	}
	cron := &batchv1.CronJob{TypeMeta: metav1.TypeMeta{APIVersion: "batch/v1", Kind: "CronJob"}, ObjectMeta: b.Meta(name)}
	cron.Spec.Schedule, cron.Spec.ConcurrencyPolicy = schedule, batchv1.ForbidConcurrent
	job := &cron.Spec.JobTemplate.Spec
	job.BackoffLimit, job.ActiveDeadlineSeconds = ptr.To[int32](2), ptr.To[int64](6*60*60)
	b.populateJobTemplate(&job.Template, &pod)
	return cron
}
