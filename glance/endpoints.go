package glance

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"

	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

const (
	port     = 9292
	portName = "glance-api"
)

type endpoint string

const (
	internal endpoint = "internal"
	public   endpoint = "public"
)

// listEndpoints returns the endpoints that the API serves.
func (a *apiBuilder) listEndpoints() []endpoint {
	switch a.spec.APIType {
	case Single:
		return []endpoint{internal, public}
	case External:
		return []endpoint{public}
	}
	return []endpoint{internal}
}

func (a *apiBuilder) servesEndpoint(e endpoint) bool { return slices.Contains(a.listEndpoints(), e) }

// getPrimaryEndpoint returns the endpoint that determines the probes' scheme and receives
// the spec's Service options.
func (a *apiBuilder) getPrimaryEndpoint() endpoint {
	if a.servesEndpoint(public) {
		return public
	}
	return internal
}

// getUserKeyPair returns the user-supplied certificate for the endpoint e, or nil.
func (a *apiBuilder) getUserKeyPair(e endpoint) *volumes.KeyPair {
	if e == public {
		return a.spec.TLS.Public
	}
	return a.spec.TLS.Internal
}

func (a *apiBuilder) usesTLS() bool {
	return a.getUserKeyPair(a.getPrimaryEndpoint()) != nil || (a.spec.Launcher != workload.Kolla && !a.spec.TLS.Disabled)
}

func (a *apiBuilder) getCertSecretName(e endpoint) string {
	return a.spec.Name + "-" + string(e) + "-tls"
}

func (a *apiBuilder) getServiceName(e endpoint) string {
	return cmp.Or(a.spec.EndpointPrefix, a.spec.Name) + "-" + string(e)
}

func (a *apiBuilder) getServiceOptions(e endpoint) workload.Service {
	if e == a.getPrimaryEndpoint() {
		return a.spec.Service
	}
	return workload.Service{}
}

// getReplicaDomain returns the DNS suffix of the pod names that replicas use to reach each
// other.
func (a *apiBuilder) getReplicaDomain() string {
	return a.GetControllerName() + "." + a.spec.Namespace + ".svc"
}

func (a *apiBuilder) listCertificateHosts(e endpoint) []string {
	return slices.Concat(a.Hosts(a.getServiceName(e)), []string{"*." + a.getReplicaDomain(), "*." + a.GetServiceHost(a.GetControllerName())}, a.getServiceOptions(e).Hosts)
}

func (a *apiBuilder) listRequiredCredentials() workload.Needs {
	var needs workload.Needs
	bundle := workload.CABundle{SecretName: a.spec.Name + workload.CABundleSuffix}
	for _, e := range a.listEndpoints() {
		if a.usesTLS() {
			bundle.Sources = append(bundle.Sources, a.getUserKeyPair(e).GetOrDefault(a.getCertSecretName(e)).GetCABundle())
		}
		if a.usesTLS() && a.getUserKeyPair(e) == nil {
			needs.Certificates = append(needs.Certificates,
				workload.Certificate{SecretName: a.getCertSecretName(e), CommonName: a.getServiceName(e), Hosts: a.listCertificateHosts(e)})
		}
	}
	needs.CABundles = []workload.CABundle{bundle}
	return needs
}

func (a *apiBuilder) buildPeerService() *corev1.Service {
	return a.PeerService(a.GetControllerName(), workload.Port(portName, port))
}

func (a *apiBuilder) buildService(e endpoint) *corev1.Service {
	if !a.servesEndpoint(e) {
		return nil
	}
	service := a.Service(a.getServiceName(e), a.getServiceOptions(e), workload.Port(portName, port))
	service.Labels["endpoint"] = string(e)
	return service
}

func (a *apiBuilder) buildNetworkPolicy() *networkingv1.NetworkPolicy {
	return a.NetworkPolicy([]int32{port}, nil)
}
