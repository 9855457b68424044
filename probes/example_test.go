package probes_test

import (
	"fmt"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/probes"
)

func Example() {
	pod := corev1.PodSpec{Containers: []corev1.Container{{
		Name:           "server",
		Image:          "registry.example.com/store:1.0",
		Ports:          []corev1.ContainerPort{{Name: "web", ContainerPort: 8080}},
		LivenessProbe:  probes.NewHTTPProbe("web", "/livez", probes.Timing{Period: 10, Failures: 6}),
		ReadinessProbe: probes.TCP("web", probes.Timing{Period: 5}),
	}}}

	// In an operator, the overrides are a field of the custom resource.
	overrides := probes.Overrides{
		Liveness:  &probes.Override{Probe: corev1.Probe{PeriodSeconds: 60}},
		Readiness: &probes.Override{Disabled: true},
	}
	server := &pod.Containers[0]
	if errs := overrides.ApplyTo(server, field.NewPath("spec", "probes")); len(errs) > 0 {
		log.Fatal(errs.ToAggregate())
	}

	liveness := server.LivenessProbe
	fmt.Println("liveness:", liveness.HTTPGet.Path, "period", liveness.PeriodSeconds, "failures", liveness.FailureThreshold)
	fmt.Println("readiness:", server.ReadinessProbe)
	// Output:
	// liveness: /livez period 60 failures 6
	// readiness: nil
}
