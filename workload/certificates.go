package workload

import (
	"cmp"
	"crypto/rand"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/certs"
	"github.com/setwright/setwright/volumes"
)

// Certificate is a Secret with tls.crt, tls.key and ca.crt.
type Certificate struct {
	SecretName, CommonName string
	// Hosts are the DNS names and IP addresses of a server. Every certificate is also valid
	// for client authentication.
	Hosts []string
	// CASecretName names a CA other than the spec's, for a certificate that must not be
	// trusted by the verifiers of the workload's other certificates.
	CASecretName string
	// IssuerName is the equivalent of CASecretName for cert-manager. Its kind is certManager.issuerKind.
	IssuerName string
	// TrustAnchor selects the content of ca.crt when the CA is an intermediate.
	TrustAnchor TrustAnchor
}

// TrustAnchor selects which certificates of an intermediate CA's chain are written to ca.crt.
// The zero value selects every certificate of the chain in the CA's Secret.
type TrustAnchor string

const (
	// RootCA selects the whole chain, and requires that it ends in a root CA. It
	// is for servers that verify each other with OpenSSL, which accepts no other
	// trust anchor. They then trust every CA under that root.
	RootCA TrustAnchor = "root"
	// IssuingCA selects only the intermediate. It is for Go and Java servers that
	// authenticate clients or members by ca.crt, and must not trust sibling CAs.
	IssuingCA TrustAnchor = "issuer"
)

// TrustGuard returns the guard for members that verify each other's certificates: a rolling
// update to another CA would partition them. userKeyPair is the members' user-supplied
// certificate, or nil.
func (b *Builder) TrustGuard(userKeyPair *volumes.KeyPair) Guard {
	guard := Guard{
		Name: "certificates", Value: "generated", Rule: Keep,
		Remedy: "members would not trust each other; see \"Changing the CA\" in the manual",
	}
	guard.Detail = "CA Secret " + b.getCASecretName()
	if userKeyPair != nil {
		bundle := userKeyPair.GetCABundle()
		guard.Value, guard.Detail = "brought", "CA bundle "+bundle.SecretName+"/"+cmp.Or(bundle.Key, volumes.CAFile)
	} else if issuer := b.spec.CertManager; issuer != nil {
		guard.Value, guard.Detail = "issued by "+issuer.IssuerName, issuer.getKind()+"."+issuer.getGroup()
	}
	return guard
}

func (b *Builder) getCASecretName() string { return cmp.Or(b.spec.CASecretName, b.spec.Name+"-ca") }

func (i *credentialIssuer) addCertificate(certificate Certificate) error {
	caName := cmp.Or(certificate.CASecretName, i.getCASecretName())
	authority, err := i.loadAuthority(caName)
	if err != nil {
		return fmt.Errorf("CA Secret %s: %w", caName, err)
	}
	if certificate.TrustAnchor == RootCA && !authority.Chain.HasRoot() {
		return fmt.Errorf("CA Secret %s: the chain does not end in a root CA, which OpenSSL requires; add the missing certificates to ca.crt in that Secret", caName)
	}
	i.chains[certificate.SecretName] = authority.Chain
	request := certs.Request{CommonName: certificate.CommonName, Hosts: certificate.Hosts}
	secret, _ := i.addSecret(certificate.SecretName, corev1.SecretTypeTLS)
	needsReissue, err := authority.NeedsReissue(getKeyPair(secret), request, i.now)
	if err != nil {
		// Members that still trust only the previous CA would not trust a reissued
		// certificate.
		return fmt.Errorf("%w in Secret %s; restore that Secret, or delete all the workload's certificates and restart all its pods", err, caName)
	}
	if needsReissue {
		pair, err := authority.IssueCertificate(request, i.now)
		if err != nil {
			return err
		}
		setKeyPair(secret, pair)
	}
	i.completeCertificateChain(secret, certificate, authority.Chain)
	return nil
}

// completeCertificateChain adds the missing parts of chain to tls.crt and ca.crt in secret.
// Other unexpired CAs stay in ca.crt, as they do during a change of the CA.
func (i *credentialIssuer) completeCertificateChain(secret *corev1.Secret, certificate Certificate, chain certs.Bundle) {
	intermediates, anchors := chain.RemoveRoots(), chain
	if certificate.TrustAnchor == IssuingCA {
		anchors = chain[:1]
		if len(certificate.Hosts) == 0 {
			// This client certificate is presented only to verifiers that trust the issuing CA.
			intermediates = nil
		}
	}
	presented := certs.ParseBundle(secret.Data[volumes.CertFile])
	if len(presented.Merge(intermediates)) > len(presented) {
		secret.Data[volumes.CertFile] = presented[:1].Merge(intermediates).EncodePEM()
	}
	trusted := certs.ParseBundle(secret.Data[volumes.CAFile])
	if len(trusted.Merge(anchors)) > len(trusted) {
		secret.Data[volumes.CAFile] = trusted.RemoveExpired(i.now).Merge(anchors).EncodePEM()
	}
}

func (i *credentialIssuer) loadAuthority(name string) (*certs.Authority, error) {
	if cached := i.authorities[name]; cached != nil {
		return cached, nil
	}
	secret, isNew := i.addSecret(name, corev1.SecretTypeTLS)
	if isNew {
		if name != i.spec.Name+"-ca" || i.spec.CASecretName != "" {
			secret.OwnerReferences = nil // Other workloads may share this CA.
		}
		pair, err := certs.NewAuthority(i.definition.Kind+" CA "+rand.Text()[:8], i.now)
		if err != nil {
			return nil, err
		}
		setKeyPair(secret, pair)
		secret.Immutable = ptr.To(true)
	}
	authority, err := certs.LoadAuthority(getKeyPair(secret), secret.Data[volumes.CAFile], i.now)
	i.authorities[name] = authority
	return authority, err
}

func getKeyPair(secret *corev1.Secret) certs.KeyPair {
	return certs.KeyPair{Cert: secret.Data[volumes.CertFile], Key: secret.Data[volumes.KeyFile]}
}

func setKeyPair(secret *corev1.Secret, pair certs.KeyPair) {
	secret.Data[volumes.CertFile], secret.Data[volumes.KeyFile] = pair.Cert, pair.Key
}
