package workload_test

import (
	"fmt"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestAddManagedKindsAddsEachRBACRuleOnce(t *testing.T) {
	descriptor := workload.NewDescriptor("thing", "a")
	baseRuleCount := len(descriptor.RBACRules)
	descriptor.AddManagedKinds("apps/v1", "StatefulSet")
	descriptor.AddManagedKinds("v1", "ConfigMap")
	descriptor.AddManagedKinds("networking.k8s.io/v1", "Ingress")
	var actual []string
	for _, rule := range descriptor.RBACRules[baseRuleCount:] {
		actual = append(actual, fmt.Sprint(rule.APIGroups, rule.Resources, rule.Verbs))
	}
	expected := []string{
		"[apps] [statefulsets] [get list watch create patch delete]",
		"[] [persistentvolumeclaims] [get list watch create update patch delete]",
		"[] [configmaps] [get list watch create patch delete]",
		"[networking.k8s.io] [ingresses] [get list watch create patch delete]",
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("RBAC rules: actual %q, expected %q", actual, expected)
	}
}

func TestNewDescriptorHasOneIDPerSpecName(t *testing.T) {
	testutil.AssertEqual(t, workload.NewDescriptor("thing", "a", "b").IDs, []string{"thing.a", "thing.b"})
}

func TestAddManagedKindsAddsPVCRuleOnlyForStatefulSet(t *testing.T) {
	var descriptor workload.Descriptor
	descriptor.AddManagedKinds("apps/v1", "Deployment")
	descriptor.AddManagedKinds("example.com/v1", "StatefulSet", "Deployment")
	var actual []string
	for _, rule := range descriptor.RBACRules {
		actual = append(actual, rule.APIGroups[0]+"/"+rule.Resources[0])
	}
	testutil.AssertEqual(t, actual, []string{"apps/deployments", "example.com/statefulsets", "example.com/deployments"})
}

func TestAddEndpointUsesFirstPortOfService(t *testing.T) {
	var descriptor workload.Descriptor
	for _, serviceYAML := range []string{"null", "metadata: {name: portless}", "{metadata: {name: s}, spec: {ports: [{port: 80}, {port: 81}]}}"} {
		descriptor.AddEndpoint(&workload.Spec{Namespace: "demo"}, "http", testutil.ParseYAML[*corev1.Service](t, serviceYAML))
	}
	testutil.AssertEqual(t, descriptor.Endpoints, []workload.Endpoint{{Scheme: "http", ServiceName: "s", Host: "s.demo.svc.cluster.local", Port: 80}})
}
