package workload_test

import (
	"testing"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestCertificatesBuildsOneResourcePerCertificate(t *testing.T) {
	needs := func() workload.Needs {
		return workload.Needs{Certificates: []workload.Certificate{
			{SecretName: "server", CommonName: "s", Hosts: []string{"a.demo", "::1", "b.demo"}},
			{SecretName: "client", CommonName: "c", IssuerName: "other"},
		}}
	}
	testutil.AssertEqual(t, newTestBuilder(workload.Spec{}).Certificates(needs), nil)

	objects := newBuilderFromYAML(t, "certManager: {issuerName: i}").Certificates(needs)
	testutil.AssertEqual(t, len(objects), 2)
	const sharedFields = "\nduration: 8760h0m0s\nrenewBefore: 2160h0m0s\nprivateKey: {algorithm: ECDSA, encoding: PKCS8, rotationPolicy: Always}"
	assertEqualsYAML(t, getCustomResourceSpec(objects[0]), `
secretName: server
commonName: s
usages: [digital signature, client auth, server auth]
dnsNames: [a.demo, b.demo]
ipAddresses: ["::1"]
issuerRef: {name: i, kind: Issuer, group: cert-manager.io}`+sharedFields)
	assertEqualsYAML(t, getCustomResourceSpec(objects[1]), `
secretName: client
commonName: c
usages: [digital signature, client auth]
issuerRef: {name: other, kind: Issuer, group: cert-manager.io}`+sharedFields)
}
