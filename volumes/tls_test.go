package volumes_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/volumes"
)

func TestTLSConstructorsProjectOnlyRequiredKeys(t *testing.T) {
	const pairItems = "{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}"
	pair, bundle := volumes.KeyPair{SecretName: "pair"}, volumes.SecretKey{SecretName: "ca", Key: "tls.crt"}
	for name, c := range map[string]struct {
		volume     volumes.Volume
		sourceYAML string
	}{
		"TLS": {volumes.NewTLSVolume("v", pair), "secret: {secretName: pair, defaultMode: 0440, items: [" + pairItems + "]}"},
		"TLS with custom keys": {
			volumes.NewTLSVolume("v", volumes.KeyPair{SecretName: "pair", CertKey: "a", KeyKey: "b"}),
			"secret: {secretName: pair, defaultMode: 0440, items: [{key: a, path: tls.crt}, {key: b, path: tls.key}]}",
		},
		"MutualTLS": {volumes.MutualTLS("v", pair), "secret: {secretName: pair, defaultMode: 0440, items: [" + pairItems + ", {key: ca.crt, path: ca.crt}]}"},
		"MutualTLS with a CA Secret": {
			volumes.MutualTLS("v", volumes.KeyPair{SecretName: "pair", CA: &bundle}),
			"projected: {defaultMode: 0440, sources: [{secret: {name: pair, items: [" + pairItems + "]}}, {secret: {name: ca, items: [{key: tls.crt, path: ca.crt}]}}]}",
		},
		"CABundle":                   {volumes.NewCABundleVolume("v", volumes.SecretKey{SecretName: "ca"}), "secret: {secretName: ca, defaultMode: 0440, items: [{key: ca.crt, path: ca.crt}]}"},
		"CABundle with a custom key": {volumes.NewCABundleVolume("v", bundle), "secret: {secretName: ca, defaultMode: 0440, items: [{key: tls.crt, path: ca.crt}]}"},
	} {
		t.Run(name, func(t *testing.T) { assertVolume(t, c.volume, c.sourceYAML) })
	}
}

func TestKeyPairValidateChecksNamesAndKeys(t *testing.T) {
	for pairYAML, expected := range map[string]string{
		"null": "",
		"{secretName: s, certKey: a, keyKey: b, ca: {secretName: ca, key: c}}": "",
		"{}":                                   "tls.secretName: Required value",
		"{secretName: s, certKey: a b}":        `tls.certKey: Invalid value: "a b": ` + invalidKeyDetail,
		"{secretName: s, keyKey: a b}":         `tls.keyKey: Invalid value: "a b": ` + invalidKeyDetail,
		"{secretName: s, ca: {secretName: A}}": `tls.ca.secretName: Invalid value: "A": ` + invalidNameDetail,
		"{secretName: s, ca: {secretName: ca, key: a b}}": `tls.ca.key: Invalid value: "a b": ` + invalidKeyDetail,
	} {
		t.Run(pairYAML, func(t *testing.T) {
			testutil.AssertErrors(t, testutil.ParseYAML[*volumes.KeyPair](t, pairYAML).Validate(field.NewPath("tls")), expected)
		})
	}
}

func TestGetOrDefaultUsesSecretNameOnlyForNilPair(t *testing.T) {
	testutil.AssertEqual(t, (*volumes.KeyPair)(nil).GetOrDefault("default"), volumes.KeyPair{SecretName: "default"})
	testutil.AssertEqual(t, (&volumes.KeyPair{SecretName: "pair"}).GetOrDefault("default"), volumes.KeyPair{SecretName: "pair"})
}

func TestGetCABundleDefaultsToSecretOfPair(t *testing.T) {
	bundle := volumes.SecretKey{SecretName: "ca", Key: "bundle"}
	testutil.AssertEqual(t, volumes.KeyPair{SecretName: "pair"}.GetCABundle(), volumes.SecretKey{SecretName: "pair"})
	testutil.AssertEqual(t, volumes.KeyPair{SecretName: "pair", CA: &bundle}.GetCABundle(), bundle)
}
