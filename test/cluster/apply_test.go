package cluster

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/setwright/setwright/internal/convert"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

var liveKinds = []string{
	"ServiceAccount.v1.", "ConfigMap.v1.", "Service.v1.", "StatefulSet.v1.apps", "Deployment.v1.apps", "Job.v1.batch", "CronJob.v1.batch",
	"NetworkPolicy.v1.networking.k8s.io", "Ingress.v1.networking.k8s.io", "PodDisruptionBudget.v1.policy",
	"Role.v1.rbac.authorization.k8s.io", "RoleBinding.v1.rbac.authorization.k8s.io", "PersistentVolumeClaim.v1.", "StorageClass.v1.storage.k8s.io",
	"Certificate.v1.cert-manager.io", "ServiceMonitor.v1.monitoring.coreos.com", "Route.v1.route.openshift.io",
}

// listLiveObjects returns the namespace's objects of liveKinds, converted to their Go types.
func (ns *testNamespace) listLiveObjects() []workload.Object {
	ns.Helper()
	ns.requireNoError(installCRDs())
	var objects []workload.Object
	for _, name := range liveKinds {
		kind, _ := schema.ParseKindArg(name)
		list := &unstructured.UnstructuredList{}
		list.SetGroupVersionKind(*kind)
		ns.requireNoError(api.List(ns.Context(), list, client.InNamespace(ns.namespace)))
		ns.requireNoError(meta.EachListItem(list, func(item runtime.Object) error {
			objects = append(objects, testutil.Must(convert.ToTyped(item)).(workload.Object))
			return nil
		}))
	}
	return objects
}

func (ns *testNamespace) makePlan(desired []workload.Object, options plan.Options) plan.Plan {
	ns.Helper()
	return testutil.Must(plan.Make(desired, ns.listLiveObjects(), options))
}

// applyPlanWithRetries computes the plan for desired with options and executes it, and retries
// after a conflict with a controller's write. It returns the steps that succeeded.
func (ns *testNamespace) applyPlanWithRetries(desired []workload.Object, options plan.Options) plan.Plan {
	ns.Helper()
	var executedSteps plan.Plan
	for range 20 {
		steps, err := ns.makePlan(desired, options), error(nil)
		for _, step := range steps.Changes() {
			if err = ns.executeStep(step); err != nil {
				break
			}
			executedSteps = append(executedSteps, step)
		}
		if !apierrors.IsConflict(err) {
			if err != nil {
				ns.Fatalf("executing the plan returned %v, expected no error:\n%v", err, steps)
			}
			return executedSteps
		}
	}
	ns.Fatal("the plan had a write conflict in each of 20 attempts, expected one attempt to succeed")
	return nil
}

func (ns *testNamespace) executeStep(step plan.Step) error {
	ctx, strictValidation := ns.Context(), client.FieldValidation("Strict")
	switch step.Action {
	case plan.Update:
		return api.Patch(ctx, step.Object, client.RawPatch(plan.PatchType, step.Patch), strictValidation)
	case plan.Delete, plan.Recreate:
		if err := api.Delete(ctx, step.Object, &client.DeleteOptions{
			Preconditions: step.DeleteOptions.Preconditions, PropagationPolicy: step.DeleteOptions.PropagationPolicy,
		}); err != nil {
			return err
		}
		ns.waitUntilDeleted(step.Object)
	}
	if step.Action == plan.Create || step.Action == plan.Recreate {
		return api.Create(ctx, step.Object, strictValidation)
	}
	return nil
}

func (ns *testNamespace) waitUntilDeleted(object workload.Object) {
	ns.Helper()
	ns.waitUntil(defaultTimeout, func() error {
		if err := api.Get(ns.Context(), client.ObjectKeyFromObject(object), object.DeepCopyObject().(client.Object)); !apierrors.IsNotFound(err) {
			return fmt.Errorf("object %s still exists, expected NotFound: %w", object.GetName(), err)
		}
		return nil
	})
}

// forbidPodsAndPVCs creates a ResourceQuota that prevents controllers from creating pods and PVCs.
func (ns *testNamespace) forbidPodsAndPVCs() *testNamespace {
	zeroLimits := corev1.ResourceList{corev1.ResourcePods: resource.MustParse("0"), corev1.ResourcePersistentVolumeClaims: resource.MustParse("0")}
	quota := &corev1.ResourceQuota{ObjectMeta: metav1.ObjectMeta{Name: "none", Namespace: ns.namespace}, Spec: corev1.ResourceQuotaSpec{Hard: zeroLimits}}
	ns.requireNoError(api.Create(ns.Context(), quota))
	quota.Status = corev1.ResourceQuotaStatus{Hard: zeroLimits, Used: zeroLimits}
	ns.requireNoError(ignoreConflict(api.Status().Update(ns.Context(), quota)))
	return ns
}

func ignoreConflict(err error) error {
	if apierrors.IsConflict(err) {
		return nil
	}
	return err
}

// deleteObjects deletes each of objects concurrently.
func (ns *testNamespace) deleteObjects(objects []workload.Object) {
	var group sync.WaitGroup
	for _, object := range slices.Clone(objects) {
		group.Go(func() {
			ctx, cancel := context.WithTimeout(ns.Context(), time.Minute)
			defer cancel()
			_ = api.Delete(ctx, object, client.PropagationPolicy(metav1.DeletePropagationBackground)) // The object may not exist.
		})
	}
	group.Wait()
}
