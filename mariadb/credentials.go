package mariadb

import (
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

// DNSNames returns the DNS names and IP addresses that the server certificate must
// cover.
func DNSNames(spec Spec) ([]string, error) { return buildResult(&spec, (*builder).getDNSNames) }

// Credentials returns the Secrets with each password, CA and certificate that spec does
// not reference, and the CA bundle NAME-ca.crt for clients. See
// [workload.Builder.Credentials] for how it reuses the live Secrets.
func Credentials(spec Spec, live []*corev1.Secret, now time.Time) ([]*corev1.Secret, error) {
	b := newBuilder(&spec)
	return b.Credentials(b.getCredentialRequirements(), live, now)
}

// getDNSNames returns the names for the server certificate. A wildcard covers the members, so
// that scaling up needs no new certificate.
func (b *builder) getDNSNames() []string {
	members := []string{"*." + b.GetServiceHost(b.GetControllerName()), "*." + b.GetControllerName() + "." + b.spec.Namespace + ".svc", "localhost"}
	return slices.Concat(b.Hosts(b.spec.Name), members, b.spec.Service.Hosts)
}

func (b *builder) getCredentialRequirements() workload.Needs {
	var requirements workload.Needs
	for _, account := range b.getAccounts() {
		if account.isGenerated && account.isFirstForUser {
			requirements.Passwords = append(requirements.Passwords, workload.Password{
				SecretName: account.password.SecretName, Key: account.password.Key, Fixed: map[string]string{"username": account.user},
			})
		}
	}
	if s := b.spec; s.TLS.Server == nil && s.Launcher != workload.Kolla {
		requirements.Certificates = []workload.Certificate{{SecretName: s.Name + tlsSuffix, CommonName: s.Name, Hosts: b.getDNSNames(), TrustAnchor: workload.RootCA}}
	}
	if s := b.spec; s.Launcher != workload.Kolla {
		requirements.CABundles = []workload.CABundle{{
			SecretName: s.Name + workload.CABundleSuffix, Sources: []volumes.SecretKey{s.TLS.Server.GetOrDefault(s.Name + tlsSuffix).GetCABundle()},
		}}
	}
	return requirements
}
