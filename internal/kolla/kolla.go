package kolla

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

const (
	// InitPath is the path of the images' init process.
	InitPath = "/usr/bin/dumb-init"
	// StartPath is the path of kolla_start, which installs the files that config.json lists and runs its
	// command.
	StartPath = "/usr/local/bin/kolla_start"
	// ConfigDir is the directory from which kolla_start reads config.json.
	ConfigDir = "/var/lib/kolla/config_files"

	// UnusedFieldDetail is the error detail for a field that applies only to generated configuration.
	UnusedFieldDetail = "has no effect with launcher kolla, which uses the caller's configuration"
	// PodSecurityWarning is the spec warning for the launcher kolla.
	PodSecurityWarning = "launcher: kolla needs sudo and a writable root, so it does not meet Pod Security restricted"
)

// BuildConfigStrategyEnvVar returns KOLLA_CONFIG_STRATEGY, which kolla_start requires.
func BuildConfigStrategyEnvVar() corev1.EnvVar {
	return corev1.EnvVar{Name: "KOLLA_CONFIG_STRATEGY", Value: "COPY_ALWAYS"}
}

// BuildSecurityContext returns the security context for kolla_start, which uses sudo to write to the root
// filesystem.
func BuildSecurityContext() *corev1.SecurityContext {
	return &corev1.SecurityContext{
		AllowPrivilegeEscalation: ptr.To(true),
		Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"MKNOD"}},
	}
}
