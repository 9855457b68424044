package etcd_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/internal/testutil"
)

const (
	unversionedSpec = "kind: etcd\nname: store\nnamespace: demo\n"
	minimalSpec     = unversionedSpec + "version: 3.6.17\n"
)

func TestObjectsMatchGoldenFiles(t *testing.T) { testutil.AssertGolden(t, "etcd") }

func TestSingleObjectFunctionsMatchObjects(t *testing.T) {
	testutil.AssertBuildersMatchObjects(t, "etcd", testutil.AdaptBuilder(etcd.StatefulSet), testutil.AdaptBuilder(etcd.ConfigMap), testutil.AdaptBuilder(etcd.PeerService),
		testutil.AdaptBuilder(etcd.ClientService), testutil.AdaptBuilder(etcd.DefragCronJob), testutil.AdaptBuilder(etcd.ServiceAccount),
		testutil.AdaptBuilder(etcd.Budget), testutil.AdaptBuilder(etcd.NetworkPolicy), testutil.AdaptBuilder(etcd.ServiceMonitor), testutil.AdaptBuilder(etcd.BackupCronJob))
}

func BenchmarkStatefulSet(b *testing.B) { testutil.BenchmarkBuilder(b, "etcd", etcd.StatefulSet) }

func TestStatefulSetTemplateIgnoresReplicasAndMembership(t *testing.T) {
	before := testutil.Must(etcd.StatefulSet(testutil.ParseSpec[etcd.Spec](t, minimalSpec)))
	spec := testutil.ParseSpec[etcd.Spec](t, minimalSpec+"replicas: 5\nmembership: {members: [0, 3, 1]}")
	after := testutil.Must(etcd.StatefulSet(spec))
	if !reflect.DeepEqual(before.Spec.Template, after.Spec.Template) || *after.Spec.Replicas != 4 {
		t.Errorf("spec.replicas is %d; expected 4 and an unchanged pod template", *after.Spec.Replicas)
	}
	data := testutil.Must(etcd.ConfigMap(spec)).Data
	if data["INITIAL_CLUSTER_STATE"] != "existing" || strings.Contains(data["INITIAL_CLUSTER"], "store-2") {
		t.Errorf("ConfigMap data %v, expected the cluster state \"existing\" and no member store-2", data)
	}
}

func TestReferencesOmitMemberListAndCA(t *testing.T) {
	actual := testutil.Must(etcd.References(testutil.ParseSpec[etcd.Spec](t, minimalSpec)))
	if expected := []string{"store-client-tls", "store-peer-tls", "store-server-tls"}; !slices.Equal(actual.Secrets, expected) || len(actual.ConfigMaps) > 0 {
		t.Errorf("References: actual %v, expected only the Secrets %v", actual, expected)
	}
}

func TestObjectsReturnsOnlyErrorForInvalidSpec(t *testing.T) {
	objects, err := etcd.Objects(testutil.ParseSpec[etcd.Spec](t, minimalSpec+"quota: 0"))
	if expected := "must be greater than zero"; objects != nil || !strings.Contains(fmt.Sprint(err), expected) {
		t.Errorf("Objects returned %d objects and error %v, expected only the error %q", len(objects), err, expected)
	}
}
