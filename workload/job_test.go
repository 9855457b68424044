package workload_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestJobPodIsNotSelectedAsServer(t *testing.T) {
	b := newBuilderFromYAML(t, "podLabels: {app.kubernetes.io/name: thing, b: c}")
	job := testutil.Must(workload.Result(b, b.Job("j", buildMinimalPod())))
	assertEqualsYAML(t, job.Spec.Template.Labels, "{setwright.io/job: thing.a, b: c}")
	testutil.AssertEqual(t, job.Spec.Template.Spec.RestartPolicy, corev1.RestartPolicyNever)
	testutil.AssertEqual(t, *job.Spec.BackoffLimit, 20)
}

func TestJobInheritsOnlyNodeAffinity(t *testing.T) {
	const nodeAffinity = "nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: Exists}]}]}}"
	for name, c := range map[string]struct{ affinityYAML, expectedYAML string }{
		"no affinity":  {"null", "null"},
		"pod affinity": {"{podAffinity: {}}", "null"},
		"both":         {"{podAffinity: {}, " + nodeAffinity + "}", nodeAffinity},
	} {
		t.Run(name, func(t *testing.T) {
			job := newBuilderFromYAML(t, "affinity: "+c.affinityYAML).Job("j", buildMinimalPod())
			assertEqualsYAML(t, job.Spec.Template.Spec.Affinity, c.expectedYAML)
		})
	}
}

func TestCronJobLimitsConcurrencyRetriesAndDuration(t *testing.T) {
	b := newTestBuilder(workload.Spec{})
	spec := testutil.Must(workload.Result(b, b.CronJob(strings.Repeat("a", workload.MaxSetNameLength), "@daily", buildMinimalPod()))).Spec
	spec.JobTemplate.Spec.Template = corev1.PodTemplateSpec{}
	assertEqualsYAML(t, spec, "{schedule: '@daily', concurrencyPolicy: Forbid, jobTemplate: {spec: {backoffLimit: 2, activeDeadlineSeconds: 21600}}}")
}

func TestCronJobSkipsArgumentChecksAfterSpecError(t *testing.T) {
	b := newBuilderFromYAML(t, "replicas: -1")
	b.CronJob(strings.Repeat("a", 53), "invalid", buildMinimalPod())
	testutil.AssertErrors(t, b.Errors(nil), "replicas: Invalid value: -1: must not be negative")
}
