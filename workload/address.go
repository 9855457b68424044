package workload

import (
	"cmp"
	"net"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

// GetServiceAddress returns HOST:PORT for the first port of a live Service, or "" while it has
// none. The host is the cluster IP, the load balancer's first IP or name, or, for a NodePort
// Service, the address of the first ready node in name order, among the nodes labelled as
// workers if there are any. preferredType is the type of node address that is tried first.
func GetServiceAddress(service *corev1.Service, nodes []*corev1.Node, preferredType corev1.NodeAddressType) string {
	if service == nil || len(service.Spec.Ports) == 0 {
		return ""
	}
	host, port := service.Spec.ClusterIP, service.Spec.Ports[0].Port
	switch service.Spec.Type {
	case corev1.ServiceTypeNodePort:
		host, port = selectNodeAddress(nodes, preferredType), service.Spec.Ports[0].NodePort
	case corev1.ServiceTypeLoadBalancer:
		host = ""
		if ingress := service.Status.LoadBalancer.Ingress; len(ingress) > 0 {
			host = cmp.Or(ingress[0].IP, ingress[0].Hostname)
		}
	}
	if host == "" || host == corev1.ClusterIPNone || port == 0 {
		return ""
	}
	return net.JoinHostPort(host, strconv.Itoa(int(port)))
}

func selectNodeAddress(nodes []*corev1.Node, preferredType corev1.NodeAddressType) string {
	workers := slices.DeleteFunc(slices.Clone(nodes), func(node *corev1.Node) bool {
		_, isWorker := node.Labels["node-role.kubernetes.io/worker"]
		return !isWorker
	})
	if len(workers) == 0 {
		workers = slices.Clone(nodes)
	}
	slices.SortFunc(workers, func(a, b *corev1.Node) int { return strings.Compare(a.Name, b.Name) })
	for _, node := range workers {
		ready := slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
			return c.Type == corev1.NodeReady && c.Status == corev1.ConditionTrue
		})
		host := cmp.Or(getNodeAddress(node, preferredType), getNodeAddress(node, corev1.NodeInternalIP), getNodeAddress(node, corev1.NodeExternalIP))
		if ready && host != "" {
			return host
		}
	}
	return ""
}

func getNodeAddress(node *corev1.Node, addressType corev1.NodeAddressType) string {
	for _, address := range node.Status.Addresses {
		if address.Type == addressType {
			return address.Address
		}
	}
	return ""
}
