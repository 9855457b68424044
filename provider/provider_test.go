package provider_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/provider"
)

const minimalSpec = "kind: provider\nname: provider\nnamespace: demo\nimage: example.com/ocs:1\n"

func TestObjectsMatchGoldenFiles(t *testing.T) { testutil.AssertGolden(t, "provider") }

func TestSingleObjectFunctionsMatchObjects(t *testing.T) {
	testutil.AssertBuildersMatchObjects(t, "provider", testutil.AdaptBuilder(provider.Deployment), testutil.AdaptBuilder(provider.Service), testutil.AdaptBuilder(provider.ServiceAccount),
		testutil.AdaptBuilder(provider.Role), testutil.AdaptBuilder(provider.RoleBinding), testutil.AdaptBuilder(provider.Budget), testutil.AdaptBuilder(provider.NetworkPolicy))
}

func BenchmarkDeployment(b *testing.B) { testutil.BenchmarkBuilder(b, "provider", provider.Deployment) }

func TestObjectsReturnsOnlyErrorForInvalidSpec(t *testing.T) {
	objects, err := provider.Objects(testutil.ParseSpec[provider.Spec](t, minimalSpec+"tls: {server: {}}"))
	if expected := "tls.server.secretName: Required value"; objects != nil || !strings.Contains(fmt.Sprint(err), expected) {
		t.Errorf("Objects returned %d objects and error %v, expected only the error %q", len(objects), err, expected)
	}
}
