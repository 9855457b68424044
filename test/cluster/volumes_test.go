package cluster

import (
	"fmt"
	"time"
)

// runScriptOnPVC creates the PVC pvcName, and runs script as userID in a Job that mounts it at /claim. It
// returns the Job's log.
func (ns *testNamespace) runScriptOnPVC(pvcName, imageName string, userID int, script string) string {
	ns.Helper()
	name := fmt.Sprint("task-", time.Now().UnixMilli())
	ns.requireOutput(ns.runKubectlWithError(fmt.Sprintf(`
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: %[1]s}
spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 10Gi}}}
---
apiVersion: batch/v1
kind: Job
metadata: {name: %[2]s}
spec:
  template:
    spec:
      restartPolicy: Never
      securityContext: {runAsNonRoot: true, runAsUser: %[4]d, fsGroup: %[4]d, seccompProfile: {type: RuntimeDefault}}
      volumes: [{name: claim, persistentVolumeClaim: {claimName: %[1]s}}]
      containers:
      - name: task
        image: %[3]s
        command: [sh, -ec, %[5]q]
        volumeMounts: [{name: claim, mountPath: /claim}]
        securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}`,
		pvcName, name, getImage(imageName), userID, script), "apply", "-f", "-"))
	logs, succeeded := ns.waitForJob(name)
	if !succeeded {
		ns.Fatalf("Job %s on PersistentVolumeClaim %s failed, expected it to succeed:\n%s", name, pvcName, logs)
	}
	ns.runKubectl("delete", "job", name)
	return logs
}

func (ns *testNamespace) deletePVC(pvcName string) {
	ns.runKubectl("delete", "pvc", pvcName, "--wait=false")
}
