package env_test

import (
	"fmt"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/env"
)

func Example() {
	pod := corev1.PodSpec{Containers: []corev1.Container{{
		Name:  "server",
		Image: "registry.example.com/store:1.0",
		Env: []corev1.EnvVar{
			{Name: "URL", Value: "http://localhost"},
			env.NewFieldVariable("POD_NAME", "metadata.name"),
			env.NewSecretVariable("PASSWORD", "store-credentials", "password"),
			env.Text("BANNER", "$(URL) is not expanded here"),
		},
	}}}

	// In an operator, the overrides are a field of the custom resource.
	// URL now references POD_NAME, so Merge moves POD_NAME before it.
	overrides := []corev1.EnvVar{{Name: "URL", Value: "http://$(POD_NAME)"}, {Name: "LOG_LEVEL", Value: "debug"}}
	server := &pod.Containers[0]
	merged, errs := env.Merge(server.Env, overrides, field.NewPath("spec", "env"))
	if len(errs) > 0 {
		log.Fatal(errs.ToAggregate())
	}
	server.Env = merged

	for _, variable := range server.Env {
		fmt.Printf("%s=%q\n", variable.Name, variable.Value)
	}
	// Output:
	// POD_NAME=""
	// URL="http://$(POD_NAME)"
	// PASSWORD=""
	// BANNER="$$(URL) is not expanded here"
	// LOG_LEVEL="debug"
}
