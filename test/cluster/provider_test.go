package cluster

import (
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/provider"
	"github.com/setwright/setwright/workload"
)

func TestProvider(t *testing.T) {
	ns := newParallelNamespace(t)
	text := ns.buildSpec("provider", "provider", "image: "+getImage("fixture"), "service: {type: NodePort}")
	spec := testutil.ParseSpec[provider.Spec](t, text)
	ns.installSpec(text)

	nodes := workload.Select[*corev1.Node](ns.getObjects("nodes"))
	ns.waitUntil(defaultTimeout, func() error {
		observed := provider.Observed{Enabled: true, Service: &corev1.Service{}, Deployment: &appsv1.Deployment{}, Nodes: nodes}
		ns.requireNoError(api.Get(ns.Context(), ns.getObjectKey("provider"), observed.Service))
		ns.requireNoError(api.Get(ns.Context(), ns.getObjectKey("provider"), observed.Deployment))
		return checkContains("waits for ["+testutil.Must(provider.Decide(spec, observed)).Wait+"]", "[]")
	})
	tlsConfig := ns.getTLSConfig("provider-cert", false)
	tlsConfig.ServerName = "provider." + ns.namespace + ".svc"
	_, _, err := getURL(ns.newHTTPClient(tlsConfig), "https://"+ns.runKubectl("get", "pods", "-o", "jsonpath={.items[0].metadata.name}")+":50051/")
	ns.requireNoError(err)
	ns.runKubectl("auth", "can-i", "get", "secrets", "--as=system:serviceaccount:"+ns.namespace+":provider")

	for _, object := range testutil.Must(provider.Decide(spec, provider.Observed{})).Delete {
		ns.requireNoError(api.Delete(ns.Context(), object.(client.Object)))
	}
	if remainingObjects := ns.runKubectl("get", "deployments,services,roles,rolebindings,secrets", "-o", "name"); remainingObjects != "secret/provider-ca\nsecret/provider-ca.crt\nsecret/provider-cert" {
		t.Errorf("objects remaining after the provider is disabled: %s; expected only its three Secrets", remainingObjects)
	}
}
