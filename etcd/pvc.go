package etcd

import (
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// memberAnnotation is the key under which a PVC records the member whose data it
// holds. The value is CLUSTER_ID/MEMBER_ID in hexadecimal.
const memberAnnotation = "setwright.io/etcd-member"

// noMemberID is the MEMBER_ID in the annotation of a pod that is not a member.
const noMemberID = 0

func (s *clusterState) formatMemberAnnotation(memberID uint64) string {
	return fmt.Sprintf("%x/%x", s.ClusterID, memberID)
}

// getMemberAnnotation returns the value of memberAnnotation on the PVC with the given ordinal,
// or "" if the PVC or the annotation does not exist.
func (s *clusterState) getMemberAnnotation(ordinal int32) string {
	if s.pvcByOrdinal[ordinal] == nil {
		return ""
	}
	return s.pvcByOrdinal[ordinal].Annotations[memberAnnotation]
}

func (s *clusterState) annotateNextPVC() (Step, bool) {
	for ordinal := range int32(maxMembers) {
		switch member := s.memberByOrdinal[ordinal]; {
		case s.pvcByOrdinal[ordinal] == nil:
		case member != nil && member.Healthy && s.getMemberAnnotation(ordinal) != s.formatMemberAnnotation(member.ID):
			return s.newAnnotationStep(ordinal, member.ID), true
		case !s.isDesired(ordinal) && s.isRejoining(ordinal):
			return s.newAnnotationStep(ordinal, noMemberID), true
		}
	}
	return Step{}, false
}

func (s *clusterState) newAnnotationStep(ordinal int32, memberID uint64) Step {
	pvc, value := s.pvcByOrdinal[ordinal].DeepCopy(), s.formatMemberAnnotation(memberID)
	metav1.SetMetaDataAnnotation(&pvc.ObjectMeta, memberAnnotation, value)
	return Step{Action: MarkClaim, Claim: pvc, Reason: fmt.Sprintf("PersistentVolumeClaim %s lacks the annotation %s=%s", pvc.Name, memberAnnotation, value)}
}

// deleteNextPVC returns the step that deletes the next PVC of a removed member. It selects
// only PVCs that are annotated with this cluster's ID.
func (s *clusterState) deleteNextPVC() (Step, bool) {
	for ordinal := range int32(maxMembers) {
		// The StatefulSet recreates an undesired pod's PVC until it is scaled below that ordinal.
		wouldBeRecreated := !s.isDesired(ordinal) && ordinal < s.getHighestOrdinal()
		belongsToCluster := strings.HasPrefix(s.getMemberAnnotation(ordinal), fmt.Sprintf("%x/", s.ClusterID))
		if s.memberByOrdinal[ordinal] == nil && belongsToCluster && !wouldBeRecreated {
			pvc := s.pvcByOrdinal[ordinal].DeepCopy()
			pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: s.getPodName(ordinal), Namespace: s.spec.Namespace}}
			return Step{Action: DeleteClaim, Claim: pvc, Pod: pod, Reason: "PersistentVolumeClaim " + pvc.Name + " belongs to the removed member " + pod.Name}, true
		}
	}
	return Step{}, false
}

// hasForeignPVC reports whether the pod with the given ordinal, which is not a member, has a
// PVC that may hold another cluster's data. deleteNextPVC has already handled this cluster's
// annotations. Below the highest ordinal, a PVC without an annotation was created by the
// StatefulSet.
func (s *clusterState) hasForeignPVC(ordinal int32) bool {
	return s.pvcByOrdinal[ordinal] != nil && (s.getMemberAnnotation(ordinal) != "" || ordinal > s.getHighestOrdinal())
}
