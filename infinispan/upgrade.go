package infinispan

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/workload"
)

// UpgradeRequired reports whether the servers of spec cannot join those of the live
// statefulSet. If so, the change requires a full stop instead of a rolling update.
func UpgradeRequired(spec Spec, statefulSet *appsv1.StatefulSet) (bool, error) {
	return buildObject(&spec, func(b *clusterBuilder) bool { return b.isUpgradeRequired(statefulSet) })
}

func (b *clusterBuilder) isUpgradeRequired(statefulSet *appsv1.StatefulSet) bool {
	return statefulSet != nil && workload.ParseGuards(statefulSet.Annotations)[protocolGuard].Value != b.getProtocolID()
}

// validateUpgrade rejects changes from live to desired that would lose data. An upgrade
// deletes the live StatefulSet, so no plan compares it with the desired one.
func (b *clusterBuilder) validateUpgrade(desired, live *appsv1.StatefulSet) {
	var liveVersion workload.Version
	_, err := fmt.Sscanf(workload.ParseGuards(live.Annotations)[versionGuard].Value, "%d.%d", &liveVersion.Major, &liveVersion.Minor)
	if err == nil && !b.Version().IsAtLeast(liveVersion.Major, liveVersion.Minor, 0) {
		b.Refuse(field.Invalid(field.NewPath("version"), b.spec.Version, "must not be lower than the live version "+liveVersion.FormatSeries()+
			"; if that version never started, remove the annotation "+workload.GetGuardAnnotationKey(versionGuard)+" from the StatefulSet"))
	}
	if !equality.Semantic.DeepEqual(desired.Spec.Selector, live.Spec.Selector) {
		b.Refuse(field.Forbidden(field.NewPath("selector"),
			"must equal the live StatefulSet's selector during an upgrade: "+metav1.FormatLabelSelector(live.Spec.Selector)))
	}
	if !slices.EqualFunc(desired.Spec.VolumeClaimTemplates, live.Spec.VolumeClaimTemplates, arePVCTemplatesEqual) {
		b.Refuse(field.Forbidden(field.NewPath("storage"),
			"cannot change during an upgrade; use the live size, className and legacyVolumeName, and expand the storage afterwards"))
	}
}

func arePVCTemplatesEqual(a, b corev1.PersistentVolumeClaim) bool {
	return a.Name == b.Name && equality.Semantic.DeepEqual(a.Spec.StorageClassName, b.Spec.StorageClassName) &&
		equality.Semantic.DeepEqual(a.Spec.Resources.Requests, b.Spec.Resources.Requests)
}

// HasLegacyVolume reports whether pvcs contains a PersistentVolumeClaim that an early
// upstream operator created for the cluster name. If so, set LegacyVolumeName.
func HasLegacyVolume(name string, pvcs []*corev1.PersistentVolumeClaim) bool {
	return slices.ContainsFunc(pvcs, func(pvc *corev1.PersistentVolumeClaim) bool {
		ordinal, found := strings.CutPrefix(pvc.Name, name+"-"+name+"-")
		_, err := strconv.ParseUint(ordinal, 10, 31)
		return found && err == nil
	})
}
