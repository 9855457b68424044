package oneof

// isUnionMember reports whether key is a member of a union in the field (or inside the items
// of the list) named parent.
func isUnionMember(parent, key string) bool {
	switch parent {
	case "env":
		return key == "value" || key == "valueFrom"
	case "volumes":
		return key != "name"
	case "valueFrom", "preStop", "postStart", "sources":
		return true
	case "livenessProbe", "readinessProbe", "startupProbe":
		return key == "exec" || key == "httpGet" || key == "tcpSocket" || key == "grpc"
	case "volumeMounts":
		return key == "subPath" || key == "subPathExpr"
	case "spec":
		return key == "minAvailable" || key == "maxUnavailable"
	}
	return false
}

// IsReplacedMember reports whether key must be removed because desired sets another
// member of its union.
func IsReplacedMember(parent, key string, desired map[string]any) bool {
	if desired[key] != nil || !isUnionMember(parent, key) {
		return false
	}
	for other, value := range desired {
		if value != nil && other != "" && other[0] != '$' && isUnionMember(parent, other) {
			return true
		}
	}
	return false
}
