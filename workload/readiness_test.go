package workload_test

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestSetReadyRequiresEveryCountToMatch(t *testing.T) {
	for name, c := range map[string]struct {
		status   appsv1.StatefulSetStatus
		expected bool
	}{
		"ready":        {appsv1.StatefulSetStatus{ObservedGeneration: 2, Replicas: 1, UpdatedReplicas: 1, ReadyReplicas: 1}, true},
		"stale status": {appsv1.StatefulSetStatus{ObservedGeneration: 1, Replicas: 1, UpdatedReplicas: 1, ReadyReplicas: 1}, false},
		"scaling down": {appsv1.StatefulSetStatus{ObservedGeneration: 2, Replicas: 2, UpdatedReplicas: 1, ReadyReplicas: 1}, false},
		"not updated":  {appsv1.StatefulSetStatus{ObservedGeneration: 2, Replicas: 1, ReadyReplicas: 1}, false},
		"not ready":    {appsv1.StatefulSetStatus{ObservedGeneration: 2, Replicas: 1, UpdatedReplicas: 1}, false},
	} {
		t.Run(name, func(t *testing.T) {
			if actual := workload.SetReady(&appsv1.StatefulSet{ObjectMeta: metav1.ObjectMeta{Generation: 2}, Status: c.status}); actual != c.expected {
				t.Errorf("SetReady: actual %v, expected %v", actual, c.expected)
			}
		})
	}
	if workload.SetReady(nil) {
		t.Error("SetReady(nil) is true, expected false")
	}
}

func TestIsPodReadyRequiresReadyConditionAndNoDeletion(t *testing.T) {
	const readyStatus = "status: {conditions: [{type: Ready, status: 'True'}]}"
	for name, c := range map[string]struct {
		podYAML  string
		expected bool
	}{
		"ready":          {readyStatus, true},
		"terminating":    {readyStatus + "\nmetadata: {deletionTimestamp: '2030-01-01T00:00:00Z'}", false},
		"not ready":      {"status: {conditions: [{type: Ready, status: 'False'}]}", false},
		"only scheduled": {"status: {conditions: [{type: PodScheduled, status: 'True'}]}", false},
	} {
		t.Run(name, func(t *testing.T) {
			testutil.AssertEqual(t, workload.IsPodReady(testutil.ParseYAML[*corev1.Pod](t, c.podYAML)), c.expected)
		})
	}
}
