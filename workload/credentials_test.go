package workload_test

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

var issueTime = time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)

// buildTestCredentials returns a password, a CA and a certificate, in that order. It reuses
// the Secrets in live, advances the current time by days, and calls modifySpec if that is not
// nil.
func buildTestCredentials(live []*corev1.Secret, days int, modifySpec func(*workload.Spec), hosts ...string) ([]*corev1.Secret, error) {
	spec := workload.Spec{
		Name: "a", Namespace: "demo", Image: "x", Owner: &metav1.OwnerReference{APIVersion: "v1", Kind: "A", Name: "a", UID: "u"},
	}
	if modifySpec != nil {
		modifySpec(&spec)
	}
	return workload.New(workload.Definition{Kind: "test", HasStorage: true}, &spec).Credentials(workload.Needs{
		Passwords:    []workload.Password{{SecretName: "a-password", Key: "password"}},
		Certificates: []workload.Certificate{{SecretName: "a-tls", CommonName: "a", Hosts: append(hosts, "a.demo", "::1")}},
	}, live, issueTime.AddDate(0, 0, days))
}

func TestCredentialsReturnsUnchangedCopiesOfLiveSecrets(t *testing.T) {
	live := testutil.Must(buildTestCredentials(nil, 0, nil))
	if again := testutil.Must(buildTestCredentials(live, 270, nil)); !reflect.DeepEqual(live, again) || again[0] == live[0] {
		t.Errorf("compared with the live Secrets, the result of Credentials has deepEqual=%t and samePointer=%t, expected deepEqual=true and samePointer=false", reflect.DeepEqual(live, again), again[0] == live[0])
	}
	if !*live[1].Immutable {
		t.Errorf("CA Secret %s has immutable=false, expected true", live[1].Name)
	}
}

func TestCredentialsRenewsOnlyTheCertificate(t *testing.T) {
	live := testutil.Must(buildTestCredentials(nil, 0, nil))
	for cause, renewed := range map[string][]*corev1.Secret{
		"expires soon": testutil.Must(buildTestCredentials(live, 280, nil)),
		"expired":      testutil.Must(buildTestCredentials(live, 3000, nil)),
		"lacks a name": testutil.Must(buildTestCredentials(live, 0, nil, "b.demo")),
		"lacks an IP":  testutil.Must(buildTestCredentials(live, 0, nil, "192.0.2.1")),
		"deleted":      testutil.Must(buildTestCredentials(live[:2], 0, nil)),
	} {
		if !reflect.DeepEqual(live[:2], renewed[:2]) || bytes.Equal(live[2].Data["tls.crt"], renewed[2].Data["tls.crt"]) ||
			!bytes.Equal(renewed[2].Data["ca.crt"], live[1].Data["tls.crt"]) {
			t.Errorf("%s: the certificate was not reissued, or its CA or the password changed; expected only a new certificate from the same CA", cause)
		}
	}
}

func TestCredentialsDoesNotReplaceMissingCAOrPassword(t *testing.T) {
	live := testutil.Must(buildTestCredentials(nil, 0, nil))
	emptyPassword, corruptCA := live[0].DeepCopy(), live[1].DeepCopy()
	emptyPassword.Data, corruptCA.Data["tls.key"] = nil, []byte("secret text")
	for expected, secrets := range map[string][]*corev1.Secret{
		"secret a-tls: tls.crt is not signed by the CA in Secret a-ca; restore that Secret":                          {live[2]},
		`secret a-password: has no key "password"; restore the password, or delete the Secret to generate a new one`: {emptyPassword},
		"secret a-tls: CA Secret a-ca: tls: failed to find any PEM data in key input":                                {corruptCA},
	} {
		if actual, err := buildTestCredentials(secrets, 0, nil); actual != nil || err == nil || !strings.Contains(err.Error(), expected) || strings.Contains(err.Error(), "secret text") {
			t.Errorf("Credentials returned error %v, expected %s", err, expected)
		}
	}
}

func TestCredentialsIgnoresSecretsOfAnotherNamespace(t *testing.T) {
	live := testutil.Must(buildTestCredentials(nil, 0, func(s *workload.Spec) { s.Namespace = "other" }))
	if actual := testutil.Must(buildTestCredentials(live, 0, nil)); bytes.Equal(actual[0].Data["password"], live[0].Data["password"]) {
		t.Error(`Credentials reused the password of the Secret in namespace "other", expected a newly generated password`)
	}
}

