package glance_test

import (
	"fmt"
	"reflect"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/glance"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestObjectsMatchGoldenFiles(t *testing.T) { testutil.AssertGolden(t, "glance") }

func TestSingleObjectFunctionsMatchObjects(t *testing.T) {
	testutil.AssertBuildersMatchObjects(t, "glance", testutil.AdaptBuilder(glance.StatefulSet), testutil.AdaptBuilder(glance.ConfigMap), testutil.AdaptBuilder(glance.PeerService),
		testutil.AdaptBuilder(glance.PublicService), testutil.AdaptBuilder(glance.InternalService), testutil.AdaptBuilder(glance.DBSyncJob), testutil.AdaptBuilder(glance.PurgeCronJob),
		testutil.AdaptBuilder(glance.ServiceAccount), testutil.AdaptBuilder(glance.Budget), testutil.AdaptBuilder(glance.NetworkPolicy))
}

func BenchmarkStatefulSet(b *testing.B) { testutil.BenchmarkBuilder(b, "glance", glance.StatefulSet) }

func TestCredentialsShareOneCABetweenSplitAPIs(t *testing.T) {
	spec := parseSpec(t, cephYAML+"apiType: split")
	secrets := testutil.Must(glance.Credentials(spec, nil, time.Now()))
	external, internal := spec.Split()
	for _, apiSpec := range []glance.Spec{external, internal} {
		for _, secret := range testutil.Must(glance.Credentials(apiSpec, secrets, time.Now())) {
			if !reflect.DeepEqual(secret, workload.Named[*corev1.Secret](workload.List(secrets), secret.Name)) {
				t.Errorf("Credentials for %s regenerated the Secret %s, expected the live Secret unchanged", apiSpec.Name, secret.Name)
			}
		}
	}
	names, references := testutil.Must(glance.DNSNames(spec)), testutil.Must(glance.References(spec))
	if len(secrets) != 5 || !slices.Contains(names, "glance-public") || !slices.Contains(names, "*.glance-internal-api.demo.svc") || len(references.Secrets) != 5 {
		t.Errorf("credentials have %d Secrets, DNS names %v, references %v; expected 5 Secrets, the names of both APIs and 5 references", len(secrets), names, references)
	}
}

func TestObjectsReturnsNoObjectsForInvalidSpec(t *testing.T) {
	for _, extraYAML := range []string{"replicas: 2", "apiType: split"} {
		t.Run(extraYAML, func(t *testing.T) {
			if objects, err := glance.Objects(parseSpec(t, extraYAML)); objects != nil || err == nil {
				t.Errorf("Objects returned %d objects and error %v; expected only an error", len(objects), err)
			}
		})
	}
}

func TestStatefulSetRejectsSplitSpec(t *testing.T) {
	const expected = "apiType: Forbidden: split describes two APIs; pass one of the specs that Spec.Split returns"
	if _, err := glance.StatefulSet(parseSpec(t, cephYAML+"apiType: split")); fmt.Sprint(err) != expected {
		t.Errorf("error of StatefulSet: actual %v, expected %s", err, expected)
	}
}
