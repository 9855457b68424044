package workload_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestSelectAndNamedFilterByType(t *testing.T) {
	first, second := testutil.ParseYAML[*corev1.Secret](t, "metadata: {name: a}"), testutil.ParseYAML[*corev1.Secret](t, "metadata: {name: b}")
	objects := append([]workload.Object{testutil.ParseYAML[*corev1.ConfigMap](t, "metadata: {name: b}")}, workload.List([]*corev1.Secret{first, second})...)
	testutil.AssertEqual(t, workload.Select[*corev1.Secret](objects), []*corev1.Secret{first, second})
	testutil.AssertEqual(t, workload.Named[*corev1.Secret](objects, "b"), second)
	testutil.AssertEqual(t, workload.Named[*corev1.ConfigMap](objects, "a"), nil)
}

func TestFindSecretMatchesNamespaceAndName(t *testing.T) {
	secrets := testutil.ParseYAML[[]*corev1.Secret](t, "[null, {metadata: {name: a, namespace: other}}, {metadata: {name: a, namespace: demo}}, {metadata: {name: b}}]")
	for name, expected := range map[string]*corev1.Secret{"a": secrets[2], "b": secrets[3], "c": nil} {
		t.Run(name, func(t *testing.T) { testutil.AssertEqual(t, workload.FindSecret(secrets, "demo", name), expected) })
	}
}
