package workload

import (
	"cmp"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/certs"
	"github.com/setwright/setwright/internal/metadatakeys"
)

// Needs lists the credentials to generate: the credentials that the user does not supply.
type Needs struct {
	Passwords    []Password
	Certificates []Certificate
	CABundles    []CABundle
}

// Password is a Secret with one random value of capital letters and digits.
type Password struct {
	SecretName, Key string
	// Length is the number of characters in the password, each with five bits of entropy. Zero
	// means 32.
	Length int
	// Fixed holds additional keys with constant values, such as username.
	Fixed map[string]string
	// Immutable sets the Secret's immutable field, so that the API server rejects changes to
	// its data.
	Immutable bool
}

// Credentials returns the Secrets for needs. live may also contain unrelated Secrets.
//
// A Secret in live is returned as an unchanged copy, with these exceptions. A
// certificate is reissued by the same CA if it expires within 90 days or lacks a host.
// Missing CA certificates are added to its chain and its ca.crt. A CA bundle is updated
// from its sources. The spec's owner reference is removed unless storage.deleteWithWorkload
// is set. A password or a CA is never replaced.
//
// A CA is valid for 30 years and a certificate for one. With cert-manager, no CA or
// certificate is returned.
func (b *Builder) Credentials(needs Needs, live []*corev1.Secret, now time.Time) ([]*corev1.Secret, error) {
	if len(b.errs) > 0 {
		return Result[[]*corev1.Secret](b, nil)
	}
	issuer := credentialIssuer{Builder: b, now: now, live: live, authorities: map[string]*certs.Authority{}, chains: map[string]certs.Bundle{}}
	for _, password := range needs.Passwords {
		if err := issuer.addPassword(password); err != nil {
			return nil, fmt.Errorf("secret %s: %w", password.SecretName, err)
		}
	}
	if b.spec.CertManager != nil {
		needs.Certificates = nil
	}
	for _, certificate := range needs.Certificates {
		if err := issuer.addCertificate(certificate); err != nil {
			return nil, fmt.Errorf("secret %s: %w", certificate.SecretName, err)
		}
	}
	for _, bundle := range needs.CABundles {
		if err := issuer.addCABundle(bundle); err != nil {
			return nil, fmt.Errorf("secret %s: %w", bundle.SecretName, err)
		}
	}
	return issuer.secrets, nil
}

// credentialIssuer holds the state of one call of [Builder.Credentials].
type credentialIssuer struct {
	*Builder
	now         time.Time
	live        []*corev1.Secret
	authorities map[string]*certs.Authority
	// chains holds the CA chain of each generated certificate, by Secret name.
	chains  map[string]certs.Bundle
	secrets []*corev1.Secret
}

// addSecret appends a copy of the live Secret called name, or else a new Secret without data.
func (i *credentialIssuer) addSecret(name string, secretType corev1.SecretType) (secret *corev1.Secret, isNew bool) {
	secret = FindSecret(i.live, i.spec.Namespace, name).DeepCopy()
	if isNew = secret == nil; isNew {
		secret = &corev1.Secret{ObjectMeta: i.Meta(name), Type: secretType}
	}
	if !i.spec.Storage.DeleteWithWorkload && secret.Labels[metadatakeys.Workload] == i.id {
		i.removeOwnerReference(secret)
	}
	if secret.Data == nil {
		secret.Data = map[string][]byte{}
	}
	secret.TypeMeta = metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"}
	i.secrets = append(i.secrets, secret)
	return secret, isNew
}

// removeOwnerReference removes the spec's owner reference, so that secret is retained together
// with the PVCs, whose data is inaccessible without the password.
func (i *credentialIssuer) removeOwnerReference(secret *corev1.Secret) {
	owners := secret.OwnerReferences
	secret.OwnerReferences = nil
	for _, owner := range owners {
		if i.spec.Owner == nil || owner.UID != i.spec.Owner.UID {
			secret.OwnerReferences = append(secret.OwnerReferences, owner)
		}
	}
}

func (i *credentialIssuer) addPassword(password Password) error {
	secret, isNew := i.addSecret(password.SecretName, corev1.SecretTypeOpaque)
	if !isNew {
		if len(secret.Data[password.Key]) == 0 && secret.StringData[password.Key] == "" {
			return fmt.Errorf("has no key %q; restore the password, or delete the Secret to generate a new one", password.Key)
		}
		return nil
	}
	var text strings.Builder
	length := cmp.Or(password.Length, 32)
	for text.Len() < length {
		text.WriteString(rand.Text())
	}
	secret.Data[password.Key] = []byte(text.String()[:length])
	for key, value := range password.Fixed {
		secret.Data[key] = []byte(value)
	}
	if password.Immutable {
		secret.Immutable = ptr.To(true)
	}
	return nil
}
