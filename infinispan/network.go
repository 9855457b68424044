package infinispan

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/workload"
)

func (b *clusterBuilder) buildPingService() *corev1.Service {
	return b.PeerService(b.spec.Name+pingSuffix, workload.Port("ping", pingPort))
}

func (b *clusterBuilder) buildAdminService() *corev1.Service {
	return b.Service(b.spec.Name+adminSuffix, workload.Service{}, workload.Port(adminPortName, adminPort))
}

func (b *clusterBuilder) buildClientService() *corev1.Service {
	s := b.spec
	service := b.Service(s.Name, s.Service, workload.Port(clientPortName, clientPort))
	if s.TLS.OpenShift {
		workload.RequestServingCert(service, s.Name+serverSecretSuffix)
	}
	if s.Expose != nil && s.Expose.Ingress != nil && !s.TLS.Disabled {
		service.Spec.Ports[0].AppProtocol = ptr.To("https")
	}
	return service
}

func (b *clusterBuilder) buildNetworkPolicy() *networkingv1.NetworkPolicy {
	networkPolicy := b.NetworkPolicy([]int32{clientPort, adminPort}, []int32{jgroupsPort, failureDetectionPort})
	if b.spec.Sites != nil {
		networkPolicy.Spec.Ingress = append(networkPolicy.Spec.Ingress, b.buildSiteIngressRule())
	}
	return networkPolicy
}

func (b *clusterBuilder) buildServiceMonitor() *unstructured.Unstructured {
	s := b.spec
	if s.Monitor == nil {
		return nil
	}
	metrics := workload.Metrics{Port: adminPortName, BasicAuth: s.Name + adminSecretSuffix}
	if !s.MemberTLS.Disabled {
		metrics.CA, metrics.ServerName = ptr.To(s.MemberTLS.Pair.GetOrDefault(s.Name+memberSecretSuffix).GetCABundle()), b.GetServiceHost(s.Name+adminSuffix)
	}
	return b.ServiceMonitor(metrics)
}
