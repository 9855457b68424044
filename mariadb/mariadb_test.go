package mariadb_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/mariadb"
)

const (
	unversionedSpec = "kind: mariadb\nname: db\nnamespace: demo\n"
	minimalSpec     = unversionedSpec + "version: 11.4.14\n"
)

func TestObjectsMatchGoldenFiles(t *testing.T) { testutil.AssertGolden(t, "mariadb") }

func TestSingleObjectFunctionsMatchObjects(t *testing.T) {
	testutil.AssertBuildersMatchObjects(t, "mariadb", testutil.AdaptBuilder(mariadb.StatefulSet), testutil.AdaptBuilder(mariadb.ConfigMap), testutil.AdaptBuilder(mariadb.Scripts),
		testutil.AdaptBuilder(mariadb.PeerService), testutil.AdaptBuilder(mariadb.ClientService), testutil.AdaptBuilder(mariadb.BackupCronJob),
		testutil.AdaptBuilder(mariadb.ServiceAccount), testutil.AdaptBuilder(mariadb.Budget), testutil.AdaptBuilder(mariadb.NetworkPolicy))
}

func BenchmarkStatefulSet(b *testing.B) { testutil.BenchmarkBuilder(b, "mariadb", mariadb.StatefulSet) }

func TestObjectsReturnsOnlyErrorForInvalidSpec(t *testing.T) {
	objects, err := mariadb.Objects(testutil.ParseSpec[mariadb.Spec](t, minimalSpec+"rootPassword: {}"))
	if expected := "rootPassword.secretName: Required value"; objects != nil || !strings.Contains(fmt.Sprint(err), expected) {
		t.Errorf("Objects returned %d objects and error %v, expected only the error %q", len(objects), err, expected)
	}
}

func TestStatefulSetTemplateChangesOnlyWithServerSettings(t *testing.T) {
	const base = "config: \"a = 1\\n\"\n"
	buildTemplate := func(t *testing.T, specText string) corev1.PodTemplateSpec {
		return testutil.Must(mariadb.StatefulSet(testutil.ParseSpec[mariadb.Spec](t, minimalSpec+specText))).Spec.Template
	}
	for specText, expectedChange := range map[string]bool{
		base + "replicas: 5\nwriter: db-galera-4": false, "config: \"\\uFEFFa = 1\\r\\n\"": false,
		"config: a = 2": true, base + "providerOptions: {gcache.size: 1G}": true,
	} {
		t.Run(specText, func(t *testing.T) {
			if changed := !reflect.DeepEqual(buildTemplate(t, base), buildTemplate(t, specText)); changed != expectedChange {
				t.Errorf("pod template changed: %v, expected %v", changed, expectedChange)
			}
		})
	}
}

func TestReferencesIncludeKollaConfigMaps(t *testing.T) {
	spec := testutil.ParseSpec[mariadb.Spec](t, minimalSpec+"launcher: kolla\nimage: a:1")
	if actual, expected := fmt.Sprint(testutil.Must(mariadb.References(spec))), "{demo [db-root] [db-config-data db-scripts]}"; actual != expected {
		t.Errorf("References: actual %s, expected %s", actual, expected)
	}
}

func TestDNSNamesCoverMembersWithWildcard(t *testing.T) {
	const expected = "*.db-galera.demo.svc.cluster.local"
	if actual := testutil.Must(mariadb.DNSNames(testutil.ParseSpec[mariadb.Spec](t, minimalSpec))); !slices.Contains(actual, expected) {
		t.Errorf("DNSNames returned %v, expected it to contain %s", actual, expected)
	}
}
