package plan

import (
	"strings"
	"testing"
)

func TestIsServerDefault(t *testing.T) {
	for path, defaultValue := range map[string]any{
		"ports.protocol": "TCP", "ports.targetPort": int64(80), "secret.defaultMode": int64(0o644),
		"livenessProbe.periodSeconds": int64(10), "livenessProbe.timeoutSeconds": int64(1),
		"livenessProbe.successThreshold": int64(1), "livenessProbe.failureThreshold": int64(3),
		"httpGet.scheme": "HTTP", "httpGet.path": "/", "grpc.service": "", "hostPath.type": "", "fieldRef.apiVersion": "v1",
		"serviceAccountToken.expirationSeconds": int64(3600), "containers.imagePullPolicy": "IfNotPresent",
		"containers.terminationMessagePath": "/dev/termination-log", "containers.terminationMessagePolicy": "File",
		"spec.dnsPolicy": "ClusterFirst", "spec.schedulerName": "default-scheduler", "spec.serviceAccount": "account",
		"spec.volumeMode": "Filesystem", "spec.restartPolicy": "Always", "spec.terminationGracePeriodSeconds": int64(30),
		"spec.securityContext": map[string]any{}, "subjects.apiGroup": "rbac.authorization.k8s.io",
	} {
		t.Run(path, func(t *testing.T) {
			parentName, key, _ := strings.Cut(path, ".")
			fields := map[string]any{"image": "a:1", "port": int64(80), "serviceAccountName": "account", key: defaultValue}
			if !isServerDefault(parentName, fields, key) {
				t.Errorf("isServerDefault is false for %s=%v, expected true", path, defaultValue)
			}
			fields[key] = "other"
			if isServerDefault(parentName, fields, key) {
				t.Errorf("isServerDefault is true for %s=other, expected false", path)
			}
		})
	}
	if isServerDefault("initContainers", map[string]any{"restartPolicy": "Always"}, "restartPolicy") {
		t.Error("isServerDefault is true for initContainers.restartPolicy=Always, expected false")
	}
}

func TestGetDefaultPullPolicy(t *testing.T) {
	for image, expected := range map[string]string{
		"a": "Always", "a:latest": "Always", "registry:5000/a": "Always", "a:latest@sha256:00": "Always",
		"a:1": "IfNotPresent", "registry:5000/a:1": "IfNotPresent", "a@sha256:00": "IfNotPresent",
	} {
		t.Run(image, func(t *testing.T) {
			if actual := getDefaultPullPolicy(image); actual != expected {
				t.Errorf("getDefaultPullPolicy(%q): actual %s, expected %s", image, actual, expected)
			}
		})
	}
}
