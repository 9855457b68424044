package podvalidation_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/podvalidation"
)

func TestValidateProbeRequiresIntOrStringPort(t *testing.T) {
	for portType, expected := range map[intstr.Type]string{
		intstr.Int: "[]", intstr.String: "[]", 7: "[probe.tcpSocket.port: Invalid value: 7: must be of the type intstr.Int or intstr.String]",
	} {
		t.Run(fmt.Sprint(portType), func(t *testing.T) {
			port := intstr.IntOrString{Type: portType, IntVal: 1, StrVal: "a"}
			probe := &corev1.Probe{ProbeHandler: corev1.ProbeHandler{TCPSocket: &corev1.TCPSocketAction{Port: port}}}
			if actual := fmt.Sprint(podvalidation.ValidateProbe(field.NewPath("probe"), probe, []corev1.ContainerPort{{Name: "a"}})); actual != expected {
				t.Errorf("ValidateProbe: actual %s, expected %s", actual, expected)
			}
		})
	}
}
