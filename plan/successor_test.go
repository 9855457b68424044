package plan_test

import (
	"fmt"
	"math"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/testutil"
)

const recreateReason = "an immutable field changes; the pods and PersistentVolumeClaims are preserved"

func TestRecreateStatefulSetResumesAfterInterruption(t *testing.T) {
	const after = glanceRBDSpec + "storage: {size: 20Gi}"
	const cleanup = "; delete ConfigMap"
	const recreate = "recreate StatefulSet spec.volumeClaimTemplates[glance].spec" + cleanup
	const allSteps = "update PersistentVolumeClaim spec.resources.requests[storage]; create ConfigMap; " + recreate
	// The slice index is the number of writes that succeed before the interruption.
	for writeCount, expectedRemainder := range []string{allSteps, "create ConfigMap; " + recreate, recreate, "create StatefulSet" + cleanup, "delete ConfigMap", ""} {
		t.Run(fmt.Sprint(writeCount, " writes"), func(t *testing.T) {
			server := installSpec(t, glanceRBDSpec)
			server.getStatefulSet().Spec.Replicas = ptr.To[int32](7)
			server.getStatefulSet().Spec.Template.Annotations["kubectl.kubernetes.io/restartedAt"] = "earlier"
			template, podUID := server.getStatefulSet().Spec.Template, server.pods["images-0"].uid
			server.remainingWrites = writeCount
			server.executePlan(server.assertPlan(after, allSteps))
			server.remainingWrites = math.MaxInt
			server.executePlan(server.assertPlan(after, expectedRemainder))
			server.assertPlan(after, "")

			spec := server.getStatefulSet().Spec
			assertEqual(t, *spec.Replicas, 7)
			assertEqual(t, cmp.Diff(template, spec.Template), "")
			assertEqual(t, spec.VolumeClaimTemplates[0].Spec.Resources.Requests.Storage().String(), "20Gi")
			assertEqual(t, server.pods["images-0"].uid, podUID)
		})
	}
}

func TestRecreateStatefulSetKeepsPods(t *testing.T) {
	server := installObjects(t, parseObject(fmt.Sprintf(statefulSetFormat, "spec: {serviceName: old}")))
	podUID := server.pods["a-0"].uid
	steps := server.planObjects(parseObject(fmt.Sprintf(statefulSetFormat, "spec: {serviceName: new}")))
	assertEqual(t, summarizePlan(steps), "create ConfigMap; recreate StatefulSet spec.serviceName; delete ConfigMap")
	assertEqual(t, describeReasons(steps), recreateReason)
	server.executePlan(steps)
	assertEqual(t, *server.pods["a-0"], fakePod{uid: podUID, ownerUID: server.getStatefulSet().UID})
}

// interruptRecreate returns a server on which an expansion to 9Gi stopped after writeCount writes.
func interruptRecreate(t *testing.T, writeCount int) *fakeServer {
	server := installObjects(t, buildStorageStatefulSet("5Gi"))
	server.remainingWrites = writeCount
	server.executePlan(server.planObjects(buildStorageStatefulSet("9Gi")))
	server.remainingWrites = math.MaxInt
	return server
}

func TestResumeRecreateChecksDesiredAgainstReplacement(t *testing.T) {
	const expandPVC = "update PersistentVolumeClaim spec.resources.requests[storage]; "
	const resumeReason = "this step completes an interrupted recreation"
	for name, c := range map[string]struct {
		size                      string
		editConfigMap             func(*corev1.ConfigMap)
		expected, expectedReasons string
	}{
		"same size":   {"9Gi", nil, "create StatefulSet; delete ConfigMap", resumeReason},
		"larger size": {"10Gi", nil, expandPVC + expandPVC + "create StatefulSet spec.volumeClaimTemplates[data].spec; delete ConfigMap", resumeReason},
		"smaller size": {"5Gi", nil, "refuse StatefulSet spec.volumeClaimTemplates[data].spec",
			`PersistentVolumeClaim template "data": cannot reduce storage from 9Gi to 5Gi` + restoreRemedy},
		"invalid successor":       {"5Gi", func(configMap *corev1.ConfigMap) { configMap.Data = nil }, "create StatefulSet; delete ConfigMap", ""},
		"missing successor label": {"5Gi", func(configMap *corev1.ConfigMap) { configMap.Labels = nil }, "create StatefulSet", ""},
	} {
		t.Run(name, func(t *testing.T) {
			server := interruptRecreate(t, 4)
			if c.editConfigMap != nil {
				c.editConfigMap(testutil.FindObject[*corev1.ConfigMap](t, server.live, "a-successor"))
			}
			steps := server.planObjects(buildStorageStatefulSet(c.size))
			assertEqual(t, summarizePlan(steps), c.expected)
			assertEqual(t, describeReasons(steps), c.expectedReasons)
			server.executePlan(steps)
		})
	}
}

func TestReplacementIsRetainedWhileStatefulSetIsBlocked(t *testing.T) {
	server := interruptRecreate(t, 3)
	assertEqual(t, summarizePlan(server.planObjects(buildStorageStatefulSet("1Gi"))), "refuse StatefulSet spec.volumeClaimTemplates[data].spec")
	server.getStatefulSet().DeletionTimestamp = &metav1.Time{}
	assertEqual(t, summarizePlan(server.planObjects(buildStorageStatefulSet("9Gi"))), "wait StatefulSet")
}

func TestReplacementConfigMapHasWorkloadLabelAndOwner(t *testing.T) {
	const spec = etcdSpec + "owner: {apiVersion: v1, kind: Thing, name: a, uid: u}\n"
	configMap := findStep(installSpec(t, spec).planSpec(spec+"storage: {size: 9Gi}").Changes(), "ConfigMap").Object
	assertEqual(t, configMap.GetNamespace()+"/"+configMap.GetName(), "demo/store-successor")
	assertEqual(t, fmt.Sprint(configMap.GetLabels()), "map[setwright.io/successor:true setwright.io/workload:etcd.store]")
	assertEqual(t, configMap.GetOwnerReferences()[0].UID, "u")
}