func TestCredentialsHaveAnOwnerOnlyWithDeleteWithWorkload(t *testing.T) {
	retained := testutil.Must(buildTestCredentials(nil, 0, nil))
	deleted := testutil.Must(buildTestCredentials(nil, 0, func(s *workload.Spec) { s.Storage.DeleteWithWorkload = true }))
	retainedLater := testutil.Must(buildTestCredentials(deleted, 0, nil))
	for i := range retained {
		if len(retained[i].OwnerReferences) != 0 || len(deleted[i].OwnerReferences) != 1 || len(retainedLater[i].OwnerReferences) != 0 {
			t.Errorf("Secret %s has ownerReferences %v by default, %v with deleteWithWorkload and %v after unsetting deleteWithWorkload; expected 0, 1 and 0 entries", retained[i].Name, retained[i].OwnerReferences, deleted[i].OwnerReferences, retainedLater[i].OwnerReferences)
		}
	}
}

func TestCredentialsReturnsOnlyPasswordsWithCertManager(t *testing.T) {
	if actual := testutil.Must(buildTestCredentials(nil, 0, func(s *workload.Spec) { s.CertManager = &workload.CertManager{IssuerName: "i"} })); len(actual) != 1 {
		t.Errorf("Credentials with certManager returned %d Secrets, expected 1", len(actual))
	}
}

func TestCredentialsOmitsOwnerReferenceOnSharedCA(t *testing.T) {
	secrets := testutil.Must(buildTestCredentials(nil, 0, func(s *workload.Spec) { s.Storage.DeleteWithWorkload, s.CASecretName = true, "shared" }))
	if ca := secrets[1]; ca.Name != "shared" || ca.OwnerReferences != nil {
		t.Errorf("CA Secret has the name %s and ownerReferences %v, expected the name \"shared\" and no ownerReferences", ca.Name, ca.OwnerReferences)
	}
}

func TestCredentialsAppliesPasswordOptions(t *testing.T) {
	secrets := testutil.Must(newTestBuilder(workload.Spec{}).Credentials(workload.Needs{Passwords: []workload.Password{
		{SecretName: "default", Key: "k"},
		{SecretName: "custom", Key: "k", Length: 60, Fixed: map[string]string{"username": "admin"}, Immutable: true},
	}}, nil, issueTime))
	testutil.AssertEqual(t, len(secrets[0].Data["k"]), 32)
	testutil.AssertEqual(t, secrets[0].Immutable, nil)
	testutil.AssertEqual(t, len(secrets[1].Data["k"]), 60)
	testutil.AssertEqual(t, string(secrets[1].Data["username"]), "admin")
	testutil.AssertEqual(t, secrets[1].Immutable, ptr.To(true))
}

func TestCredentialsAcceptsPasswordInStringData(t *testing.T) {
	live := testutil.ParseYAML[*corev1.Secret](t, "{apiVersion: v1, kind: Secret, metadata: {name: a-password}, stringData: {password: p}}")
	testutil.AssertEqual(t, testutil.Must(buildTestCredentials([]*corev1.Secret{live}, 0, nil))[0], live)
}

func TestCredentialsRemovesOnlySpecOwnerFromOwnSecrets(t *testing.T) {
	for name, c := range map[string]struct {
		workloadID   string
		modifySpec   func(*workload.Spec)
		expectedYAML string
	}{
		"own Secret":                {"test.a", nil, "[{uid: other}]"},
		"another workload's Secret": {"test.b", nil, "[{uid: u}, {uid: other}]"},
		"spec without an owner":     {"test.a", func(s *workload.Spec) { s.Owner = nil }, "[{uid: u}, {uid: other}]"},
	} {
		t.Run(name, func(t *testing.T) {
			live := testutil.ParseYAML[*corev1.Secret](t, "{metadata: {name: a-password, ownerReferences: [{uid: u}, {uid: other}]}, data: {password: YQ==}}")
			live.Labels = map[string]string{"setwright.io/workload": c.workloadID}
			assertEqualsYAML(t, testutil.Must(buildTestCredentials([]*corev1.Secret{live}, 0, c.modifySpec))[0].OwnerReferences, c.expectedYAML)
		})
	}
}

func TestCredentialsOmitsOwnerReferenceOnExplicitlyNamedCA(t *testing.T) {
	secrets := testutil.Must(buildTestCredentials(nil, 0, func(s *workload.Spec) { s.Storage.DeleteWithWorkload, s.CASecretName = true, "a-ca" }))
	testutil.AssertEqual(t, workload.FindSecret(secrets, "demo", "a-ca").OwnerReferences, nil)
}

func TestCredentialsRejectsInvalidSpec(t *testing.T) {
	secrets, err := buildTestCredentials(nil, 0, func(s *workload.Spec) { s.Namespace = "" })
	testutil.AssertEqual(t, secrets, nil)
	testutil.AssertEqual(t, fmt.Sprint(err), "namespace: Required value")
}
