package workload

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/validation"
)

// IsExposed reports whether the Service can be reached from outside the cluster.
func (s Service) IsExposed() bool {
	return s.Type == corev1.ServiceTypeNodePort || s.Type == corev1.ServiceTypeLoadBalancer
}

// Service returns a Service that selects the ready server pods. For the client Service,
// pass the spec's Service as options; its NodePort applies to the first port.
func (b *Builder) Service(name string, options Service, ports ...corev1.ContainerPort) *corev1.Service {
	b.validateObjectNameLength("Service", name, validation.DNS1035LabelMaxLength)
	service := &corev1.Service{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Service"},
		ObjectMeta: b.Meta(name),
		Spec: corev1.ServiceSpec{
			Type:     cmp.Or(options.Type, corev1.ServiceTypeClusterIP),
			Selector: b.Selector(),
			Ports:    make([]corev1.ServicePort, len(ports)),
		},
	}
	for key, value := range options.Annotations {
		setAnnotation(&service.Annotations, key, value)
	}
	for i, port := range ports {
		service.Spec.Ports[i] = corev1.ServicePort{
			Name: port.Name, Port: port.ContainerPort, TargetPort: intstr.FromInt32(port.ContainerPort), Protocol: corev1.ProtocolTCP,
		}
		if i == 0 {
			service.Spec.Ports[i].NodePort = options.NodePort
		}
	}
	return service
}

// PeerService returns the headless Service that gives each pod its DNS name. It publishes
// unready pods too, because members must discover each other to become ready.
func (b *Builder) PeerService(name string, ports ...corev1.ContainerPort) *corev1.Service {
	service := b.Service(name, Service{}, ports...)
	service.Spec.ClusterIP, service.Spec.PublishNotReadyAddresses = corev1.ClusterIPNone, true
	return service
}

// RequestServingCert annotates service so that OpenShift's service CA writes a
// certificate for it to the Secret called secretName.
func RequestServingCert(service *corev1.Service, secretName string) {
	setAnnotation(&service.Annotations, "service.beta.openshift.io/serving-cert-secret-name", secretName)
}
