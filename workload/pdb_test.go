package workload_test

import (
	"testing"

	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/workload"
)

func TestBudgetAllowsAnEvictionAtAnyReplicaCount(t *testing.T) {
	for replicas := range int32(6) {
		budget := workload.New(workload.Definition{Kind: "test"}, &workload.Spec{Replicas: ptr.To(replicas)}).Budget().Spec
		if budget.MinAvailable != nil || budget.MaxUnavailable.IntValue() < 1 || *budget.UnhealthyPodEvictionPolicy != "AlwaysAllow" {
			t.Errorf("PodDisruptionBudget for %d replicas is %+v, expected no minAvailable, maxUnavailable of at least 1 and unhealthyPodEvictionPolicy AlwaysAllow", replicas, budget)
		}
	}
}
