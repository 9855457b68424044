package infinispan_test

import (
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/internal/testutil"
)

func TestCredentialsPreservesUpstreamOperatorPasswords(t *testing.T) {
	buildSecret := func(name, key, value string) *corev1.Secret {
		return &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Name: name}, Data: map[string][]byte{key: []byte(value)}}
	}
	live := []*corev1.Secret{
		buildSecret("grid-generated-operator-secret", "password", "first"),
		buildSecret("grid-generated-secret", "identities.yaml", "credentials:\n- {username: developer, password: second, roles: [admin]}"),
	}
	actual := testutil.Must(infinispan.Credentials(parseSpec(t, ""), live, time.Now()))
	assertEqual(t, string(actual[0].Data["password"]), "first")
	assertEqual(t, string(actual[1].Data["password"]), "second")
	if len(live[1].Data) != 1 {
		t.Errorf("live Secret %s has %d keys after Credentials, expected 1", live[1].Name, len(live[1].Data))
	}
}

func TestDNSNamesIncludesRouteHost(t *testing.T) {
	names := testutil.Must(infinispan.DNSNames(parseSpec(t, "expose: {route: {host: grid.example.com}}\ntls: {disabled: true}")))
	if !slices.Contains(names, "grid.example.com") {
		t.Errorf("DNS names: actual %v, expected it to contain grid.example.com", names)
	}
}

func TestObjectsUsesSeparateIssuersForClientsAndMembers(t *testing.T) {
	objects := testutil.Must(infinispan.Objects(parseSpec(t, clientIssuerYAML+"memberTLS: {issuerName: members}")))
	for name, expected := range map[string]string{"grid-client-tls": "clients", "grid-member-tls": "members"} {
		t.Run(name, func(t *testing.T) {
			certificate := testutil.FindObject[*unstructured.Unstructured](t, objects, name)
			actual, _, _ := unstructured.NestedString(certificate.Object, "spec", "issuerRef", "name")
			assertEqual(t, actual, expected)
		})
	}
}
