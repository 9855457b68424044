package probes

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// Timing holds a probe's period, timeout and failure threshold. A zero field takes the
// Kubernetes default.
type Timing struct {
	// Period and Timeout are the probe's periodSeconds and timeoutSeconds.
	Period, Timeout int32
	// Failures is the probe's failureThreshold.
	Failures int32
}

// NewHTTPProbe returns a probe that sends a GET request for path to the named container port.
func NewHTTPProbe(port, path string, timing Timing) *corev1.Probe {
	return timing.buildProbe(corev1.ProbeHandler{
		HTTPGet: &corev1.HTTPGetAction{Port: intstr.FromString(port), Path: path, Scheme: corev1.URISchemeHTTP},
	})
}

// NewHTTPSProbe returns a probe like that of [NewHTTPProbe], which sends its request over TLS. The kubelet
// neither verifies the server's certificate nor presents a client certificate.
func NewHTTPSProbe(port, path string, timing Timing) *corev1.Probe {
	probe := NewHTTPProbe(port, path, timing)
	probe.HTTPGet.Scheme = corev1.URISchemeHTTPS
	return probe
}

// TCP returns a probe that opens a connection to the named container port.
func TCP(port string, timing Timing) *corev1.Probe {
	return timing.buildProbe(corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: intstr.FromString(port)}})
}

// NewExecProbe returns a probe that runs command in the container, without a shell.
func NewExecProbe(command []string, timing Timing) *corev1.Probe {
	return timing.buildProbe(corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: slices.Clone(command)}})
}

// NewGRPCProbe returns a probe that calls the gRPC health service, without TLS. Kubernetes accepts
// only a port number for gRPC probes.
func NewGRPCProbe(port int32, service string, timing Timing) *corev1.Probe {
	return timing.buildProbe(corev1.ProbeHandler{GRPC: &corev1.GRPCAction{Port: port, Service: &service}})
}

// buildProbe returns a probe with handler. It sets the Kubernetes defaults explicitly, so that
// the API server's defaulting does not change the probe.
func (t Timing) buildProbe(handler corev1.ProbeHandler) *corev1.Probe {
	return &corev1.Probe{
		ProbeHandler:     handler,
		PeriodSeconds:    cmp.Or(t.Period, 10),
		TimeoutSeconds:   cmp.Or(t.Timeout, 1),
		FailureThreshold: cmp.Or(t.Failures, 3),
		SuccessThreshold: 1,
	}
}
