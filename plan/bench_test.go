package plan_test

import (
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/glance"
	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/mariadb"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/provider"
	"github.com/setwright/setwright/workload"
)

// benchmarkReconcile measures building and planning against unchanged live objects. The
// baseline is a hand-written check: DeepCopy and DeepDerivative.
func benchmarkReconcile(b *testing.B, name string, build func() []workload.Object) {
	server, desired := newFakeServer(b), build()
	server.executePlan(testutil.Must(plan.Make(desired, nil, plan.Options{})))
	b.Run(name+"/plan", func(b *testing.B) {
		for b.Loop() {
			if steps := testutil.Must(plan.Make(build(), server.live, plan.Options{})); steps.Has(plan.Update) {
				b.Fatalf("the plan has an Update step, expected none:\n%v", steps)
			}
		}
	})
	b.Run(name+"/deep-derivative", func(b *testing.B) {
		for i, object := range desired { // DeepDerivative compares zero integers in the status.
			if statefulSet, isStatefulSet := object.(*appsv1.StatefulSet); isStatefulSet {
				statefulSet.Status = server.live[i].(*appsv1.StatefulSet).Status
			}
		}
		for b.Loop() {
			for i, object := range desired {
				if !equality.Semantic.DeepDerivative(object.DeepCopyObject(), server.live[i]) {
					b.Fatalf("DeepDerivative is false for the %T, expected true so that every field is compared", object)
				}
			}
		}
	})
}

func benchmarkBuilderReconcile[S any, O workload.Object](b *testing.B, kind string, build func(S) (O, error)) {
	spec := testutil.ParseSpec[S](b, testutil.LoadCases(b, kind+"/minimal")[0].Text)
	benchmarkReconcile(b, kind, func() []workload.Object { return []workload.Object{testutil.Must(build(spec))} })
}

func BenchmarkReconcileStatefulSet(b *testing.B) {
	benchmarkBuilderReconcile(b, "etcd", etcd.StatefulSet)
	benchmarkBuilderReconcile(b, "glance", glance.StatefulSet)
	benchmarkBuilderReconcile(b, "infinispan", infinispan.StatefulSet)
	benchmarkBuilderReconcile(b, "mariadb", mariadb.StatefulSet)
	benchmarkBuilderReconcile(b, "provider", provider.Deployment)
}

func BenchmarkReconcileAllObjects(b *testing.B) {
	for _, c := range testutil.LoadCases(b, "") {
		if !strings.Contains(c.Name, "baseline") || strings.HasSuffix(c.Name, "default") {
			instance := testutil.ParseSpecs(b, c.Text)[0]
			benchmarkReconcile(b, c.Name, func() []workload.Object { return testutil.Must(instance.BuildObjects()) })
		}
	}
}
