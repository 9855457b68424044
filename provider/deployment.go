package provider

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/env"
	"github.com/setwright/setwright/probes"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

func (b *builder) buildDeployment() *appsv1.Deployment {
	s := b.spec
	// The server manages WATCH_NAMESPACE before release 4.18, and POD_NAMESPACE from 4.18.
	variables := []corev1.EnvVar{
		b.buildWatchNamespaceEnv("WATCH_NAMESPACE"),
		b.buildWatchNamespaceEnv("OPERATOR_NAMESPACE"),
		b.buildWatchNamespaceEnv("POD_NAMESPACE"),
	}
	return b.Deployment(workload.Pod{
		Containers: []corev1.Container{{
			Name:      "ocs-provider-api-server",
			Command:   []string{"/usr/local/bin/provider-api"},
			Env:       variables,
			Ports:     []corev1.ContainerPort{workload.Port(portName, grpcPort)},
			Resources: corev1.ResourceRequirements{Requests: workload.BuildResourceList(10, 128), Limits: workload.BuildResourceList(0, 512)},
			// The server has no health service, and gRPC probes cannot use TLS.
			StartupProbe:   probes.TCP(portName, probes.Timing{Period: 2, Failures: 150}),
			LivenessProbe:  probes.TCP(portName, probes.Timing{Timeout: 5}),
			ReadinessProbe: probes.TCP(portName, probes.Timing{Period: 5, Timeout: 5}),
		}},
		Volumes:  []volumes.Volume{volumes.NewTLSVolume("cert-secret", s.TLS.Server.GetOrDefault(s.Name+certSuffix)).At("/mnt/cert")},
		Tags:     []string{"Provider"},
		APIToken: true,
	})
}

// buildWatchNamespaceEnv returns the variable name, set to spec.WatchNamespace. Its default
// comes from the downward API, so that a copy of the objects in another namespace does not
// manage the original's resources.
func (b *builder) buildWatchNamespaceEnv(name string) corev1.EnvVar {
	if watched := b.spec.WatchNamespace; watched != "" && watched != b.spec.Namespace {
		return corev1.EnvVar{Name: name, Value: watched}
	}
	return env.NewFieldVariable(name, "metadata.namespace")
}
