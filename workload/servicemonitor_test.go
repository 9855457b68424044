package workload_test

import (
	"testing"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

func TestServiceMonitorBuildsEndpoint(t *testing.T) {
	for name, c := range map[string]struct {
		monitorYAML    string
		metrics        workload.Metrics
		expectedFields string
	}{
		"defaults": {"{}", workload.Metrics{Port: "web"}, "interval: 30s"},
		"basic authentication": {
			"{intervalSeconds: 5}", workload.Metrics{Port: "web", BasicAuth: "login"},
			"interval: 5s, basicAuth: {username: {name: login, key: username}, password: {name: login, key: password}}",
		},
		"HTTPS": {
			"{}", workload.Metrics{Port: "web", CA: &volumes.SecretKey{SecretName: "ca"}, ServerName: "a.demo"},
			"interval: 30s, scheme: https, tlsConfig: {serverName: a.demo, ca: {secret: {name: ca, key: ca.crt}}}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			assertEqualsYAML(t, getCustomResourceSpec(newBuilderFromYAML(t, "monitor: "+c.monitorYAML).ServiceMonitor(c.metrics)),
				"{selector: {matchLabels: {setwright.io/workload: thing.a}}, endpoints: [{port: web, path: /metrics, "+c.expectedFields+"}]}")
		})
	}
}

func TestServiceMonitorAddsMonitorLabels(t *testing.T) {
	labels := newBuilderFromYAML(t, "monitor: {labels: {b: c}}").ServiceMonitor(workload.Metrics{}).GetLabels()
	testutil.AssertEqual(t, labels["b"], "c")
	testutil.AssertEqual(t, labels["setwright.io/workload"], "thing.a")
}

func TestServiceMonitorIsNilWithoutMonitor(t *testing.T) {
	testutil.AssertEqual(t, newTestBuilder(workload.Spec{}).ServiceMonitor(workload.Metrics{}), nil)
}
