package workload_test

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestGetServiceAddressSelectsHostAndPortByServiceType(t *testing.T) {
	const ports = "ports: [{port: 80, nodePort: 30080}, {port: 81, nodePort: 30081}]"
	const loadBalancer = "spec: {type: LoadBalancer, clusterIP: 10.0.0.1, " + ports + "}\n"
	nodes := []*corev1.Node{buildNode("a", corev1.ConditionTrue, corev1.NodeInternalIP)}
	for name, c := range map[string]struct{ serviceYAML, expected string }{
		"nil Service":            {"null", ""},
		"no ports":               {"spec: {clusterIP: 10.0.0.1}", ""},
		"cluster IP":             {"spec: {clusterIP: 10.0.0.1, " + ports + "}", "10.0.0.1:80"},
		"IPv6 cluster IP":        {"spec: {clusterIP: 'fd00::1', " + ports + "}", "[fd00::1]:80"},
		"unallocated cluster IP": {"spec: {" + ports + "}", ""},
		"headless":               {"spec: {clusterIP: None, " + ports + "}", ""},
		"node port":              {"spec: {type: NodePort, clusterIP: 10.0.0.1, " + ports + "}", "a.InternalIP:30080"},
		"unallocated node port":  {"spec: {type: NodePort, ports: [{port: 80}]}", ""},
		"pending load balancer":  {loadBalancer, ""},
		"load balancer IP":       {loadBalancer + "status: {loadBalancer: {ingress: [{ip: 192.0.2.1, hostname: lb}, {ip: 192.0.2.2}]}}", "192.0.2.1:80"},
		"load balancer hostname": {loadBalancer + "status: {loadBalancer: {ingress: [{hostname: lb}]}}", "lb:80"},
	} {
		t.Run(name, func(t *testing.T) {
			testutil.AssertEqual(t, workload.GetServiceAddress(testutil.ParseYAML[*corev1.Service](t, c.serviceYAML), nodes, ""), c.expected)
		})
	}
}

func TestGetServiceAddressSelectsFirstReadyNode(t *testing.T) {
	const internalIP, externalIP, hostName = corev1.NodeInternalIP, corev1.NodeExternalIP, corev1.NodeHostName
	buildReadyNode := func(name string, types ...corev1.NodeAddressType) *corev1.Node {
		return buildNode(name, corev1.ConditionTrue, types...)
	}
	worker := buildReadyNode("c", internalIP)
	worker.Labels = map[string]string{"node-role.kubernetes.io/worker": ""}
	service := testutil.ParseYAML[*corev1.Service](t, "spec: {type: NodePort, ports: [{nodePort: 30080}]}")
	for name, c := range map[string]struct {
		nodes    []*corev1.Node
		expected string
	}{
		"no nodes":                        {nil, ""},
		"sorted by name":                  {[]*corev1.Node{buildReadyNode("b", internalIP), buildReadyNode("a", internalIP)}, "a.InternalIP:30080"},
		"workers only":                    {[]*corev1.Node{buildReadyNode("a", internalIP), worker}, "c.InternalIP:30080"},
		"skips an unready node":           {[]*corev1.Node{buildNode("a", corev1.ConditionFalse, internalIP), buildReadyNode("b", internalIP)}, "b.InternalIP:30080"},
		"skips a node without an address": {[]*corev1.Node{buildReadyNode("a"), buildReadyNode("b", externalIP)}, "b.ExternalIP:30080"},
		"preferred type":                  {[]*corev1.Node{buildReadyNode("a", internalIP, hostName)}, "a.Hostname:30080"},
		"internal before external":        {[]*corev1.Node{buildReadyNode("a", externalIP, internalIP)}, "a.InternalIP:30080"},
	} {
		t.Run(name, func(t *testing.T) {
			original := slices.Clone(c.nodes)
			testutil.AssertEqual(t, workload.GetServiceAddress(service, c.nodes, hostName), c.expected)
			testutil.AssertEqual(t, c.nodes, original)
		})
	}
}

// buildNode returns a node with the address NAME.TYPE for each of addressTypes.
func buildNode(name string, readyStatus corev1.ConditionStatus, addressTypes ...corev1.NodeAddressType) *corev1.Node {
	node := &corev1.Node{ObjectMeta: metav1.ObjectMeta{Name: name}}
	node.Status.Conditions = []corev1.NodeCondition{{Type: corev1.NodeDiskPressure, Status: corev1.ConditionTrue}, {Type: corev1.NodeReady, Status: readyStatus}}
	for _, addressType := range addressTypes {
		node.Status.Addresses = append(node.Status.Addresses, corev1.NodeAddress{Type: addressType, Address: name + "." + string(addressType)})
	}
	return node
}
