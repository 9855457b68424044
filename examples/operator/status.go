package main

import (
	"context"

	appsv1 "k8s.io/api/apps/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/setwright/setwright/examples/operator/api"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

// updateStatus sets the Applied and Ready conditions, and writes status if it differs
// from liveStatus. A non-empty pendingMessage makes Ready false.
func (o operator) updateStatus(ctx context.Context, resource client.Object, status *api.Status, liveStatus api.Status, steps plan.Plan, pendingMessage string, err error) (ctrl.Result, error) {
	applied := steps.Condition(resource.GetGeneration())
	if err != nil {
		applied.Status, applied.Reason, applied.Message = metav1.ConditionFalse, "Failed", err.Error()
	}
	ready := metav1.Condition{Type: "Ready", Status: metav1.ConditionTrue, Reason: "Ready", ObservedGeneration: resource.GetGeneration()}
	if pendingMessage != "" || applied.Status != metav1.ConditionTrue {
		ready.Status, ready.Reason, ready.Message = metav1.ConditionFalse, "Pending", pendingMessage
	}
	meta.SetStatusCondition(&status.Conditions, applied)
	meta.SetStatusCondition(&status.Conditions, ready)
	if equality.Semantic.DeepEqual(liveStatus, *status) {
		return periodicRequeue, nil
	}
	return periodicRequeue, client.IgnoreNotFound(o.Status().Update(ctx, resource))
}

func getUnreadyMessage(live []workload.Object, statefulSetName string) string {
	if workload.SetReady(workload.Named[*appsv1.StatefulSet](live, statefulSetName)) {
		return ""
	}
	return "StatefulSet " + statefulSetName + " has pods that are not updated or not ready"
}
