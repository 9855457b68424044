package provider

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/workload"
)

func (b *builder) buildService() *corev1.Service {
	service := b.Service(b.spec.Name, b.spec.Service, workload.Port(portName, grpcPort))
	if b.spec.TLS.OpenShift {
		workload.RequestServingCert(service, b.spec.Name+certSuffix)
	}
	return service
}

func (b *builder) buildNetworkPolicy() *networkingv1.NetworkPolicy {
	networkPolicy := b.NetworkPolicy([]int32{grpcPort}, nil)
	if len(b.spec.AllowedClients) == 0 && !b.spec.Service.IsExposed() {
		networkPolicy.Spec.Ingress[0].From = []networkingv1.NetworkPolicyPeer{{PodSelector: &metav1.LabelSelector{}}}
	}
	return networkPolicy
}
