package workload

import (
	"cmp"
	"net"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/certs"
	"github.com/setwright/setwright/validate"
)

// CertManager names the cert-manager issuer of a workload's certificates. The issuer
// must write ca.crt, as a CA issuer does. Members trust every certificate under the
// issuer's root CA, so use an issuer with a dedicated root for each workload.
// +kubebuilder:object:generate=true
type CertManager struct {
	// IssuerName is the issuer's name.
	IssuerName string `json:"issuerName"`
	// IssuerKind is the issuer's kind. The default is Issuer.
	IssuerKind string `json:"issuerKind,omitempty"`
	// IssuerGroup is the issuer's API group. The default is cert-manager.io.
	IssuerGroup string `json:"issuerGroup,omitempty"`
}

func (c *CertManager) getKind() string { return cmp.Or(c.IssuerKind, "Issuer") }

func (c *CertManager) getGroup() string { return cmp.Or(c.IssuerGroup, "cert-manager.io") }

func (b *Builder) validateCertificateSource() {
	s := b.spec
	b.Refuse(validate.CheckOptionalObjectName("caSecretName", s.CASecretName)...)
	if c := s.CertManager; c != nil {
		b.Refuse(validate.CheckObjectName(field.NewPath("certManager", "issuerName"), c.IssuerName)...)
		b.Refuse(validate.CheckOptionalString("certManager.issuerKind", c.IssuerKind, validate.NewCharsetValidator(63, "-"))...)
		b.Refuse(validate.CheckOptionalObjectName("certManager.issuerGroup", c.IssuerGroup)...)
		if s.CASecretName != "" {
			b.Refuse(field.Forbidden(field.NewPath("caSecretName"), "may not be set together with certManager"))
		}
	}
}

// Certificates returns a cert-manager Certificate for each certificate in the result of the
// function needs, or nil if the spec has no certManager.
func (b *Builder) Certificates(needs func() Needs) []Object {
	issuer := b.spec.CertManager
	if issuer == nil {
		return nil
	}
	var objects []Object
	for _, certificate := range needs().Certificates {
		spec := map[string]any{
			"secretName":  certificate.SecretName,
			"commonName":  certificate.CommonName,
			"duration":    certs.LeafLifetime.String(),
			"renewBefore": certs.RenewBefore.String(),
			"usages":      []any{"digital signature", "client auth"},
			"privateKey":  map[string]any{"algorithm": "ECDSA", "encoding": "PKCS8", "rotationPolicy": "Always"},
			"issuerRef": map[string]any{
				"name": cmp.Or(certificate.IssuerName, issuer.IssuerName),
				"kind": issuer.getKind(), "group": issuer.getGroup(),
			},
		}
		appendValue := func(key, value string) { list, _ := spec[key].([]any); spec[key] = append(list, value) }
		if len(certificate.Hosts) > 0 {
			appendValue("usages", "server auth")
		}
		for _, host := range certificate.Hosts {
			if net.ParseIP(host) != nil {
				appendValue("ipAddresses", host)
			} else {
				appendValue("dnsNames", host)
			}
		}
		objects = append(objects, b.Custom(metav1.TypeMeta{APIVersion: "cert-manager.io/v1", Kind: "Certificate"}, certificate.SecretName, spec))
	}
	return objects
}
