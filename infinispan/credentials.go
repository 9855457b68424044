package infinispan

import (
	"cmp"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

const (
	adminSecretSuffix     = "-generated-operator-secret"
	developerSecretSuffix = "-generated-secret"
	serverSecretSuffix    = "-cert-secret"
	clientSecretSuffix    = "-client-tls"
	memberSecretSuffix    = "-member-tls"

	defaultUserName = "developer"
	passwordKey     = "password"
)

// Credentials returns the Secrets with the passwords, CAs and certificates that the spec
// does not supply. The password of the admin port's user, operator, is in
// NAME-generated-operator-secret. [workload.Builder.Credentials] describes how live
// Secrets are reused.
//
// If the live NAME-generated-secret has the upstream operator's identities.yaml, the
// password of the user developer is preserved and copied to the key password.
func Credentials(spec Spec, live []*corev1.Secret, now time.Time) ([]*corev1.Secret, error) {
	b := newClusterBuilder(&spec)
	live = slices.Clone(live)
	for i, secret := range live {
		if secret != nil && secret.Name == spec.Name+developerSecretSuffix && secret.Data[passwordKey] == nil {
			live[i] = copyWithPasswordKey(secret)
		}
	}
	return b.Credentials(b.listRequiredCredentials(), live, now)
}

func copyWithPasswordKey(secret *corev1.Secret) *corev1.Secret {
	var identities struct {
		Credentials []struct{ Username, Password string }
	}
	_ = yaml.Unmarshal(secret.Data["identities.yaml"], &identities) // If parsing fails, Builder.Credentials reports the missing password.
	secret = secret.DeepCopy()
	for _, credential := range identities.Credentials {
		if credential.Username == defaultUserName {
			secret.Data["username"], secret.Data[passwordKey] = []byte(defaultUserName), []byte(credential.Password)
		}
	}
	return secret
}

// DNSNames returns the subject alternative names that the certificates require.
func DNSNames(spec Spec) ([]string, error) {
	return buildObject(&spec, (*clusterBuilder).listCertificateHosts)
}

func (b *clusterBuilder) listCertificateHosts() []string {
	s := b.spec
	pods := []string{"*." + b.GetServiceHost(s.Name+pingSuffix), "*." + s.Name + pingSuffix + "." + s.Namespace + ".svc", "localhost"}
	return slices.Concat(b.Hosts(s.Name), b.Hosts(s.Name+adminSuffix), pods, s.Service.Hosts, b.listExposedHosts())
}

func (t TLS) isCertificateGenerated() bool {
	return t.Server == nil && t.Keystore == nil && !t.OpenShift && !t.Disabled
}

func (b *clusterBuilder) listRequiredCredentials() workload.Needs {
	s := b.spec
	describePassword := func(secretName, user string) workload.Password {
		return workload.Password{SecretName: secretName, Key: passwordKey, Fixed: map[string]string{"username": user}}
	}
	needs := workload.Needs{Passwords: []workload.Password{describePassword(s.Name+adminSecretSuffix, "operator")}}
	for _, user := range s.getSortedUsers() {
		if user.Password == nil {
			needs.Passwords = append(needs.Passwords, describePassword(s.getPasswordReference(user).SecretName, user.Name))
		}
	}
	if s.TLS.isCertificateGenerated() {
		needs.Certificates = append(needs.Certificates, workload.Certificate{SecretName: s.Name + serverSecretSuffix, CommonName: s.Name, Hosts: b.listCertificateHosts()})
	}
	if s.TLS.ClientCertificates != "" && s.TLS.Trust == nil {
		needs.Certificates = append(needs.Certificates, workload.Certificate{SecretName: s.Name + clientSecretSuffix, CommonName: "admin", TrustAnchor: workload.IssuingCA})
	}
	if m := s.MemberTLS; m.Pair == nil && !m.Disabled {
		needs.Certificates = append(needs.Certificates, workload.Certificate{
			SecretName: s.Name + memberSecretSuffix, CommonName: s.Name + "-member", Hosts: b.listCertificateHosts(),
			CASecretName: s.getMemberCASecretName(), IssuerName: m.IssuerName, TrustAnchor: workload.IssuingCA,
		})
	}
	needs.CABundles = s.getCABundles()
	return needs
}

func (s *Spec) getMemberCASecretName() string {
	return cmp.Or(s.MemberTLS.CASecretName, s.Name+"-member-ca")
}

// getCABundles returns the CA bundles for clients of the client port and of the admin port.
func (s *Spec) getCABundles() []workload.CABundle {
	var bundles []workload.CABundle
	addBundle := func(prefix string, pair volumes.KeyPair) {
		bundles = append(bundles, workload.CABundle{SecretName: prefix + workload.CABundleSuffix, Sources: []volumes.SecretKey{pair.GetCABundle()}})
	}
	if s.TLS.isCertificateGenerated() || s.TLS.Server != nil {
		addBundle(s.Name, s.TLS.Server.GetOrDefault(s.Name+serverSecretSuffix))
	}
	if !s.MemberTLS.Disabled {
		addBundle(s.Name+"-member", s.MemberTLS.Pair.GetOrDefault(s.Name+memberSecretSuffix))
	}
	return bundles
}
