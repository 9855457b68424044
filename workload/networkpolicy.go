package workload

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/metadatakeys"
)

// NetworkPolicy returns a NetworkPolicy that allows memberPorts only from the server pods, and
// clientPorts from the server pods, the workload's Jobs and spec.allowedClients.
func (b *Builder) NetworkPolicy(clientPorts, memberPorts []int32) *networkingv1.NetworkPolicy {
	clients := networkingv1.NetworkPolicyIngressRule{Ports: buildNetworkPolicyPorts(clientPorts)}
	if allowed := b.spec.AllowedClients; len(allowed) > 0 {
		clients.From = []networkingv1.NetworkPolicyPeer{
			{PodSelector: b.buildLabelSelector()},
			{PodSelector: &metav1.LabelSelector{MatchLabels: map[string]string{metadatakeys.Job: b.id}}},
		}
		for i := range allowed {
			clients.From = append(clients.From, *allowed[i].DeepCopy())
		}
	}
	networkPolicy := &networkingv1.NetworkPolicy{
		TypeMeta:   metav1.TypeMeta{APIVersion: "networking.k8s.io/v1", Kind: "NetworkPolicy"},
		ObjectMeta: b.Meta(b.controllerName),
		Spec: networkingv1.NetworkPolicySpec{
			PodSelector: metav1.LabelSelector{MatchLabels: b.Selector()},
			PolicyTypes: []networkingv1.PolicyType{networkingv1.PolicyTypeIngress},
		},
	}
	// A NetworkPolicy rule without ports would allow every port.
	if len(clientPorts) > 0 {
		networkPolicy.Spec.Ingress = append(networkPolicy.Spec.Ingress, clients)
	}
	if len(memberPorts) > 0 {
		networkPolicy.Spec.Ingress = append(networkPolicy.Spec.Ingress, networkingv1.NetworkPolicyIngressRule{
			Ports: buildNetworkPolicyPorts(memberPorts), From: []networkingv1.NetworkPolicyPeer{{PodSelector: b.buildLabelSelector()}},
		})
	}
	return networkPolicy
}

func buildNetworkPolicyPorts(numbers []int32) []networkingv1.NetworkPolicyPort {
	ports := make([]networkingv1.NetworkPolicyPort, len(numbers))
	for i, number := range numbers {
		ports[i] = networkingv1.NetworkPolicyPort{Protocol: ptr.To(corev1.ProtocolTCP), Port: ptr.To(intstr.FromInt32(number))}
	}
	return ports
}
