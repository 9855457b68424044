package certs

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"net"
	"slices"
	"time"
)

const (
	day = 24 * time.Hour
	// A generated CA is never replaced, so its lifetime must exceed the workload's.
	authorityLifetime = 30 * 365 * day
	// LeafLifetime is the validity period of a server or client certificate.
	LeafLifetime = 365 * day
	// RenewBefore is the remaining validity at which a certificate is reissued.
	RenewBefore = 90 * day
	// clockSkewAllowance backdates a certificate for nodes with a negative clock skew relative to the issuer.
	clockSkewAllowance = time.Hour
)

// KeyPair is a certificate and its private key, in PEM.
type KeyPair struct{ Cert, Key []byte }

// Request describes a leaf certificate. Every certificate is valid for client authentication, and one with
// Hosts is also valid for server authentication.
type Request struct {
	CommonName string
	// Hosts lists the DNS names and IP addresses to use as subject alternative names.
	Hosts []string
}

// Authority signs leaf certificates.
type Authority struct {
	// Chain is the CA's certificate followed by its known issuers, in signing order.
	Chain Bundle
	cert  *x509.Certificate
	key   crypto.PrivateKey
}

// NewAuthority returns the key pair of a new, self-signed CA.
func NewAuthority(commonName string, now time.Time) (KeyPair, error) {
	return createCertificate(&x509.Certificate{
		Subject:               pkix.Name{CommonName: commonName},
		NotBefore:             now.Add(-clockSkewAllowance),
		NotAfter:              now.Add(authorityLifetime),
		KeyUsage:              x509.KeyUsageCertSign | x509.KeyUsageCRLSign,
		BasicConstraintsValid: true,
		IsCA:                  true,
		MaxPathLenZero:        true,
	}, nil)
}

// LoadAuthority parses keyPair as a CA that is unexpired at now. Its issuers are taken
// from the rest of keyPair.Cert and from the PEM text in bundle.
func LoadAuthority(keyPair KeyPair, bundle []byte, now time.Time) (*Authority, error) {
	cert, key, err := parseKeyPair(keyPair)
	switch {
	case err != nil:
		return nil, err
	case !cert.IsCA:
		return nil, fmt.Errorf("certificate %q is not a CA certificate: basicConstraints lacks CA:TRUE", cert.Subject)
	case now.After(cert.NotAfter):
		return nil, fmt.Errorf("CA certificate %q expired on %s", cert.Subject, cert.NotAfter.Format(time.DateOnly))
	}
	issuers := ParseBundle(keyPair.Cert).Merge(ParseBundle(bundle)).RemoveExpired(now)
	return &Authority{Chain: buildChain(cert, issuers), cert: cert, key: key}, nil
}

// IssueCertificate generates a private key and signs a leaf certificate for request, valid from now.
func (a *Authority) IssueCertificate(request Request, now time.Time) (KeyPair, error) {
	template := &x509.Certificate{
		Subject:               pkix.Name{CommonName: request.CommonName},
		NotBefore:             now.Add(-clockSkewAllowance),
		NotAfter:              slices.MinFunc([]time.Time{now.Add(LeafLifetime), a.cert.NotAfter}, time.Time.Compare),
		KeyUsage:              x509.KeyUsageDigitalSignature,
		ExtKeyUsage:           []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
		BasicConstraintsValid: true,
	}
	if len(request.Hosts) > 0 {
		template.ExtKeyUsage = append(template.ExtKeyUsage, x509.ExtKeyUsageServerAuth)
	}
	for _, host := range request.Hosts {
		if ip := net.ParseIP(host); ip != nil {
			template.IPAddresses = append(template.IPAddresses, ip)
		} else {
			template.DNSNames = append(template.DNSNames, host)
		}
	}
	return createCertificate(template, a)
}

// ErrWrongIssuer is the error for a valid certificate that another CA signed.
var ErrWrongIssuer = errors.New("tls.crt is not signed by the CA")

// NeedsReissue reports whether keyPair must be reissued: it is malformed, expires
// within RenewBefore, or lacks a name in request.
func (a *Authority) NeedsReissue(keyPair KeyPair, request Request, now time.Time) (bool, error) {
	cert, _, err := parseKeyPair(keyPair)
	if err != nil {
		return true, nil //nolint:nilerr // A malformed certificate cannot be in use, so it is safe to replace.
	}
	if cert.CheckSignatureFrom(a.cert) != nil {
		return false, ErrWrongIssuer
	}
	expiresSoon := now.Add(RenewBefore).After(cert.NotAfter) && cert.NotAfter.Before(a.cert.NotAfter)
	lacksHost := slices.ContainsFunc(request.Hosts, func(host string) bool {
		if ip := net.ParseIP(host); ip != nil {
			return !slices.ContainsFunc(cert.IPAddresses, ip.Equal)
		}
		return !slices.Contains(cert.DNSNames, host)
	})
	return expiresSoon || lacksHost || cert.Subject.CommonName != request.CommonName, nil
}

func parseKeyPair(keyPair KeyPair) (*x509.Certificate, crypto.PrivateKey, error) {
	parsed, err := tls.X509KeyPair(keyPair.Cert, keyPair.Key)
	if err != nil {
		return nil, nil, err
	}
	// Whether parsed.Leaf is set depends on a GODEBUG setting of the importing program.
	cert, err := x509.ParseCertificate(parsed.Certificate[0])
	return cert, parsed.PrivateKey, err
}

// createCertificate generates a key and signs a certificate for that key from template. A nil
// issuer means self-signed.
func createCertificate(template *x509.Certificate, issuer *Authority) (KeyPair, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return KeyPair{}, err
	}
	if issuer == nil {
		issuer = &Authority{cert: template, key: key}
	}
	certDER, err := x509.CreateCertificate(rand.Reader, template, issuer.cert, key.Public(), issuer.key)
	if err != nil {
		return KeyPair{}, err
	}
	keyDER, err := x509.MarshalPKCS8PrivateKey(key)
	return KeyPair{
		Cert: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certDER}),
		Key:  pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: keyDER}),
	}, err
}
