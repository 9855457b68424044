package workload_test

import (
	"testing"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestNewWorkloadReturnsIndependentCopies(t *testing.T) {
	prototype := &etcd.Spec{Spec: workload.Spec{Version: "3.6.17"}}
	registry := workload.NewRegistry(prototype)
	prototype.Version, registry.NewWorkload("etcd").GetSharedSpec().Version = "modified", "modified"
	if actual := registry.NewWorkload("etcd").GetSharedSpec().Version; actual != "3.6.17" {
		t.Errorf("NewWorkload(etcd): actual version %q, expected 3.6.17", actual)
	}
	if actual := registry.NewWorkload("redis"); actual != nil {
		t.Errorf("NewWorkload returned %v for the unregistered kind redis, expected nil", actual)
	}
}

func TestGetKindsReturnsSortedKinds(t *testing.T) {
	testutil.AssertEqual(t, testutil.Registry.GetKinds(), []string{"etcd", "glance", "infinispan", "mariadb", "provider"})
}
