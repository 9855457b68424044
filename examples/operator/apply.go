package main

import (
	"context"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/setwright/setwright/examples/operator/api"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

// periodicRequeue schedules a periodic reconcile, to detect changes that cause no watch event:
// certificate expiry and the servers' internal state.
var periodicRequeue = ctrl.Result{RequeueAfter: 5 * time.Second}

type operator struct {
	client.Client
	options plan.Options
}

// setIdentity derives spec's name, namespace and owner reference from resource, so that
// a custom resource cannot manage another's objects.
func setIdentity(spec *workload.Spec, resource metav1.Object, kind string) {
	spec.Name, spec.Namespace = resource.GetName(), resource.GetNamespace()
	spec.Owner = metav1.NewControllerRef(resource, api.GroupVersion.WithKind(kind))
}

// listLiveObjects lists the objects of every kind that plan.Make and etcd.NextStep read.
func (o operator) listLiveObjects(ctx context.Context, namespace string) ([]workload.Object, error) {
	var objects []workload.Object
	for _, list := range []client.ObjectList{
		&corev1.SecretList{}, &corev1.ServiceAccountList{}, &corev1.ConfigMapList{}, &corev1.ServiceList{},
		&networkingv1.NetworkPolicyList{}, &policyv1.PodDisruptionBudgetList{}, &appsv1.StatefulSetList{}, &batchv1.CronJobList{},
		&corev1.PersistentVolumeClaimList{}, &corev1.PodList{}, &storagev1.StorageClassList{},
		newUnstructuredList("cert-manager.io/v1", "Certificate"), newUnstructuredList("monitoring.coreos.com/v1", "ServiceMonitor"),
	} {
		scope := client.InNamespace(namespace)
		if _, clusterWide := list.(*storagev1.StorageClassList); clusterWide {
			scope = ""
		}
		if err := o.List(ctx, list, scope); err != nil && !meta.IsNoMatchError(err) { // The optional CRDs may not be installed.
			return nil, err
		}
		_ = meta.EachListItem(list, func(item runtime.Object) error { objects = append(objects, item.(workload.Object)); return nil })
	}
	return objects, nil
}

func newUnstructuredList(apiVersion, kind string) client.ObjectList {
	return &unstructured.UnstructuredList{Object: map[string]any{"apiVersion": apiVersion, "kind": kind + "List"}}
}

// applyObjects computes the plan from live to desired and executes its steps; repair sets
// plan.Options.Repair. It stops at the first error.
func (o operator) applyObjects(ctx context.Context, desired, live []workload.Object, repair bool) (plan.Plan, error) {
	o.options.Repair = repair
	steps, err := plan.Make(desired, live, o.options)
	for _, step := range steps.Changes() {
		ctrl.LoggerFrom(ctx).Info(step.String())
		if err := o.executePlanStep(ctx, step); err != nil {
			return steps, err
		}
	}
	return steps, err
}

func (o operator) executePlanStep(ctx context.Context, step plan.Step) error {
	switch step.Action {
	case plan.Create:
		return o.Create(ctx, step.Object)
	case plan.Update:
		return o.Patch(ctx, step.Object, client.RawPatch(plan.PatchType, step.Patch))
	case plan.Delete, plan.Recreate:
		err := client.IgnoreNotFound(o.Delete(ctx, step.Object, &client.DeleteOptions{
			Preconditions: step.DeleteOptions.Preconditions, PropagationPolicy: step.DeleteOptions.PropagationPolicy,
		}))
		if err != nil || step.Action == plan.Delete {
			return err
		}
		return o.Create(ctx, step.Object) // This fails while the old object is terminating; the next reconcile retries.
	}
	return nil
}

// applyWorkload applies the credential Secrets in a separate plan before the other
// objects, so that a rejected spec change does not block certificate renewal.
func applyWorkload[S any](ctx context.Context, o operator, resource metav1.Object, spec S, live []workload.Object,
	buildCredentials func(S, []*corev1.Secret, time.Time) ([]*corev1.Secret, error), buildObjects func(S) ([]workload.Object, error),
) (plan.Plan, error) {
	secrets, err := buildCredentials(spec, workload.Select[*corev1.Secret](live), time.Now())
	if err != nil {
		return nil, err
	}
	if _, err := o.applyObjects(ctx, workload.List(secrets), live, false); err != nil {
		return nil, err
	}
	desired, err := buildObjects(spec)
	if err != nil {
		return nil, err
	}
	return o.applyObjects(ctx, desired, live, resource.GetAnnotations()[api.GroupVersion.Group+"/repair"] == "true")
}
