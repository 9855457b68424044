package mariadb

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/setwright/setwright/workload"
)

func (b *builder) buildPeerService() *corev1.Service {
	return b.PeerService(b.GetControllerName(), workload.Port("mysql", clientPort))
}

func (b *builder) buildClientService() *corev1.Service {
	service := b.Service(b.spec.Name, b.spec.Service, workload.Port("database", clientPort))
	if b.spec.Writer != "" {
		service.Spec.Selector[appsv1.StatefulSetPodNameLabel] = b.spec.Writer
	}
	return service
}

func (b *builder) buildNetworkPolicy() *networkingv1.NetworkPolicy {
	return b.NetworkPolicy([]int32{clientPort}, []int32{sstPort, groupPort, istPort, electionPort})
}
