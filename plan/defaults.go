package plan

import (
	"reflect"
	"strings"
)

// isServerDefault reports whether fields[key] equals the default that the API
// server would set if key were removed. It only avoids a redundant write: for a
// default not listed here, a plan sends one update that has no effect.
func isServerDefault(parentName string, fields map[string]any, key string) bool {
	var defaultValue any
	switch key {
	case "protocol":
		defaultValue = "TCP"
	case "defaultMode":
		defaultValue = int64(0o644)
	case "periodSeconds":
		defaultValue = int64(10)
	case "timeoutSeconds", "successThreshold":
		defaultValue = int64(1)
	case "failureThreshold":
		defaultValue = int64(3)
	case "scheme":
		defaultValue = "HTTP"
	case "expirationSeconds":
		defaultValue = int64(3600)
	case "imagePullPolicy":
		defaultValue = getDefaultPullPolicy(getNestedString(fields, "image"))
	case "terminationMessagePath":
		defaultValue = "/dev/termination-log"
	case "terminationMessagePolicy":
		defaultValue = "File"
	case "dnsPolicy":
		defaultValue = "ClusterFirst"
	case "schedulerName":
		defaultValue = "default-scheduler"
	case "serviceAccount":
		defaultValue = fields["serviceAccountName"]
	case "targetPort":
		defaultValue = fields["port"]
	case "volumeMode":
		defaultValue = "Filesystem"
	}
	qualifiedKey := parentName + "." + key
	switch qualifiedKey {
	case "spec.restartPolicy":
		defaultValue = "Always"
	case "spec.terminationGracePeriodSeconds":
		defaultValue = int64(30)
	case "spec.securityContext":
		defaultValue = map[string]any{}
	case "fieldRef.apiVersion":
		defaultValue = "v1"
	case "httpGet.path":
		defaultValue = "/"
	case "hostPath.type", "grpc.service":
		defaultValue = ""
	case "subjects.apiGroup":
		defaultValue = "rbac.authorization.k8s.io"
	}
	return reflect.DeepEqual(fields[key], defaultValue)
}

func getDefaultPullPolicy(image string) string {
	name, _, hasDigest := strings.Cut(image[strings.LastIndexByte(image, '/')+1:], "@")
	if _, tag, _ := strings.Cut(name, ":"); tag == "latest" || (tag == "" && !hasDigest) {
		return "Always"
	}
	return "IfNotPresent"
}
