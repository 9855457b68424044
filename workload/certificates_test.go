package workload_test

import (
	"bytes"
	"crypto/x509"
	"encoding/pem"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

const (
	galeraSpec     = "kind: mariadb\nversion: 11.4.14\n"
	etcdSpec       = "kind: etcd\nversion: 3.6.17\n"
	infinispanSpec = "kind: infinispan\nversion: 16.0.7\n"
	providerSpec   = "kind: provider\nimage: a:1\n"
	glanceSpec     = "kind: glance\nimage: a:1\nnoAuthentication: true\ndatabase: {host: db, password: {secretName: db}, plaintext: true}\n"
	ownCA          = "caSecretName: own\n"
)

func buildCredentials(t *testing.T, spec string, live ...*corev1.Secret) ([]*corev1.Secret, error) {
	return testutil.ParseSpecs(t, "name: a\nnamespace: demo\n"+spec)[0].BuildCredentials(live, time.Now())
}

func getSecretData(t *testing.T, secrets []*corev1.Secret, name string) map[string][]byte {
	t.Helper()
	secret := workload.FindSecret(secrets, "demo", name)
	if secret == nil {
		t.Fatalf("the credentials contain no Secret named %s, expected that Secret to exist", name)
	}
	return secret.Data
}

// verifyChain verifies the PEM chain that a peer presents against bundle. With
// requireRoot, only a self-signed certificate is a trust anchor, as in OpenSSL.
func verifyChain(chain, bundle []byte, requireRoot bool) error {
	options := x509.VerifyOptions{Roots: x509.NewCertPool(), Intermediates: x509.NewCertPool(), KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageAny}}
	for block, rest := pem.Decode(bundle); block != nil; block, rest = pem.Decode(rest) {
		if cert := testutil.Must(x509.ParseCertificate(block.Bytes)); !requireRoot || bytes.Equal(cert.RawSubject, cert.RawIssuer) {
			options.Roots.AddCert(cert)
		}
	}
	leaf, rest := pem.Decode(chain)
	options.Intermediates.AppendCertsFromPEM(rest)
	_, err := testutil.Must(x509.ParseCertificate(leaf.Bytes)).Verify(options)
	return err
}

func TestCredentialsBuildsCompleteChainsWithIntermediateCA(t *testing.T) {
	root := testutil.NewCA("root", nil)
	upper := testutil.NewCA("upper", root)
	issuer := testutil.NewCA("issuer", upper)
	for layout, ca := range map[string]*corev1.Secret{
		"root in ca.crt":   issuer.BuildSecret("demo", "own", upper.CertPEM, root.CertPEM),
		"chain in tls.crt": issuer.BuildSecret("demo", "own", slices.Concat(upper.CertPEM, root.CertPEM), nil),
		"chain in ca.crt":  issuer.BuildSecret("demo", "own", nil, slices.Concat(root.CertPEM, upper.CertPEM)),
	} {
		for _, c := range []struct {
			spec, server, bundle string
			admitsSibling        bool
		}{
			{galeraSpec, "a-tls", "a-ca.crt", true},
			{etcdSpec, "a-server-tls", "a-ca.crt", false},
			{etcdSpec, "a-peer-tls", "a-client-tls", false},
			{infinispanSpec, "a-cert-secret", "a-ca.crt", true},
			{infinispanSpec + "memberTLS: {caSecretName: own}\n", "a-member-tls", "a-member-ca.crt", false},
			{glanceSpec, "a-public-tls", "a-ca.crt", true},
			{providerSpec, "a-cert", "a-ca.crt", true},
		} {
			t.Run(layout+"/"+c.server, func(t *testing.T) {
				secrets := testutil.Must(buildCredentials(t, c.spec+ownCA, ca))
				server := getSecretData(t, secrets, c.server)
				if err := verifyChain(server["tls.crt"], server["ca.crt"], c.admitsSibling); err != nil {
					t.Fatalf("verifying tls.crt against the server's ca.crt returned %v, expected no error", err)
				}
				if err := verifyChain(server["tls.crt"], getSecretData(t, secrets, c.bundle)["ca.crt"], true); err != nil {
					t.Errorf("verifying tls.crt against ca.crt of Secret %s returned %v, expected no error", c.bundle, err)
				}
				if err := verifyChain(testutil.NewCA("sibling", root).CertPEM, server["ca.crt"], false); (err == nil) != c.admitsSibling {
					t.Errorf("verifying the chain of a sibling CA returned error %v, expected trusted=%t", err, c.admitsSibling)
				}
				if again := testutil.Must(buildCredentials(t, c.spec+ownCA, secrets...)); !reflect.DeepEqual(again, secrets) {
					t.Error("a second BuildCredentials call changed the Secrets, expected them unchanged")
				}
			})
		}
	}
}

