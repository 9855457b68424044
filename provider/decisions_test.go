package provider_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/provider"
	"github.com/setwright/setwright/workload"
)

func buildService(serviceType corev1.ServiceType, ingress ...corev1.LoadBalancerIngress) *corev1.Service {
	return &corev1.Service{
		Spec:   corev1.ServiceSpec{Type: serviceType, ClusterIP: "10.0.0.1", Ports: []corev1.ServicePort{{Port: 50051, NodePort: 31659}}},
		Status: corev1.ServiceStatus{LoadBalancer: corev1.LoadBalancerStatus{Ingress: ingress}},
	}
}

func buildNode(name, role, address string, ready corev1.ConditionStatus) *corev1.Node {
	return &corev1.Node{
		ObjectMeta: metav1.ObjectMeta{Name: name, Labels: map[string]string{"node-role.kubernetes.io/" + role: ""}},
		Status: corev1.NodeStatus{
			Addresses:  []corev1.NodeAddress{{Type: corev1.NodeExternalIP, Address: "192.0.2.1"}, {Type: corev1.NodeInternalIP, Address: address}},
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: ready}},
		},
	}
}

func TestEndpointDependsOnServiceType(t *testing.T) {
	nodes := []*corev1.Node{
		buildNode("d", "worker", "10.1.0.4", "True"), buildNode("c", "worker", "10.1.0.3", "True"),
		buildNode("b", "worker", "10.1.0.2", "False"), buildNode("a", "master", "10.1.0.1", "True"),
	}
	for name, c := range map[string]struct {
		service  *corev1.Service
		nodes    []*corev1.Node
		expected string
	}{
		"no Service":               {nil, nil, ""},
		"ClusterIP":                {buildService("ClusterIP"), nil, "10.0.0.1:50051"},
		"pending LoadBalancer":     {buildService("LoadBalancer"), nil, ""},
		"LoadBalancer IP":          {buildService("LoadBalancer", corev1.LoadBalancerIngress{IP: "2001:db8::1", Hostname: "x"}), nil, "[2001:db8::1]:50051"},
		"LoadBalancer hostname":    {buildService("LoadBalancer", corev1.LoadBalancerIngress{Hostname: "lb.example.com"}), nil, "lb.example.com:50051"},
		"NodePort with workers":    {buildService("NodePort"), nodes, "10.1.0.3:31659"},
		"NodePort without workers": {buildService("NodePort"), nodes[3:], "10.1.0.1:31659"},
		"NodePort without nodes":   {buildService("NodePort"), nil, ""},
	} {
		t.Run(name, func(t *testing.T) {
			if actual := provider.Endpoint(c.service, c.nodes); actual != c.expected {
				t.Errorf("Endpoint: actual %q, expected %q", actual, c.expected)
			}
		})
	}
}

func buildReadyDeployment() *appsv1.Deployment {
	return &appsv1.Deployment{
		ObjectMeta: metav1.ObjectMeta{Generation: 2},
		Status:     appsv1.DeploymentStatus{ObservedGeneration: 2, Replicas: 1, UpdatedReplicas: 1, AvailableReplicas: 1},
	}
}

func TestReadyIsFalseUntilRolloutIsComplete(t *testing.T) {
	if !provider.Ready(buildReadyDeployment()) {
		t.Fatal("Ready is false for a complete rollout, expected true")
	}
	for name, mutate := range map[string]func(*appsv1.Deployment){
		"stale status":    func(d *appsv1.Deployment) { d.Status.ObservedGeneration = 1 },
		"old pod remains": func(d *appsv1.Deployment) { d.Status.Replicas = 2 },
		"pod not updated": func(d *appsv1.Deployment) { d.Status.UpdatedReplicas = 0 },
		"pod unavailable": func(d *appsv1.Deployment) { d.Status.AvailableReplicas = 0 },
		"scaled to zero": func(d *appsv1.Deployment) {
			d.Spec.Replicas, d.Status = ptr.To[int32](0), appsv1.DeploymentStatus{ObservedGeneration: 2}
		},
	} {
		t.Run(name, func(t *testing.T) {
			deployment := buildReadyDeployment()
			if mutate(deployment); provider.Ready(deployment) {
				t.Errorf("Ready is true for status %+v, expected false", deployment.Status)
			}
		})
	}
}

