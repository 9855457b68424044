package etcd

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/workload"
)

// clusterState is the observed state of a cluster, indexed by pod ordinal.
type clusterState struct {
	*builder
	Observed
	// statefulSet and each element of the per-ordinal arrays are nil if the corresponding
	// object or etcd member does not exist.
	statefulSet     *appsv1.StatefulSet
	memberByOrdinal [maxMembers]*Member
	pvcByOrdinal    [maxMembers]*corev1.PersistentVolumeClaim
	// listedOrdinals are the pod ordinals in the member list of the live ConfigMap.
	listedOrdinals []int32
	// isBootstrapping is true until the initial member list has been replaced by the ConfigMap
	// NAME-members.
	isBootstrapping bool
}

// newClusterState indexes observed by pod ordinal. It also copies the live member list into
// b.spec, so that applying b.spec does not scale the cluster.
func newClusterState(b *builder, observed Observed) (*clusterState, error) {
	s := &clusterState{builder: b, Observed: observed, statefulSet: workload.Named[*appsv1.StatefulSet](observed.Live, b.spec.Name)}
	if err := s.indexMembers(); err != nil {
		return nil, err
	}
	for ordinal := range int32(maxMembers) {
		s.pvcByOrdinal[ordinal] = workload.Named[*corev1.PersistentVolumeClaim](s.Live, "data-"+s.getPodName(ordinal))
	}
	s.listedOrdinals, s.isBootstrapping = s.readLiveMemberList()
	switch {
	case len(s.listedOrdinals) == 0:
		s.listedOrdinals = getFirstOrdinals(s.desiredReplicas)
	case s.isBootstrapping:
		s.spec.Replicas = ptr.To(int32(len(s.listedOrdinals)))
	default:
		s.spec.Membership = &Membership{Members: s.listedOrdinals}
	}
	return s, nil
}

func (s *clusterState) indexMembers() error {
	for i, member := range s.Members {
		matches := selectOrdinals(func(ordinal int32) bool { return slices.Contains(member.PeerURLs, s.getPeerURL(ordinal)) })
		if len(matches) != 1 || s.memberByOrdinal[matches[0]] != nil {
			return fmt.Errorf("etcd member %x with peer URLs %v does not correspond to one pod of StatefulSet %s", member.ID, member.PeerURLs, s.spec.Name)
		}
		s.memberByOrdinal[matches[0]] = &s.Members[i]
	}
	return nil
}

// readLiveMemberList reads the member list from the live ConfigMap, or from the StatefulSet if
// the ConfigMap has been deleted.
func (s *clusterState) readLiveMemberList() (ordinals []int32, isBootstrapping bool) {
	configMap := cmp.Or(
		workload.Named[*corev1.ConfigMap](s.Live, s.spec.Name+membersSuffix),
		workload.Named[*corev1.ConfigMap](s.Live, s.spec.Name+initialMembersSuffix))
	switch {
	case configMap != nil:
		entries := strings.Split(configMap.Data[initialClusterKey], ",")
		ordinals = selectOrdinals(func(ordinal int32) bool { return slices.Contains(entries, s.formatInitialClusterEntry(ordinal)) })
		return ordinals, configMap.Data[clusterStateKey] != "existing"
	case s.statefulSet != nil:
		ordinals = getFirstOrdinals(ptr.Deref(s.statefulSet.Spec.Replicas, 1))
		return ordinals, workload.ParseGuards(s.statefulSet.Annotations)["members"].Rule != workload.Managed
	}
	return nil, true
}

func (s *clusterState) isDesired(ordinal int32) bool { return ordinal < s.desiredReplicas }

// getHighestOrdinal returns the highest ordinal in s.spec.Membership, which computeStep must have set.
func (s *clusterState) getHighestOrdinal() int32 { return slices.Max(s.spec.Membership.Members) }

// findUnhealthyMember returns the pod name of the unhealthy member with the lowest ordinal.
func (s *clusterState) findUnhealthyMember() (podName string, found bool) {
	for ordinal, member := range s.memberByOrdinal {
		if member != nil && !member.Healthy {
			return s.getPodName(int32(ordinal)), true
		}
	}
	return "", false
}

// isRejoining reports whether the pod with the given ordinal is listed in the ConfigMap but is
// not a member, as happens after it removes its old member and before it adds a new one. A
// desired pod stays listed so that it can add itself. An undesired pod stays listed until its
// new PVC is annotated, so that the PVC can be deleted later.
func (s *clusterState) isRejoining(ordinal int32) bool {
	hasUnannotatedPVC := s.pvcByOrdinal[ordinal] != nil && s.getMemberAnnotation(ordinal) == ""
	return s.memberByOrdinal[ordinal] == nil && slices.Contains(s.listedOrdinals, ordinal) && (s.isDesired(ordinal) || hasUnannotatedPVC)
}
