package testutil

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// CA is a root or intermediate certificate authority for tests.
type CA struct {
	// CertPEM is the CA's own certificate.
	CertPEM []byte
	cert    *x509.Certificate
	key     *ecdsa.PrivateKey
}

// NewCA returns a CA that parent has signed, or a root CA if parent is nil.
func NewCA(commonName string, parent *CA) *CA {
	ca := &CA{key: Must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader)), cert: &x509.Certificate{
		Subject: pkix.Name{CommonName: commonName}, NotBefore: time.Now().Add(-time.Hour), NotAfter: time.Now().AddDate(10, 0, 0),
		KeyUsage: x509.KeyUsageCertSign, BasicConstraintsValid: true, IsCA: true,
	}}
	if parent == nil {
		parent = ca
	}
	der := Must(x509.CreateCertificate(rand.Reader, ca.cert, parent.cert, ca.key.Public(), parent.key))
	ca.cert, ca.CertPEM = Must(x509.ParseCertificate(der)), pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
	return ca
}

// BuildSecret returns the CA as a Secret for caSecretName. The PEM in chain
// follows its certificate in tls.crt, and bundle becomes ca.crt.
func (ca *CA) BuildSecret(namespace, name string, chain, bundle []byte) *corev1.Secret {
	return &corev1.Secret{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"},
		ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}, Type: corev1.SecretTypeTLS,
		Data: map[string][]byte{
			"tls.crt": slices.Concat(ca.CertPEM, chain), "ca.crt": bundle,
			"tls.key": pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: Must(x509.MarshalPKCS8PrivateKey(ca.key))}),
		},
	}
}