func TestIncompleteChainIsRepairedWithoutANewKey(t *testing.T) {
	root, extra := testutil.NewCA("root", nil), testutil.NewCA("extra", nil)
	issuer := testutil.NewCA("issuer", root)
	live := testutil.Must(buildCredentials(t, galeraSpec+ownCA, issuer.BuildSecret("demo", "own", nil, root.CertPEM)))
	before := getSecretData(t, live, "a-tls")
	leaf, _ := pem.Decode(before["tls.crt"])
	before["tls.crt"], before["ca.crt"] = pem.EncodeToMemory(leaf), slices.Concat(issuer.CertPEM, extra.CertPEM)
	after := getSecretData(t, testutil.Must(buildCredentials(t, galeraSpec+ownCA, live...)), "a-tls")
	if err := verifyChain(after["tls.crt"], after["ca.crt"], true); err != nil {
		t.Errorf("verifying the repaired tls.crt against ca.crt returned %v, expected no error", err)
	}
	if !bytes.Equal(before["tls.key"], after["tls.key"]) || !bytes.Contains(after["ca.crt"], extra.CertPEM) {
		t.Errorf("after the chain repair, tls.key is unchanged=%t and ca.crt contains the extra CA=%t, expected true for both", bytes.Equal(before["tls.key"], after["tls.key"]), bytes.Contains(after["ca.crt"], extra.CertPEM))
	}
}

func TestGaleraRequiresTheRootCA(t *testing.T) {
	ca := testutil.NewCA("issuer", testutil.NewCA("root", nil)).BuildSecret("demo", "own", nil, nil)
	const expected = "secret a-tls: CA Secret own: the chain does not end in a root CA, which OpenSSL requires; add the missing certificates to ca.crt in that Secret"
	if _, err := buildCredentials(t, galeraSpec+ownCA, ca); err == nil || err.Error() != expected {
		t.Errorf("error of BuildCredentials for Galera: actual %v, expected %s", err, expected)
	}
	if _, err := buildCredentials(t, etcdSpec+ownCA, ca); err != nil {
		t.Errorf("BuildCredentials for etcd without a root CA returned %v, expected no error", err)
	}
}

func TestCABundleIsUpdatedFromSourceSecret(t *testing.T) {
	for _, c := range []struct{ spec, source, key string }{
		{galeraSpec + "certManager: {issuerName: i}", "a-tls", "ca.crt"},
		{galeraSpec + "tls: {server: {secretName: own}}", "own", "ca.crt"},
		{etcdSpec + "tls: {server: {secretName: s}, client: {secretName: own}}", "own", "ca.crt"},
		{infinispanSpec + "tls: {server: {secretName: s, ca: {secretName: own, key: pem}}}", "own", "pem"},
		{glanceSpec + "certManager: {issuerName: i}", "a-public-tls", "ca.crt"},
		{providerSpec + "tls: {server: {secretName: own}}", "own", "ca.crt"},
	} {
		t.Run(c.spec, func(t *testing.T) {
			secrets := testutil.Must(buildCredentials(t, c.spec))
			if workload.FindSecret(secrets, "demo", "a-ca.crt") != nil {
				t.Errorf("Secret a-ca.crt was generated without its source Secret %s, expected it to be omitted", c.source)
			}
			for _, ca := range []*testutil.CA{testutil.NewCA("first", nil), testutil.NewCA("second", nil)} {
				source := ca.BuildSecret("demo", c.source, nil, nil)
				source.Data[c.key] = slices.Concat(source.Data["tls.key"], ca.CertPEM)
				secrets = testutil.Must(buildCredentials(t, c.spec, append(secrets, source)...))
				if actual := getSecretData(t, secrets, "a-ca.crt"); !reflect.DeepEqual(actual, map[string][]byte{"ca.crt": ca.CertPEM}) {
					t.Errorf("a-ca.crt has %q, expected only the current CA certificate", actual)
				}
			}
		})
	}
}

