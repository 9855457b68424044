package probes_test

import (
	"fmt"
	"reflect"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/probes"
	"github.com/setwright/setwright/validate"
)

func buildContainer() *corev1.Container {
	return &corev1.Container{
		Ports:          []corev1.ContainerPort{{Name: "web", ContainerPort: 80}},
		LivenessProbe:  probes.NewHTTPProbe("web", "/live", probes.Timing{Period: 5}),
		ReadinessProbe: probes.TCP("web", probes.Timing{}),
	}
}

func TestApplyToReplacesOnlyFieldsThatAreSet(t *testing.T) {
	for name, modify := range map[string]func(*corev1.Probe){
		"no field":      func(*corev1.Probe) {},
		"initial delay": func(p *corev1.Probe) { p.InitialDelaySeconds = 9 },
		"period":        func(p *corev1.Probe) { p.PeriodSeconds = 9 },
		"timeout":       func(p *corev1.Probe) { p.TimeoutSeconds = 9 },
		"failures":      func(p *corev1.Probe) { p.FailureThreshold = 9 },
		"grace period":  func(p *corev1.Probe) { p.TerminationGracePeriodSeconds = ptr.To[int64](1) },
		"exec handler": func(p *corev1.Probe) {
			p.ProbeHandler = probes.NewExecProbe([]string{"true"}, probes.Timing{}).ProbeHandler
		},
		"TCP handler":  func(p *corev1.Probe) { p.ProbeHandler = probes.TCP("web", probes.Timing{}).ProbeHandler },
		"gRPC handler": func(p *corev1.Probe) { p.ProbeHandler = probes.NewGRPCProbe(80, "", probes.Timing{}).ProbeHandler },
	} {
		t.Run(name, func(t *testing.T) {
			container, override := buildContainer(), &probes.Override{}
			container.LivenessProbe.InitialDelaySeconds, container.LivenessProbe.TerminationGracePeriodSeconds = 2, ptr.To[int64](30)
			expected := container.DeepCopy()
			modify(&override.Probe)
			modify(expected.LivenessProbe)
			errs := probes.Overrides{Liveness: override}.ApplyTo(container, nil)
			if len(errs) > 0 || !reflect.DeepEqual(container, expected) {
				t.Errorf("container after ApplyTo: actual %v with errors %v, expected %v", container, errs, expected)
			}
		})
	}
}

func TestApplyToRemovesDisabledProbe(t *testing.T) {
	container := buildContainer()
	errs := probes.Overrides{Liveness: &probes.Override{Disabled: true}}.ApplyTo(container, nil)
	if container.LivenessProbe != nil || len(errs) > 0 {
		t.Errorf("livenessProbe after ApplyTo: actual %v with errors %v, expected no probe", container.LivenessProbe, errs)
	}
}

func TestApplyToValidatesOverriddenProbes(t *testing.T) {
	const gracePeriodDetail = "must be positive, and may be set only for startup and liveness probes"
	twoSuccesses := &probes.Override{Probe: corev1.Probe{ProbeHandler: probes.TCP("web", probes.Timing{}).ProbeHandler, SuccessThreshold: 2}}
	for name, c := range map[string]struct {
		overrides probes.Overrides
		expected  string
	}{
		"unknown port name": {
			probes.Overrides{Liveness: &probes.Override{Probe: *probes.NewHTTPSProbe("admin", "/", probes.Timing{})}},
			`probes.liveness.httpGet.port: Unsupported value: "admin": supported values: "web"`,
		},
		"no handler": {
			probes.Overrides{Startup: &probes.Override{Probe: corev1.Probe{PeriodSeconds: 1}}},
			validate.CheckUnion(field.NewPath("probes", "startup"), &corev1.ProbeHandler{})[0].Error(),
		},
		"startup success threshold": {
			probes.Overrides{Startup: twoSuccesses}, "probes.startup.successThreshold: Invalid value: 2: must be 1 for startup and liveness probes",
		},
		"liveness success threshold": {
			probes.Overrides{Liveness: twoSuccesses}, "probes.liveness.successThreshold: Invalid value: 2: must be 1 for startup and liveness probes",
		},
		"readiness success threshold": {probes.Overrides{Readiness: twoSuccesses}, ""},
		"zero grace period": {
			probes.Overrides{Liveness: &probes.Override{Probe: corev1.Probe{TerminationGracePeriodSeconds: ptr.To[int64](0)}}},
			"probes.liveness.terminationGracePeriodSeconds: Invalid value: 0: " + gracePeriodDetail,
		},
		"readiness grace period": {
			probes.Overrides{Readiness: &probes.Override{Probe: corev1.Probe{TerminationGracePeriodSeconds: ptr.To[int64](5)}}},
			"probes.readiness.terminationGracePeriodSeconds: Invalid value: 5: " + gracePeriodDetail,
		},
	} {
		t.Run(name, func(t *testing.T) {
			if actual := fmt.Sprint(c.overrides.ApplyTo(buildContainer(), field.NewPath("probes"))); actual != "["+c.expected+"]" {
				t.Errorf("errors of ApplyTo: actual %s, expected [%s]", actual, c.expected)
			}
		})
	}
}
