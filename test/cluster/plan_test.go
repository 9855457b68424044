package cluster

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/controller/controllerutil"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/glance"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/manifest"
	"github.com/setwright/setwright/mariadb"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

// isPrivileged reports whether instance has privileged pods, which the API server of test/testbed rejects.
func isPrivileged(instance workload.Workload) bool {
	spec, isGlance := instance.(*glance.Spec)
	return isGlance && spec.Privileged
}

// buildObjectsInNamespace builds the objects of instance in the test's namespace, or returns nil if it is
// invalid. It clears node ports, which are cluster-wide and would conflict between tests.
func (ns *testNamespace) buildObjectsInNamespace(instance workload.Workload) []workload.Object {
	instance = instance.DeepCopyWorkload()
	instance.GetSharedSpec().Namespace = ns.namespace
	objects, _ := instance.BuildObjects()
	for _, service := range workload.Select[*corev1.Service](objects) {
		service.Spec.Ports[0].NodePort = 0
	}
	return objects
}

func serverSideApply(ctx context.Context, object workload.Object) error {
	text, err := manifest.YAML(object)
	if err != nil {
		return err
	}
	return api.Patch(ctx, object, client.RawPatch(types.ApplyPatchType, text), client.FieldOwner("my-operator"), client.ForceOwnership)
}

func createOrUpdate(ctx context.Context, desired *appsv1.StatefulSet, options plan.Options) (controllerutil.OperationResult, error) {
	statefulSet := &appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{Name: desired.Name, Namespace: desired.Namespace}}
	return controllerutil.CreateOrUpdate(ctx, api, statefulSet, func() error { return plan.Mutate(statefulSet, desired, options) })
}

func TestPlanIsEmptyAfterEachCaseIsApplied(t *testing.T) {
	ns := newParallelNamespace(t).forbidPodsAndPVCs()
	ns.requireNoError(installCRDs())
	applyMethods := map[string]func([]workload.Object){
		"a plan": func(objects []workload.Object) { ns.applyPlanWithRetries(objects, plan.Options{}) },
		"kubectl apply": func(objects []workload.Object) {
			ns.requireOutput(ns.runKubectlWithError(string(testutil.Must(manifest.YAML(objects...))), "apply", "-f", "-"))
		},
		"server-side apply": func(objects []workload.Object) {
			for _, object := range objects {
				ns.requireNoError(serverSideApply(t.Context(), object))
			}
		},
	}
	for _, c := range testutil.LoadCases(t, "") {
		instance := testutil.ParseSpecs(t, c.Text)[0]
		if isPrivileged(instance) {
			continue
		}
		for method, apply := range applyMethods {
			apply(ns.buildObjectsInNamespace(instance))
			if steps := ns.makePlan(ns.buildObjectsInNamespace(instance), plan.Options{}); len(steps.Changes()) > 0 {
				t.Errorf("case %s, applied with %s: expected an empty plan, actual:\n%v", c.Name, method, steps)
			}
			ns.deleteObjects(ns.buildObjectsInNamespace(instance))
		}
	}
}

// getRevisions returns the update revision of each StatefulSet and Deployment, by name.
func (ns *testNamespace) getRevisions() map[string]string {
	revisions := map[string]string{}
	for interval := 10 * time.Millisecond; interval < time.Minute; interval *= 2 {
		var statefulSets appsv1.StatefulSetList
		var deployments appsv1.DeploymentList
		ns.requireNoError(api.List(ns.Context(), &statefulSets, client.InNamespace(ns.namespace)))
		ns.requireNoError(api.List(ns.Context(), &deployments, client.InNamespace(ns.namespace)))
		isObserved := true
		for _, statefulSet := range statefulSets.Items {
			revisions[statefulSet.Name], isObserved = statefulSet.Status.UpdateRevision, isObserved && statefulSet.Status.ObservedGeneration == statefulSet.Generation
		}
		for _, deployment := range deployments.Items {
			revisions[deployment.Name] = deployment.Annotations["deployment.kubernetes.io/revision"]
			isObserved = isObserved && deployment.Status.ObservedGeneration == deployment.Generation && revisions[deployment.Name] != ""
		}
		if isObserved {
			return revisions
		}
		time.Sleep(interval)
	}
	ns.Fatal("timed out waiting for status.observedGeneration to equal metadata.generation")
	return nil
}

