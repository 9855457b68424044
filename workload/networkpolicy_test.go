package workload_test

import (
	"testing"
)

func TestNetworkPolicyBuildsOneRulePerPortList(t *testing.T) {
	const (
		servers       = "{podSelector: {matchLabels: {b: c}}}"
		jobs          = "{podSelector: {matchLabels: {setwright.io/job: thing.a}}}"
		allowedClient = "{ipBlock: {cidr: 10.0.0.0/8}}"
		clientPorts   = "ports: [{protocol: TCP, port: 80}, {protocol: TCP, port: 81}]"
	)
	for name, c := range map[string]struct {
		allowedClients           string
		clientPorts, memberPorts []int32
		expectedRules            string
	}{
		"no ports":        {allowedClient, nil, nil, ""},
		"any client":      {"", []int32{80, 81}, nil, "{" + clientPorts + "}"},
		"allowed clients": {allowedClient, []int32{80, 81}, nil, "{" + clientPorts + ", from: [" + servers + ", " + jobs + ", " + allowedClient + "]}"},
		"member ports":    {allowedClient, nil, []int32{90}, "{ports: [{protocol: TCP, port: 90}], from: [" + servers + "]}"},
	} {
		t.Run(name, func(t *testing.T) {
			b := newBuilderFromYAML(t, "{selector: {b: c}, allowedClients: ["+c.allowedClients+"]}")
			assertEqualsYAML(t, b.NetworkPolicy(c.clientPorts, c.memberPorts).Spec,
				"{podSelector: {matchLabels: {b: c}}, policyTypes: [Ingress], ingress: ["+c.expectedRules+"]}")
		})
	}
}
