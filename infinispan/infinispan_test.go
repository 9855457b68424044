package infinispan_test

import (
	"testing"

	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/internal/testutil"
)

func TestObjectsMatchGoldenFiles(t *testing.T) { testutil.AssertGolden(t, "infinispan") }

func TestSingleObjectFunctionsMatchObjects(t *testing.T) {
	testutil.AssertBuildersMatchObjects(t, "infinispan", testutil.AdaptBuilder(infinispan.StatefulSet), testutil.AdaptBuilder(infinispan.ConfigMap), testutil.AdaptBuilder(infinispan.ClientService),
		testutil.AdaptBuilder(infinispan.PingService), testutil.AdaptBuilder(infinispan.AdminService), testutil.AdaptBuilder(infinispan.ExternalService),
		testutil.AdaptBuilder(infinispan.ExternalIngress), testutil.AdaptBuilder(infinispan.ExternalRoute), testutil.AdaptBuilder(infinispan.SiteService),
		testutil.AdaptBuilder(infinispan.ServiceAccount), testutil.AdaptBuilder(infinispan.Budget), testutil.AdaptBuilder(infinispan.NetworkPolicy), testutil.AdaptBuilder(infinispan.ServiceMonitor))
}

func BenchmarkStatefulSet(b *testing.B) {
	testutil.BenchmarkBuilder(b, "infinispan", infinispan.StatefulSet)
}

func TestObjectsReturnsNoObjectsForInvalidSpec(t *testing.T) {
	if objects, err := infinispan.Objects(parseSpec(t, "expose: {}")); objects != nil || err == nil {
		t.Errorf("Objects returned %d objects and error %v; expected only an error", len(objects), err)
	}
}

func TestReferencesOmitsServerCertificateWithoutTLS(t *testing.T) {
	assertEqual(t, testutil.Must(infinispan.References(parseSpec(t, "tls: {disabled: true}"))).Secrets,
		[]string{"grid-generated-operator-secret", "grid-generated-secret", "grid-member-tls"})
}
