package certs

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"slices"
	"time"
)

// Bundle is an ordered list of certificates.
type Bundle []*x509.Certificate

// ParseBundle returns the certificates in PEM text. It skips every other
// block, such as a private key, and certificates that cannot be parsed.
func ParseBundle(text []byte) Bundle {
	var bundle Bundle
	for block, rest := pem.Decode(text); block != nil; block, rest = pem.Decode(rest) {
		if cert, err := x509.ParseCertificate(block.Bytes); err == nil {
			bundle = append(bundle, cert)
		}
	}
	return bundle
}

// EncodePEM returns the bundle as PEM text.
func (b Bundle) EncodePEM() []byte {
	var text []byte
	for _, cert := range b {
		text = append(text, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: cert.Raw})...)
	}
	return text
}

// Merge returns b followed by the certificates of other that b lacks.
func (b Bundle) Merge(other Bundle) Bundle {
	merged := slices.Clone(b)
	for _, cert := range other {
		if !slices.ContainsFunc(merged, cert.Equal) {
			merged = append(merged, cert)
		}
	}
	return merged
}

// RemoveRoots returns the bundle without its self-issued certificates.
func (b Bundle) RemoveRoots() Bundle { return slices.DeleteFunc(slices.Clone(b), isRoot) }

// RemoveExpired returns the bundle without the certificates that expired before now.
func (b Bundle) RemoveExpired(now time.Time) Bundle {
	return slices.DeleteFunc(slices.Clone(b), func(cert *x509.Certificate) bool { return now.After(cert.NotAfter) })
}

// HasRoot reports whether the bundle has a self-issued certificate.
func (b Bundle) HasRoot() bool { return slices.ContainsFunc(b, isRoot) }

func isRoot(cert *x509.Certificate) bool { return bytes.Equal(cert.RawSubject, cert.RawIssuer) }

// buildChain returns cert followed by its issuers among candidates, in signing order.
func buildChain(cert *x509.Certificate, candidates Bundle) Bundle {
	chain := Bundle{cert}
	for !isRoot(cert) {
		index := slices.IndexFunc(candidates, func(parent *x509.Certificate) bool {
			return bytes.Equal(parent.RawSubject, cert.RawIssuer) && !slices.ContainsFunc(chain, parent.Equal) && cert.CheckSignatureFrom(parent) == nil
		})
		if index < 0 {
			break
		}
		cert = candidates[index]
		chain = append(chain, cert)
	}
	return chain
}
