package probes_test

import (
	"reflect"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/probes"
)

func TestConstructorsSetHandlerAndDefaultTiming(t *testing.T) {
	port := intstr.FromString("web")
	for name, c := range map[string]struct {
		actual  *corev1.Probe
		handler corev1.ProbeHandler
	}{
		"HTTP":  {probes.NewHTTPProbe("web", "/a", probes.Timing{}), corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Port: port, Path: "/a", Scheme: "HTTP"}}},
		"HTTPS": {probes.NewHTTPSProbe("web", "/a", probes.Timing{}), corev1.ProbeHandler{HTTPGet: &corev1.HTTPGetAction{Port: port, Path: "/a", Scheme: "HTTPS"}}},
		"TCP":   {probes.TCP("web", probes.Timing{}), corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: port}}},
		"Exec":  {probes.NewExecProbe([]string{"true"}, probes.Timing{}), corev1.ProbeHandler{Exec: &corev1.ExecAction{Command: []string{"true"}}}},
		"GRPC":  {probes.NewGRPCProbe(80, "store", probes.Timing{}), corev1.ProbeHandler{GRPC: &corev1.GRPCAction{Port: 80, Service: ptr.To("store")}}},
	} {
		t.Run(name, func(t *testing.T) {
			expected := &corev1.Probe{ProbeHandler: c.handler, PeriodSeconds: 10, TimeoutSeconds: 1, FailureThreshold: 3, SuccessThreshold: 1}
			if !reflect.DeepEqual(c.actual, expected) {
				t.Errorf("probe: actual %v, expected %v", c.actual, expected)
			}
		})
	}
}

func TestTimingReplacesDefaults(t *testing.T) {
	actual := probes.TCP("web", probes.Timing{Period: 4, Timeout: 5, Failures: 6})
	if actual.PeriodSeconds != 4 || actual.TimeoutSeconds != 5 || actual.FailureThreshold != 6 {
		t.Errorf("probe: actual %v, expected period 4, timeout 5 and failure threshold 6", actual)
	}
}