func TestDecideAppliesObjectsWhenEnabled(t *testing.T) {
	for name, c := range map[string]struct {
		service                        *corev1.Service
		deployment                     *appsv1.Deployment
		expectedEndpoint, expectedWait string
	}{
		"no Service":    {nil, buildReadyDeployment(), "", "Service provider has no address yet"},
		"no Deployment": {buildService("ClusterIP"), nil, "10.0.0.1:50051", "Deployment provider is not ready yet"},
		"ready":         {buildService("ClusterIP"), buildReadyDeployment(), "10.0.0.1:50051", ""},
	} {
		t.Run(name, func(t *testing.T) {
			observed := provider.Observed{Enabled: true, Service: c.service, Deployment: c.deployment}
			actual := testutil.Must(provider.Decide(testutil.ParseSpec[provider.Spec](t, minimalSpec), observed))
			if actual.Endpoint != c.expectedEndpoint || actual.Wait != c.expectedWait || len(actual.Apply) != 7 || actual.Delete != nil {
				t.Errorf("Decide: actual %+v, expected 7 objects to apply, Endpoint %q and Wait %q", actual, c.expectedEndpoint, c.expectedWait)
			}
		})
	}
}

func TestDecideRejectsDisablingWhileConsumersExist(t *testing.T) {
	const expected = "cannot disable the provider API server: storage consumers exist (Observed.Consumers is 1); delete the StorageConsumers first"
	_, err := provider.Decide(testutil.ParseSpec[provider.Spec](t, minimalSpec), provider.Observed{Consumers: 1})
	if !errors.Is(err, provider.ErrConsumersExist) || err.Error() != expected {
		t.Errorf("error of Decide: actual %v, expected %q", err, expected)
	}
}

func TestDecideDeletesInReverseCreationOrder(t *testing.T) {
	const expectedKinds = "Deployment PodDisruptionBudget NetworkPolicy Service RoleBinding Role ServiceAccount Secret"
	for name, observed := range map[string]provider.Observed{
		"disabled":     {Service: buildService("ClusterIP")},
		"uninstalling": {Enabled: true, Uninstalling: true, Consumers: 1},
	} {
		t.Run(name, func(t *testing.T) {
			decision := testutil.Must(provider.Decide(testutil.ParseSpec[provider.Spec](t, minimalSpec), observed))
			var kinds []string
			for _, object := range decision.Delete {
				kinds = append(kinds, object.GetObjectKind().GroupVersionKind().Kind)
			}
			if strings.Join(kinds, " ") != expectedKinds || decision.Apply != nil || decision.Endpoint != "" {
				t.Errorf("the decision deletes %v, applies %d objects, Endpoint %q; expected only the deletion of %s", kinds, len(decision.Apply), decision.Endpoint, expectedKinds)
			}
		})
	}
}

func TestDecideValidatesOnlyNameAndNamespaceForDeletion(t *testing.T) {
	spec := provider.Spec{Spec: workload.Spec{Name: "provider", Namespace: "demo"}}
	if _, err := provider.Decide(spec, provider.Observed{Enabled: true}); !strings.Contains(fmt.Sprint(err), "image: Required value") {
		t.Errorf("Decide with Enabled and no image returned error %v, expected image: Required value", err)
	}
	if decision, err := provider.Decide(spec, provider.Observed{Uninstalling: true}); err != nil || len(decision.Delete) != 8 {
		t.Errorf("Decide with Uninstalling and no image returned %d objects to delete and error %v, expected 8 objects and no error", len(decision.Delete), err)
	}
	spec.Name = ""
	if _, err := provider.Decide(spec, provider.Observed{Uninstalling: true}); !strings.Contains(fmt.Sprint(err), "name: Required value") {
		t.Errorf("Decide with Uninstalling and no name returned error %v, expected name: Required value", err)
	}
}
