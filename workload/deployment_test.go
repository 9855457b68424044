package workload_test

import (
	"testing"
)

func TestDeploymentDisablesSurgeOnlyWithHardHostSpread(t *testing.T) {
	for specYAML, expectedYAML := range map[string]string{
		"spread: {zones: hard}": "{}",
		"spread: {hosts: hard}": "{type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}",
	} {
		t.Run(specYAML, func(t *testing.T) {
			assertEqualsYAML(t, newBuilderFromYAML(t, specYAML).Deployment(buildMinimalPod()).Spec.Strategy, expectedYAML)
		})
	}
}
