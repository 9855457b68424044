package infinispan_test

import (
	"fmt"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestUpgradeRequiredComparesProtocols(t *testing.T) {
	for name, c := range map[string]struct {
		live           *appsv1.StatefulSet
		desiredVersion string
		expected       bool
	}{
		"patch version of 16": {buildStatefulSet(t, unversionedYAML+"version: 16.0.5"), "16.0.7", false},
		"minor version":       {buildStatefulSet(t, minimalYAML), "16.1.0", true},
		"patch version of 15": {buildStatefulSet(t, unversionedYAML+"version: 15.2.5.Final"), "15.2.6.Final", true},
		"member TLS change":   {buildStatefulSet(t, minimalYAML+"memberTLS: {disabled: true}"), "16.0.7", true},
		"no guard annotation": {&appsv1.StatefulSet{}, "16.0.7", true},
		"no StatefulSet":      {nil, "16.0.7", false},
	} {
		t.Run(name, func(t *testing.T) {
			spec := testutil.ParseSpec[infinispan.Spec](t, unversionedYAML+"version: "+c.desiredVersion)
			assertEqual(t, testutil.Must(infinispan.UpgradeRequired(spec, c.live)), c.expected)
		})
	}
}

func TestNextStepRejectsUpgradesThatWouldLoseData(t *testing.T) {
	const storageError = "storage: Forbidden: cannot change during an upgrade; use the live size, className and legacyVolumeName, and expand the storage afterwards"
	for extraYAML, expected := range map[string]string{
		"version: 15.2.6.Final": `version: Invalid value: "15.2.6.Final": must not be lower than the live version 16.0; ` +
			"if that version never started, remove the annotation " + workload.GetGuardAnnotationKey("version") + " from the StatefulSet",
		"version: 16.1.0\nstorage: {size: 50Gi}":   storageError,
		"version: 16.1.0\nstorage: {className: a}": storageError,
		"version: 16.1.0\nlegacyVolumeName: true":  storageError,
		"version: 16.1.0\nselector: {a: b}":        "selector: Forbidden: must equal the live StatefulSet's selector during an upgrade: app.kubernetes.io/instance=grid,app.kubernetes.io/name=infinispan",
	} {
		t.Run(extraYAML, func(t *testing.T) {
			step, err := infinispan.NextStep(testutil.ParseSpec[infinispan.Spec](t, unversionedYAML+extraYAML), buildHealthyCluster(t, 3))
			assertEqual(t, fmt.Sprint(err), expected)
			assertEqual(t, step, infinispan.Step{})
		})
	}
}

func TestNextStepAllowsDowngradeOnlyWithoutVersionGuard(t *testing.T) {
	observed := buildHealthyCluster(t, 3)
	observed.Set = buildStatefulSet(t, unversionedYAML+"version: 16.1.0")
	if _, err := infinispan.NextStep(parseSpec(t, ""), observed); !strings.Contains(fmt.Sprint(err), "the live version 16.1;") {
		t.Errorf("NextStep returned error %v, expected an error that names the live version 16.1", err)
	}
	delete(observed.Set.Annotations, workload.GetGuardAnnotationKey("version"))
	assertEqual(t, testutil.Must(infinispan.NextStep(parseSpec(t, ""), observed)).Action, infinispan.DisableRebalancing)
}

func TestHasLegacyVolumeMatchesPVCName(t *testing.T) {
	for pvcName, expected := range map[string]bool{"grid-grid-0": true, "data-volume-grid-0": false, "grid-grid-two-0": false, "0": false} {
		t.Run(pvcName, func(t *testing.T) {
			pvcs := []*corev1.PersistentVolumeClaim{{ObjectMeta: metav1.ObjectMeta{Name: pvcName}}}
			assertEqual(t, infinispan.HasLegacyVolume("grid", pvcs), expected)
		})
	}
}
