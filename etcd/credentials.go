package etcd

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

const (
	serverSecretSuffix = "-server-tls"
	peerSecretSuffix   = "-peer-tls"
	clientSecretSuffix = "-client-tls"
)

// Credentials returns the Secrets with the CA and with each certificate that spec.TLS
// does not reference: NAME-ca, NAME-server-tls and NAME-peer-tls, and for clients
// NAME-client-tls and NAME-ca.crt. See [workload.Builder.Credentials] for how it reuses
// the live Secrets.
func Credentials(spec Spec, live []*corev1.Secret, now time.Time) ([]*corev1.Secret, error) {
	b := newBuilder(&spec)
	return b.Credentials(b.getCredentialRequirements(), live, now)
}

// DNSNames returns the DNS names and IP addresses that the server certificate must
// cover. They include those of the peer certificate.
func DNSNames(spec Spec) ([]string, error) { return buildResult(&spec, (*builder).getServerDNSNames) }

func (b *builder) getCredentialRequirements() workload.Needs {
	var requirements workload.Needs
	name := b.spec.Name
	if b.spec.TLS.Server == nil {
		requirements.Certificates = []workload.Certificate{
			{SecretName: name + serverSecretSuffix, CommonName: name + "-server", Hosts: b.getServerDNSNames(), TrustAnchor: workload.IssuingCA},
			{SecretName: name + clientSecretSuffix, CommonName: name + "-client"},
		}
	}
	if b.spec.TLS.Peer == nil {
		requirements.Certificates = append(requirements.Certificates,
			workload.Certificate{SecretName: name + peerSecretSuffix, CommonName: b.getPeerCommonName(), Hosts: b.getPeerDNSNames(), TrustAnchor: workload.IssuingCA})
	}
	requirements.CABundles = []workload.CABundle{{
		SecretName: name + workload.CABundleSuffix, Sources: []volumes.SecretKey{b.spec.TLS.Client.GetOrDefault(name + clientSecretSuffix).GetCABundle()},
	}}
	return requirements
}

func (b *builder) getPeerCommonName() string { return b.spec.Name + "-peer" }

// getPeerDNSNames returns the DNS names of the peer certificate. They include no wildcard:
// etcd resolves these names to verify a peer's IP address, and can match a wildcard only
// through reverse DNS.
func (b *builder) getPeerDNSNames() []string {
	hosts := make([]string, maxMembers)
	for ordinal := range int32(maxMembers) {
		hosts[ordinal] = b.getMemberHost(ordinal)
	}
	return hosts
}

func (b *builder) getServerDNSNames() []string {
	s := b.spec
	otherNames := []string{"*." + s.Name + "." + s.Namespace + ".svc", "localhost", "127.0.0.1", "::1"}
	return slices.Concat(b.Hosts(s.Name+clientSuffix), b.Hosts(s.Name), b.getPeerDNSNames(), otherNames, s.Service.Hosts)
}
