package cluster

import (
	"fmt"
	"time"

	batchv1 "k8s.io/api/batch/v1"
)

// runCronJob creates one Job from cronJob, waits for it, and returns its log and whether it
// succeeded.
func (ns *testNamespace) runCronJob(cronJob string) (string, bool) {
	ns.Helper()
	name := fmt.Sprint("run-", time.Now().UnixMilli())
	ns.runKubectl("create", "job", name, "--from=cronjob/"+cronJob)
	return ns.waitForJob(name)
}

// completeCronJob runs cronJob once and returns its log. It fails the test if the Job fails.
func (ns *testNamespace) completeCronJob(cronJob string) string {
	ns.Helper()
	logs, succeeded := ns.runCronJob(cronJob)
	if !succeeded {
		ns.Fatalf("the Job of CronJob %s failed, expected it to succeed:\n%s", cronJob, logs)
	}
	return logs
}

func (ns *testNamespace) waitForJob(name string) (string, bool) {
	ns.Helper()
	var job batchv1.Job
	ns.waitUntil(defaultTimeout, func() error {
		if err := api.Get(ns.Context(), ns.getObjectKey(name), &job); err != nil || job.Status.Succeeded+job.Status.Failed > 0 {
			return err
		}
		return fmt.Errorf("job %s has 0 succeeded and 0 failed pods, expected at least one succeeded or failed pod", name)
	})
	logs, _ := ns.runKubectlWithError("", "logs", "job/"+name, "--all-containers", "--ignore-errors")
	return logs, job.Status.Succeeded > 0
}
