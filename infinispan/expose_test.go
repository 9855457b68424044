package infinispan_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestExposedAddressReadsEachObjectKind(t *testing.T) {
	pending := testutil.Must(infinispan.ExternalService(parseSpec(t, "expose: {service: {type: LoadBalancer, port: 443}}")))
	provisioned := pending.DeepCopy()
	provisioned.Status.LoadBalancer.Ingress = []corev1.LoadBalancerIngress{{Hostname: "lb"}}
	nodes := []*corev1.Node{{Status: corev1.NodeStatus{
		Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: corev1.ConditionTrue}},
		Addresses:  []corev1.NodeAddress{{Type: corev1.NodeInternalIP, Address: "10.0.0.1"}, {Type: corev1.NodeExternalIP, Address: "192.0.2.1"}},
	}}}
	for name, c := range map[string]struct {
		live     workload.Object
		nodes    []*corev1.Node
		expected string
	}{
		"NodePort":                 {testutil.Must(infinispan.ExternalService(parseSpec(t, "expose: {service: {type: NodePort, nodePort: 30222}}"))), nodes, "192.0.2.1:30222"},
		"pending LoadBalancer":     {pending, nil, ""},
		"provisioned LoadBalancer": {provisioned, nil, "lb:443"},
		"Route":                    {testutil.Must(infinispan.ExternalRoute(parseSpec(t, "expose: {route: {host: route}}"))), nil, "route"},
		"Ingress":                  {testutil.Must(infinispan.ExternalIngress(parseSpec(t, "expose: {ingress: {host: ingress}}"))), nil, "ingress"},
	} {
		t.Run(name, func(t *testing.T) { assertEqual(t, infinispan.ExposedAddress(c.live, c.nodes), c.expected) })
	}
}

func TestConsoleURLDependsOnExposeAndTLS(t *testing.T) {
	for name, c := range map[string]struct{ extraYAML, address, expected string }{
		"TLS":         {"expose: {route: {}}", "a", "https://a/console"},
		"no TLS":      {"expose: {route: {}}\ntls: {disabled: true}", "a", "http://a/console"},
		"no address":  {"expose: {route: {}}", "", ""},
		"not exposed": {"", "a", ""},
	} {
		t.Run(name, func(t *testing.T) {
			assertEqual(t, infinispan.ConsoleURL(parseSpec(t, c.extraYAML), c.address), c.expected)
		})
	}
}

func TestWarningsReportRouteWhoseHostIsNotInCertificate(t *testing.T) {
	hostWarning := []string{"expose.route.host: the generated certificate lacks the host that OpenShift chooses, so clients cannot verify it; set the host"}
	openShiftWarning := []string{"expose.route: the certificate of tls.openShift lacks the Route's host, so clients cannot verify it; use another certificate source"}
	testutil.AssertMessages(t, minimalYAML, []testutil.MessageCase{
		{Spec: "expose: {route: {}}", Warnings: hostWarning},
		{Spec: "expose: {route: {}}\ncertManager: {issuerName: a}\nmemberTLS: {issuerName: b}", Warnings: hostWarning},
		{Spec: "expose: {route: {}}\ntls: {openShift: true}", Warnings: openShiftWarning},
		{Spec: "expose: {route: {host: a}}\ntls: {openShift: true}", Warnings: openShiftWarning},
		{Spec: "expose: {route: {host: a}}"},
		{Spec: "expose: {route: {}}\ntls: {server: {secretName: wildcard}}"},
	})
}
