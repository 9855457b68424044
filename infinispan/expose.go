package infinispan

import (
	"cmp"
	"maps"
	"net"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/validate"
	"github.com/setwright/setwright/workload"
)

// ExposedAddress returns the HOST or HOST:PORT of the live Service, Ingress or Route
// NAME-external, or of the live Service NAME-site. It returns "" until an address is
// assigned. nodes is required only for a NodePort Service.
func ExposedAddress(live workload.Object, nodes []*corev1.Node) string {
	switch live := live.(type) {
	case *corev1.Service:
		return workload.GetServiceAddress(live, nodes, corev1.NodeExternalIP)
	case *networkingv1.Ingress:
		if live != nil && len(live.Spec.Rules) > 0 {
			return live.Spec.Rules[0].Host
		}
	case *unstructured.Unstructured:
		if live != nil {
			host, _, _ := unstructured.NestedString(live.Object, "spec", "host")
			return host
		}
	}
	return ""
}

// ConsoleURL returns the web console's URL for an address from [ExposedAddress], or "" if
// the cluster is not exposed.
func ConsoleURL(spec Spec, address string) string {
	switch {
	case spec.Expose == nil || address == "":
		return ""
	case spec.TLS.Disabled:
		return "http://" + address + "/console"
	}
	return "https://" + address + "/console"
}

func (b *clusterBuilder) getExposeOptions() Expose { return ptr.Deref(b.spec.Expose, Expose{}) }

func (b *clusterBuilder) listExposedHosts() []string {
	switch e := b.getExposeOptions(); {
	case e.Service != nil:
		return append(b.Hosts(b.spec.Name+externalSuffix), e.Service.Hosts...)
	case e.Ingress != nil:
		return []string{e.Ingress.Host}
	case e.Route != nil && e.Route.Host != "":
		return []string{e.Route.Host}
	}
	return nil
}

func (b *clusterBuilder) buildEndpointService(suffix string, endpoint Endpoint, port corev1.ContainerPort) *corev1.Service {
	service := b.Service(b.spec.Name+suffix, endpoint.Service, port)
	service.Spec.Ports[0].Port = cmp.Or(endpoint.Port, port.ContainerPort)
	return service
}

func (b *clusterBuilder) buildExternalService() *corev1.Service {
	if b.getExposeOptions().Service == nil {
		return nil
	}
	return b.buildEndpointService(externalSuffix, *b.getExposeOptions().Service, workload.Port(clientPortName, clientPort))
}

func (b *clusterBuilder) buildIngress() *networkingv1.Ingress {
	s, options := b.spec, b.getExposeOptions().Ingress
	if options == nil {
		return nil
	}
	backend := networkingv1.IngressBackend{
		Service: &networkingv1.IngressServiceBackend{Name: s.Name, Port: networkingv1.ServiceBackendPort{Number: clientPort}},
	}
	ingress := &networkingv1.Ingress{
		TypeMeta:   metav1.TypeMeta{APIVersion: "networking.k8s.io/v1", Kind: "Ingress"},
		ObjectMeta: b.Meta(s.Name + externalSuffix),
		Spec: networkingv1.IngressSpec{Rules: []networkingv1.IngressRule{{
			Host: options.Host,
			IngressRuleValue: networkingv1.IngressRuleValue{HTTP: &networkingv1.HTTPIngressRuleValue{
				Paths: []networkingv1.HTTPIngressPath{{Path: "/", PathType: ptr.To(networkingv1.PathTypePrefix), Backend: backend}},
			}},
		}}},
	}
	if options.ClassName != "" {
		ingress.Spec.IngressClassName = ptr.To(options.ClassName)
	}
	annotations := map[string]string{}
	if !s.TLS.Disabled {
		// Ingress controllers that ignore this annotation read the appProtocol of the
		// Service's port.
		annotations["nginx.ingress.kubernetes.io/backend-protocol"] = "HTTPS"
	}
	if !s.TLS.Disabled || options.SecretName != "" {
		secretName := cmp.Or(options.SecretName, s.TLS.Server.GetOrDefault(s.Name+serverSecretSuffix).SecretName)
		ingress.Spec.TLS = []networkingv1.IngressTLS{{Hosts: []string{options.Host}, SecretName: secretName}}
	}
	maps.Copy(annotations, ingress.Annotations)
	maps.Copy(annotations, options.Annotations)
	if len(annotations) > 0 {
		ingress.Annotations = annotations
	}
	return ingress
}

func (b *clusterBuilder) buildRoute() *unstructured.Unstructured {
	options := b.getExposeOptions().Route
	if options == nil {
		return nil
	}
	spec := map[string]any{"to": map[string]any{"kind": "Service", "name": b.spec.Name}, "port": map[string]any{"targetPort": clientPortName}}
	if options.Host != "" {
		spec["host"] = options.Host
	}
	if !b.spec.TLS.Disabled {
		spec["tls"] = map[string]any{"termination": "passthrough"}
	}
	return b.Custom(metav1.TypeMeta{APIVersion: "route.openshift.io/v1", Kind: "Route"}, b.spec.Name+externalSuffix, spec)
}

func (e Endpoint) validateEndpoint(path string) field.ErrorList {
	return append(e.Validate(path), validate.CheckRange(path+".port", e.Port, 1, 65535)...)
}

func (b *clusterBuilder) validateExpose(path *field.Path) {
	e := b.spec.Expose
	b.Refuse(validate.CheckUnion(path, e)...)
	switch {
	case e.Service != nil:
		b.Refuse(e.Service.validateEndpoint("expose.service")...)
		if !e.Service.IsExposed() {
			b.Refuse(field.NotSupported(path.Child("service", "type"), e.Service.Type, []string{"NodePort", "LoadBalancer"}))
		}
	case e.Ingress != nil:
		b.validateIngress(path.Child("ingress"), e.Ingress)
	case e.Route != nil:
		b.validateRoute(path.Child("route"), e.Route)
	}
}

func (b *clusterBuilder) validateRoute(path *field.Path, options *Route) {
	s := b.spec
	b.Refuse(validate.CheckOptionalObjectName("expose.route.host", options.Host)...)
	defaultHostLabel := s.Name + externalSuffix + "-" + s.Namespace
	if options.Host == "" && len(defaultHostLabel) > validation.DNS1123LabelMaxLength {
		b.Refuse(field.Required(path.Child("host"), "must be set, because OpenShift's default host label "+defaultHostLabel+" exceeds 63 characters"))
	}
}

func (b *clusterBuilder) validateIngress(path *field.Path, options *Ingress) {
	t := b.spec.TLS
	b.Refuse(validate.CheckObjectName(path.Child("host"), options.Host)...)
	if net.ParseIP(options.Host) != nil {
		b.Refuse(field.Invalid(path.Child("host"), options.Host, "must be a DNS name, not an IP address"))
	}
	b.Refuse(validate.CheckOptionalObjectName("expose.ingress.className", options.ClassName)...)
	b.Refuse(validate.CheckOptionalObjectName("expose.ingress.secretName", options.SecretName)...)
	b.Refuse(apivalidation.ValidateAnnotations(options.Annotations, path.Child("annotations"))...)
	if t.ClientCertificates != "" {
		b.Refuse(field.Forbidden(path, "may not be set together with tls.clientCertificates, because an Ingress terminates TLS"))
	}
	if options.SecretName == "" && (t.Keystore != nil || t.OpenShift) {
		b.Refuse(field.Required(path.Child("secretName"), "an Ingress cannot use the certificate from tls.keystore or tls.openShift"))
	}
}
