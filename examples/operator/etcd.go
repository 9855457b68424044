package main

import (
	"cmp"
	"context"
	"time"

	clientv3 "go.etcd.io/etcd/client/v3"
	"go.uber.org/zap"
	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/examples/operator/api"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

// requestTimeout limits each read from etcd. With a shorter timeout, a member under load
// would be reported as unhealthy and the Ready condition would flap.
const requestTimeout = 4 * time.Second

type etcdReconciler struct{ operator }

func (r etcdReconciler) Reconcile(ctx context.Context, resource *api.Etcd) (ctrl.Result, error) {
	live, err := r.listLiveObjects(ctx, resource.Namespace)
	if err != nil || resource.DeletionTimestamp != nil {
		return ctrl.Result{}, err
	}
	spec, liveStatus := resource.Spec, *resource.Status.DeepCopy()
	setIdentity(&spec.Spec, resource, "Etcd")
	observed := etcd.Observed{Live: live}
	etcdClient, err := newEtcdClient(spec, live)
	if err == nil { // The client certificate does not exist before the first apply.
		defer func() { _ = etcdClient.Close() }()
		observed.ClusterID, observed.Members = listMembers(ctx, etcdClient)
	}
	var steps plan.Plan
	step, err := etcd.NextStep(spec, observed)
	if err == nil {
		steps, err = applyWorkload(ctx, r.operator, resource, step.Spec, live, etcd.Credentials, etcd.Objects)
	}
	if err == nil && !steps.Has(plan.Refuse) {
		err = r.executeMembershipStep(ctx, etcdClient, step)
	}
	return r.updateStatus(ctx, resource, &resource.Status, liveStatus, steps, cmp.Or(step.Reason, getUnreadyMessage(live, spec.Name)), err)
}

func newEtcdClient(spec etcd.Spec, live []workload.Object) (*clientv3.Client, error) {
	endpoint, tlsConfig, err := etcd.Connection(spec, workload.Select[*corev1.Secret](live))
	if err != nil {
		return nil, err
	}
	return clientv3.New(clientv3.Config{Endpoints: []string{endpoint}, TLS: tlsConfig, Logger: zap.NewNop()})
}

// listMembers returns etcd's member list with each member's health, or zero values if the
// request through etcdClient fails.
func listMembers(ctx context.Context, etcdClient *clientv3.Client) (clusterID uint64, members []etcd.Member) {
	listCtx, cancel := context.WithTimeout(ctx, requestTimeout)
	defer cancel()
	list, err := etcdClient.MemberList(listCtx)
	if err != nil {
		return 0, nil
	}
	for _, m := range list.Members {
		member := etcd.Member{ID: m.ID, Name: m.Name, PeerURLs: m.PeerURLs, IsLearner: m.IsLearner}
		if len(m.ClientURLs) > 0 {
			statusCtx, cancel := context.WithTimeout(ctx, requestTimeout)
			status, err := etcdClient.Status(statusCtx, m.ClientURLs[0])
			member.Healthy = err == nil && status.Leader != 0 && status.Header.MemberId == m.ID
			cancel()
		}
		members = append(members, member)
	}
	return list.Header.ClusterId, members
}

func (r etcdReconciler) executeMembershipStep(ctx context.Context, etcdClient *clientv3.Client, step etcd.Step) (err error) {
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	switch step.Action {
	case etcd.AddLearner:
		_, err = etcdClient.MemberAddAsLearner(ctx, []string{step.PeerURL})
	case etcd.Promote:
		_, err = etcdClient.MemberPromote(ctx, step.MemberID)
	case etcd.Remove:
		_, err = etcdClient.MemberRemove(ctx, step.MemberID)
	case etcd.MarkClaim:
		err = r.Update(ctx, step.Claim)
	case etcd.DeleteClaim:
		if err = client.IgnoreNotFound(r.Delete(ctx, step.Claim, client.Preconditions{UID: &step.Claim.UID})); err == nil {
			err = client.IgnoreNotFound(r.Delete(ctx, step.Pod))
		}
	}
	return err
}
