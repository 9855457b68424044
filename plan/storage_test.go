package plan_test

import (
	"fmt"
	"testing"

	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

// buildStorageStatefulSet returns a StatefulSet with two replicas and the PVC template "data",
// which requests size.
func buildStorageStatefulSet(size string) workload.Object {
	return parseObject(fmt.Sprintf(statefulSetFormat, "spec: {replicas: 2, "+formatPVCTemplate(size, "")+"}"))
}

func formatPVCTemplate(size, extraFields string) string {
	return "volumeClaimTemplates: [{metadata: {name: data}, spec: {resources: {requests: {storage: " + size + "}}, " + extraFields + "}}]"
}

func TestCheckStorageComparesPVCTemplates(t *testing.T) {
	const (
		subject, path = `PersistentVolumeClaim template "data"`, " StatefulSet spec.volumeClaimTemplates[data]"
		recreated     = "create ConfigMap; recreate" + path + "; delete ConfigMap"
		addRefusal    = subject + " cannot be added while pods are running | "
		scaleRemedy   = "scale to zero first: apply the previous spec with replicas: 0"
		emptyDir      = "template: {spec: {volumes: [{name: data, emptyDir: {}}]}}, "
		otherVolumes  = "template: {spec: {volumes: [{name: other, emptyDir: {}}, {name: data, hostPath: {path: /}}]}}, "
	)
	template := formatPVCTemplate("5Gi", "")
	runManifestCases(t, fmt.Sprintf(statefulSetFormat, "spec: {%s}"), map[string]manifestCase{
		"equal quantity and default volumeMode": {before: formatPVCTemplate("5120Mi", "volumeMode: Filesystem"), after: template, expected: "update StatefulSet" + annotationUpdate},
		"smaller size": {before: template, after: formatPVCTemplate("4Gi", ""), expected: "refuse" + path + ".spec",
			expectedReasons: subject + ": cannot reduce storage from 5Gi to 4Gi" + restoreRemedy},
		"ignored": {before: template, after: formatPVCTemplate("4Gi", ""), options: plan.Options{Ignore: []string{"spec.volumeClaimTemplates"}}},
		"storage class": {before: template, after: formatPVCTemplate("5Gi", "storageClassName: ''"), expected: "refuse" + path + ".spec",
			expectedReasons: subject + `: cannot change storageClassName from unset to "" | set the spec's storage class to the live value ("" differs from unset), or restore a backup into a new workload`},
		"access modes": {before: template, after: formatPVCTemplate("9Gi", "accessModes: [ReadWriteMany]"), expected: "refuse" + path + ".spec",
			expectedReasons: subject + ": every spec field except resources.requests.storage is immutable" + restoreRemedy},
		"removed":             {before: template, expected: "refuse" + path, expectedReasons: "removing " + subject + " would orphan the data on its volumes" + restoreRemedy},
		"removed disposable":  {before: template, liveEdit: "{metadata: {annotations: {setwright.io/disposable-claim: data}}}", expected: recreated, expectedReasons: recreateReason},
		"added while stopped": {before: "replicas: 0", after: "replicas: 0, " + template, expected: recreated, expectedReasons: recreateReason},
		"added while pods terminate": {before: "replicas: 0", liveEdit: "{status: {replicas: 1}}", after: "replicas: 0, " + template,
			expected: "refuse" + path, expectedReasons: addRefusal + scaleRemedy},
		"added before pods start": {before: otherVolumes, liveEdit: "{status: {replicas: 0}}", after: otherVolumes + template, expected: "refuse" + path, expectedReasons: addRefusal + scaleRemedy},
		"added over emptyDir": {before: emptyDir, after: emptyDir + template, expected: "refuse" + path,
			expectedReasons: addRefusal + "restore a backup into a new workload; stopping the pods would erase the data in the emptyDir volume"},
	})
}

func TestCheckStorageDoesNotSuggestStoppingEphemeralGalera(t *testing.T) {
	step := findStep(installSpec(t, galeraSpec+"storage: {ephemeral: true}").planSpec(galeraSpec), "StatefulSet")
	assertEqual(t, step.Remedy, "restore a backup into a new workload; stopping the pods would erase the data in the emptyDir volume")
}
