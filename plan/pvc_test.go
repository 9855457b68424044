package plan_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

const missingPVCsRefusal = `cannot expand storage: PersistentVolumeClaims of template "data" are missing from the live objects | add the PersistentVolumeClaims and StorageClasses to the live objects`

func TestExpansionRequiresExpandablePVCs(t *testing.T) {
	const prefix = "cannot expand PersistentVolumeClaim data-a-0"
	for name, c := range map[string]struct {
		editLive        func(*corev1.PersistentVolumeClaim, *storagev1.StorageClass)
		expectedAction  plan.Action
		expectedReasons string
	}{
		"expansion not allowed": {func(_ *corev1.PersistentVolumeClaim, class *storagev1.StorageClass) { class.AllowVolumeExpansion = nil },
			plan.Refuse, prefix + `: StorageClass "standard" does not set allowVolumeExpansion` + restoreRemedy},
		"missing StorageClass": {func(_ *corev1.PersistentVolumeClaim, class *storagev1.StorageClass) { class.Name = "other" },
			plan.Refuse, prefix + `: StorageClass "standard" is missing from the live objects | add the StorageClasses to the live objects`},
		"PVC without StorageClass": {func(pvc *corev1.PersistentVolumeClaim, _ *storagev1.StorageClass) { pvc.Spec.StorageClassName = nil },
			plan.Refuse, prefix + ": spec.storageClassName is empty" + restoreRemedy},
		"missing PVC": {func(pvc *corev1.PersistentVolumeClaim, _ *storagev1.StorageClass) { pvc.Name = "other" }, plan.Refuse, missingPVCsRefusal},
		"unbound PVC": {func(pvc *corev1.PersistentVolumeClaim, _ *storagev1.StorageClass) {
			pvc.Status.Phase = corev1.ClaimPending
		}, plan.Wait, prefix + " until it is bound"},
	} {
		t.Run(name, func(t *testing.T) {
			server := installObjects(t, buildStorageStatefulSet("5Gi"))
			c.editLive(testutil.FindObject[*corev1.PersistentVolumeClaim](t, server.live, "data-a-0"), server.getStorageClass())
			steps := server.planObjects(buildStorageStatefulSet("9Gi"))
			assertEqual(t, summarizePlan(steps), string(c.expectedAction)+" StatefulSet spec.volumeClaimTemplates[data].spec")
			assertEqual(t, describeReasons(steps), c.expectedReasons)
		})
	}
}

func TestExpansionPatchesEverySmallerPVCOfTemplate(t *testing.T) {
	server := installObjects(t, buildStorageStatefulSet("5Gi"))
	original := testutil.FindObject[*corev1.PersistentVolumeClaim](t, server.live, "data-a-0")
	for _, edit := range []string{
		"{metadata: {name: data-a-7}}", "{metadata: {name: data-a-2}}", "{metadata: {name: data-a-x}}", "{metadata: {name: data-a-b-0}}",
		"{metadata: {name: data-a-3, namespace: other}}",
		"{metadata: {name: data-a-4}, spec: {resources: {requests: {storage: 9Gi}}}}",
		"{metadata: {name: data-a-5}, spec: {resources: {requests: {storage: 10Gi}}}}",
	} {
		server.live = append(server.live, applyMergePatch(original, edit))
	}
	server.live = append(server.live, original) // A duplicate entry must not produce a second step.
	steps := server.planObjects(buildStorageStatefulSet("9Gi"))
	server.executePlan(steps)
	var expanded []string
	for _, step := range steps {
		if step.Kind == "PersistentVolumeClaim" {
			pvc := testutil.FindObject[*corev1.PersistentVolumeClaim](t, server.live, step.Name)
			expanded = append(expanded, pvc.Name+"="+pvc.Spec.Resources.Requests.Storage().String())
		}
	}
	assertEqual(t, strings.Join(expanded, " "), "data-a-0=9Gi data-a-1=9Gi data-a-2=9Gi data-a-7=9Gi")
}

func TestExpansionOfStoppedStatefulSetRequiresStorageObjects(t *testing.T) {
	buildStopped := func(size string) workload.Object {
		return applyMergePatch(buildStorageStatefulSet(size), "{spec: {replicas: 0}}")
	}
	server := installObjects(t, buildStopped("5Gi"))
	assertEqual(t, describeReasons(server.planObjects(buildStopped("9Gi"))), recreateReason)
	server.live = []workload.Object{server.getStatefulSet()}
	assertEqual(t, describeReasons(server.planObjects(buildStopped("9Gi"))), missingPVCsRefusal)
	server.live = append(server.live, &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: "other-0"}})
	assertEqual(t, describeReasons(server.planObjects(buildStopped("9Gi"))), recreateReason)
}

func TestMakeUpdatesDesiredPVC(t *testing.T) {
	const before, bound, path = "resources: {requests: {storage: 5Gi}}", "{status: {phase: Bound}}", " PersistentVolumeClaim spec.resources.requests[storage]"
	runManifestCases(t, "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: a}, spec: {storageClassName: standard, %s}}", map[string]manifestCase{
		"larger":          {before: before, liveEdit: bound, after: "resources: {requests: {storage: 6Gi}}", expected: "update" + path},
		"larger, unbound": {before: before, after: "resources: {requests: {storage: 6Gi}}", expected: "wait" + path, expectedReasons: "cannot expand PersistentVolumeClaim a until it is bound"},
		"smaller": {before: before, liveEdit: bound, after: "resources: {requests: {storage: 4Gi}}", expected: "refuse" + path,
			expectedReasons: "PersistentVolumeClaim a: cannot reduce storage from 5Gi to 4Gi" + restoreRemedy},
		"mutable field": {before: before, after: before + ", volumeAttributesClassName: fast", expected: "update PersistentVolumeClaim spec.volumeAttributesClassName"},
		"immutable field": {before: before, after: before + ", volumeName: v", expected: "refuse PersistentVolumeClaim spec.volumeName",
			expectedReasons: "PersistentVolumeClaim a: every spec field except resources.requests.storage is immutable" + restoreRemedy},
	})
}
