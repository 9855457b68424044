package etcd

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/setwright/setwright/workload"
)

func buildContainerPorts() []corev1.ContainerPort {
	return []corev1.ContainerPort{
		workload.Port("client", clientPort), workload.Port("peer", peerPort), workload.Port("metrics", metricsPort), workload.Port("report", reportPort),
	}
}

func (b *builder) buildPeerService() *corev1.Service {
	return b.PeerService(b.spec.Name, buildContainerPorts()...)
}

func (b *builder) buildClientService() *corev1.Service {
	return b.Service(b.spec.Name+clientSuffix, b.spec.Service, workload.Port("client", clientPort))
}

func (b *builder) buildNetworkPolicy() *networkingv1.NetworkPolicy {
	return b.NetworkPolicy([]int32{clientPort, metricsPort}, []int32{peerPort, reportPort})
}

func (b *builder) buildServiceMonitor() *unstructured.Unstructured {
	return b.ServiceMonitor(workload.Metrics{Port: "metrics"})
}