func TestRandomChanges(t *testing.T) {
	ns, g, repairOptions := newParallelNamespace(t).forbidPodsAndPVCs(), testutil.NewGenerator(t, 6), plan.Options{Repair: true}
	counts, pairCount := map[string]int{}, 40
	if longTestsEnabled {
		pairCount = 300
	}
	for pair := 0; counts["applied"] < pairCount; pair++ {
		first := testutil.GenerateValidSpec(func() workload.Workload { return g.ReplaceFields(g.PickCase(), g.IntN(6)) })
		first.GetSharedSpec().Name, first.GetSharedSpec().Owner = fmt.Sprint("pair-", pair), nil
		second := g.ReplaceFields(first, 1+g.IntN(3))
		second.GetSharedSpec().Owner = nil
		if isPrivileged(first) || isPrivileged(second) || ns.buildObjectsInNamespace(first) == nil || ns.buildObjectsInNamespace(second) == nil {
			continue
		}
		ns.applyPlanWithRetries(ns.buildObjectsInNamespace(first), repairOptions)
		oldRevisions := ns.getRevisions()
		steps := ns.applyPlanWithRetries(ns.buildObjectsInNamespace(second), repairOptions)
		if steps.Has(plan.Refuse) {
			counts["refused"]++
		} else if counts["applied"]++; len(ns.makePlan(ns.buildObjectsInNamespace(second), repairOptions).Changes()) > 0 {
			t.Fatalf("spec pair %d: after the plan\n%vthe next plan is\n%vexpected no changes", pair, steps, ns.makePlan(ns.buildObjectsInNamespace(second), repairOptions))
		}
		for name, revision := range oldRevisions {
			isRestartPlanned := slices.ContainsFunc(steps, func(s plan.Step) bool { return s.Name == name && s.RestartsPods && s.Object != nil })
			counts[fmt.Sprint("restarts=", isRestartPlanned)]++
			// The Deployment controller may update observedGeneration before it creates the revision.
			ns.waitUntil(10*time.Second, func() error {
				if newRevision := ns.getRevisions()[name]; newRevision != "" && isRestartPlanned != (newRevision != revision) {
					return fmt.Errorf("spec pair %d: the revision of %s was %s and is %s, which contradicts RestartsPods in the plan:\n%v", pair, name, revision, newRevision, steps)
				}
				return nil
			})
		}
		if counts[first.GetDescriptor().Kind]++; steps.Has(plan.Recreate) {
			counts["recreating"]++
		}
		ns.deleteObjects(append(ns.buildObjectsInNamespace(first), ns.buildObjectsInNamespace(second)...))
	}
	t.Log(counts)
}

func TestStorageExpansionKeepsPodsRunning(t *testing.T) {
	ns := newParallelNamespace(t)
	ns.installSpec(ns.buildEtcdSpec())
	ns.waitForStatefulSet("store", 3, defaultTimeout)
	restartCounts, expandedSpec := ns.getRestartCounts(getPodNames("store", 0, 1, 2)...), ns.buildEtcdSpec("storage: {size: 8Gi}")
	text, err := ns.runPlan(expandedSpec)
	ns.requireNoError(checkContains(text+fmt.Sprint(err), "recreate StatefulSet"))
	ns.requireNoError(checkContains(fmt.Sprint(err), "exit status 1"))
	ns.applyPlanWithRetries(testutil.Must(etcd.Objects(testutil.ParseSpec[etcd.Spec](t, expandedSpec))), plan.Options{})
	ns.waitForStatefulSet("store", 3, defaultTimeout)
	ns.requireNoError(checkContains(ns.requireOutput(ns.runPlan(expandedSpec)), "no changes"))
	ns.requireNoError(checkContains(ns.getRestartCounts(getPodNames("store", 0, 1, 2)...), restartCounts))
	ns.requireNoError(checkContains(ns.runKubectl("get", "pvc", "-o", "jsonpath={..requests.storage}"), "8Gi 8Gi 8Gi"))
}

func TestRemovingGlanceCacheKeepsItsPVC(t *testing.T) {
	ns := newParallelNamespace(t)
	// Without a database the pod never becomes ready, but its spec still lists the volumes to
	// check.
	spec := testutil.ParseSpec[glance.Spec](t, ns.buildSpec("glance", "images", "image: "+getImage("busybox"), "noAuthentication: true", "skipDatabaseJobs: true",
		"database: {host: db, password: {secretName: db}, plaintext: true}", "imageCache: {size: 1Gi}"))
	ns.applyPlanWithRetries(testutil.Must(glance.Objects(spec)), plan.Options{})
	ns.waitUntil(defaultTimeout, func() error {
		return checkContains(ns.runKubectl("get", "pods", "-o", "jsonpath={..claimName}"), "glance-cache")
	})
	spec.ImageCache = nil
	ns.applyPlanWithRetries(testutil.Must(glance.Objects(spec)), plan.Options{})
	ns.waitUntil(defaultTimeout, func() error {
		return checkContains(ns.runKubectl("get", "pods", "-o", "jsonpath=[{..claimName}]"), "[glance-images-0]")
	})
	ns.requireNoError(checkContains(ns.runKubectl("get", "pvc", "-o", "name"), "glance-cache-images-0"))
	ns.requireNoError(checkContains(ns.makePlan(testutil.Must(glance.Objects(spec)), plan.Options{}).String(), "no changes"))
}

func TestCreateOrUpdateConverges(t *testing.T) {
	ns := newParallelNamespace(t).forbidPodsAndPVCs()
	spec := testutil.ParseSpec[mariadb.Spec](t, ns.buildGaleraSpec(3, "env: [{name: A}]"))
	var results []controllerutil.OperationResult
	for round := range 4 {
		if round == 2 {
			spec.Env = nil
		}
		ns.waitUntil(time.Minute, func() error {
			result, err := createOrUpdate(t.Context(), testutil.Must(mariadb.StatefulSet(spec)), plan.Options{Repair: true})
			if err == nil {
				results = append(results, result)
			}
			return err
		})
	}
	ns.requireNoError(checkContains(fmt.Sprint(results), "[created unchanged updated unchanged]"))
}
