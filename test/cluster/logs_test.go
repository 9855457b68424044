package cluster

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
)

// getLog returns the log of container in pod, or "" if it has not started. An empty container
// selects the pod's default container.
func (ns *testNamespace) getLog(pod, container string) string {
	container = cmp.Or(container, ns.getPod(pod).Annotations["kubectl.kubernetes.io/default-container"])
	text, _ := coreAPI.Pods(ns.namespace).GetLogs(pod, &corev1.PodLogOptions{Container: container}).DoRaw(ns.Context())
	return string(text)
}

func (ns *testNamespace) waitForLog(pod, expected string) {
	ns.Helper()
	ns.waitForContainerLog(pod, "", expected)
}

func (ns *testNamespace) waitForContainerLog(pod, container, expected string) {
	ns.Helper()
	ns.waitUntil(defaultTimeout, func() error { return checkContains(ns.getLog(pod, container), expected) })
}

// followLogUntil streams the log of pod until a line contains text. It has less latency than waitForLog,
// for faults that must be injected immediately.
func (ns *testNamespace) followLogUntil(pod, text string) {
	ns.Helper()
	ctx, cancel := context.WithTimeout(ns.Context(), defaultTimeout)
	defer cancel()
	ns.waitUntil(defaultTimeout, func() error {
		stream, err := coreAPI.Pods(ns.namespace).GetLogs(pod, &corev1.PodLogOptions{Follow: true, Container: ns.getPod(pod).Spec.Containers[0].Name}).Stream(ctx)
		if err != nil {
			return err
		}
		defer func() { _ = stream.Close() }()
		for lines := bufio.NewScanner(stream); lines.Scan(); {
			if strings.Contains(lines.Text(), text) {
				return nil
			}
		}
		return fmt.Errorf("the log of pod %s lacks the expected text %q", pod, text)
	})
}

// waitForJobLog waits until the log of a pod of the Job contains expected.
func (ns *testNamespace) waitForJobLog(job, expected string, timeout time.Duration) {
	ns.Helper()
	ns.waitUntil(timeout, func() error {
		logs, _ := ns.runKubectlWithError("", "logs", "job/"+job)
		return checkContains(logs, expected)
	})
}
