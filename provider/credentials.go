package provider

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

// DNSNames returns the DNS names and IP addresses that the serving certificate must
// cover.
func DNSNames(spec Spec) ([]string, error) { return buildResult(&spec, (*builder).getDNSNames) }

// Credentials returns the Secret NAME with the generated key; NAME-ca and NAME-cert unless
// spec.TLS names another source for the certificate; and the CA bundle NAME-ca.crt
// unless spec.TLS.OpenShift is set. See [workload.Builder.Credentials] for how it reuses
// the live Secrets.
func Credentials(spec Spec, live []*corev1.Secret, now time.Time) ([]*corev1.Secret, error) {
	b := newBuilder(&spec)
	return b.Credentials(b.getCredentialRequirements(), live, now)
}

func (b *builder) getDNSNames() []string {
	return append(b.Hosts(b.spec.Name), b.spec.Service.Hosts...)
}

func (b *builder) getCredentialRequirements() workload.Needs {
	name := b.spec.Name
	requirements := workload.Needs{Passwords: []workload.Password{{SecretName: name, Key: "Key", Length: 1024, Immutable: true}}}
	if b.spec.TLS == (TLS{}) {
		requirements.Certificates = []workload.Certificate{{SecretName: name + certSuffix, CommonName: name, Hosts: b.getDNSNames()}}
	}
	if !b.spec.TLS.OpenShift {
		requirements.CABundles = []workload.CABundle{{
			SecretName: name + workload.CABundleSuffix, Sources: []volumes.SecretKey{b.spec.TLS.Server.GetOrDefault(name + certSuffix).GetCABundle()},
		}}
	}
	return requirements
}
