package main

import (
	"context"
	"errors"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/setwright/setwright/examples/operator/api"
	"github.com/setwright/setwright/mariadb"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

type galeraReconciler struct{ operator }

func (r galeraReconciler) Reconcile(ctx context.Context, resource *api.Galera) (ctrl.Result, error) {
	live, err := r.listLiveObjects(ctx, resource.Namespace)
	if err != nil || resource.DeletionTimestamp != nil {
		return ctrl.Result{}, err
	}
	spec, liveStatus := resource.Spec, *resource.Status.DeepCopy()
	setIdentity(&spec.Spec, resource, "Galera")
	spec.Writer = resource.Status.Writer
	spec.Writer = mariadb.Writer(spec, workload.Select[*corev1.Pod](live))
	resource.Status.Writer = spec.Writer
	steps, err := applyWorkload(ctx, r.operator, resource, spec, live, mariadb.Credentials, mariadb.Objects)
	if err != nil || steps.Has(plan.Refuse) {
		err = errors.Join(err, r.patchWriterSelector(ctx, workload.Named[*corev1.Service](live, spec.Name), spec.Writer))
	}
	return r.updateStatus(ctx, resource, &resource.Status, liveStatus, steps, getUnreadyMessage(live, spec.Name+"-galera"), err)
}

// patchWriterSelector sets the selector of the client Service live to the pod named writer, so
// that failover works while the spec cannot be applied.
func (r galeraReconciler) patchWriterSelector(ctx context.Context, live *corev1.Service, writer string) error {
	if live == nil || writer == "" || live.Spec.Selector == nil || live.Spec.Selector[appsv1.StatefulSetPodNameLabel] == writer {
		return nil
	}
	service := live.DeepCopy()
	service.Spec.Selector[appsv1.StatefulSetPodNameLabel] = writer
	return r.Patch(ctx, service, client.MergeFrom(live))
}