func TestCABundleDoesNotOverwriteAnotherSecret(t *testing.T) {
	_, err := buildCredentials(t, galeraSpec, &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: "a-ca.crt"}})
	if err == nil || !strings.HasPrefix(err.Error(), "secret a-ca.crt: exists and was not generated for this workload") {
		t.Errorf("BuildCredentials returned error %v, expected an error stating that Secret a-ca.crt was not generated for this workload", err)
	}
}

func TestTrustGuardIdentifiesCertificateSource(t *testing.T) {
	const issuerYAML = "certManager: {issuerName: i, issuerKind: ClusterIssuer, issuerGroup: example.com}"
	for name, c := range map[string]struct{ specYAML, keyPairYAML, expected string }{
		"default CA":     {"", "null", "generated: CA Secret a-ca"},
		"named CA":       {"caSecretName: own", "null", "generated: CA Secret own"},
		"cert-manager":   {issuerYAML, "null", "issued by i: ClusterIssuer.example.com"},
		"user key pair":  {issuerYAML, "secretName: pair", "brought: CA bundle pair/ca.crt"},
		"user CA bundle": {"", "{secretName: pair, ca: {secretName: ca, key: pem}}", "brought: CA bundle ca/pem"},
	} {
		t.Run(name, func(t *testing.T) {
			guard := newBuilderFromYAML(t, c.specYAML).TrustGuard(testutil.ParseYAML[*volumes.KeyPair](t, c.keyPairYAML))
			testutil.AssertEqual(t, guard.Value+": "+guard.Detail, c.expected)
			testutil.AssertEqual(t, guard.Rule, workload.Keep)
		})
	}
}

func TestCredentialsOmitsIntermediatesOnlyFromClientsOfIssuingCA(t *testing.T) {
	root := testutil.NewCA("root", nil)
	ca := testutil.NewCA("issuer", root).BuildSecret("demo", "own", nil, root.CertPEM)
	for name, c := range map[string]struct {
		anchor                                   workload.TrustAnchor
		hosts                                    []string
		expectedChainLength, expectedAnchorCount int
	}{
		"client, whole chain": {"", nil, 2, 2},
		"client, issuing CA":  {workload.IssuingCA, nil, 1, 1},
		"server, issuing CA":  {workload.IssuingCA, []string{"a.demo"}, 2, 1},
	} {
		t.Run(name, func(t *testing.T) {
			needs := workload.Needs{Certificates: []workload.Certificate{{SecretName: "tls", CommonName: "a", Hosts: c.hosts, TrustAnchor: c.anchor}}}
			secrets := testutil.Must(newTestBuilder(workload.Spec{CASecretName: "own"}).Credentials(needs, []*corev1.Secret{ca}, time.Now()))
			data := getSecretData(t, secrets, "tls")
			testutil.AssertEqual(t, bytes.Count(data["tls.crt"], []byte("BEGIN CERTIFICATE")), c.expectedChainLength)
			testutil.AssertEqual(t, bytes.Count(data["ca.crt"], []byte("BEGIN CERTIFICATE")), c.expectedAnchorCount)
		})
	}
}

func TestCredentialsDoesNotReencodeCompleteChains(t *testing.T) {
	live := testutil.Must(buildTestCredentials(nil, 0, nil))
	for _, key := range []string{"tls.crt", "ca.crt"} {
		live[2].Data[key] = append(live[2].Data[key], "# comment\n"...)
	}
	testutil.AssertEqual(t, testutil.Must(buildTestCredentials(live, 0, nil)), live)
}

func TestCABundleAcceptsForeignSecretWithSameContent(t *testing.T) {
	live := testutil.Must(buildCredentials(t, galeraSpec))
	workload.FindSecret(live, "demo", "a-ca.crt").Labels = nil
	testutil.AssertEqual(t, testutil.Must(buildCredentials(t, galeraSpec, live...)), live)
}

func TestCABundleIsOmittedWhenUserSuppliesItsSecret(t *testing.T) {
	ca := testutil.NewCA("own", nil)
	needs := workload.Needs{CABundles: []workload.CABundle{{SecretName: "own", Sources: []volumes.SecretKey{{SecretName: "own"}}}}}
	live := []*corev1.Secret{ca.BuildSecret("demo", "own", nil, ca.CertPEM)}
	testutil.AssertEqual(t, testutil.Must(newTestBuilder(workload.Spec{}).Credentials(needs, live, time.Now())), nil)
}
