package workload_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestServiceAppliesNodePortToFirstPort(t *testing.T) {
	options := testutil.ParseYAML[workload.Service](t, "{type: NodePort, nodePort: 30080, annotations: {d: e}}")
	service := newBuilderFromYAML(t, "selector: {b: c}").Service("s", options, workload.Port("web", 80), workload.Port("admin", 81))
	assertEqualsYAML(t, service.Annotations, "{d: e}")
	assertEqualsYAML(t, service.Spec, `
type: NodePort
selector: {b: c}
ports: [{name: web, port: 80, targetPort: 80, protocol: TCP, nodePort: 30080}, {name: admin, port: 81, targetPort: 81, protocol: TCP}]`)
}

func TestPeerServiceIsHeadlessAndPublishesUnreadyPods(t *testing.T) {
	assertEqualsYAML(t, newBuilderFromYAML(t, "selector: {b: c}").PeerService("s").Spec,
		"{type: ClusterIP, clusterIP: None, publishNotReadyAddresses: true, selector: {b: c}}")
}

func TestIsExposedDependsOnServiceType(t *testing.T) {
	for serviceType, expected := range map[corev1.ServiceType]bool{"": false, "ClusterIP": false, "NodePort": true, "LoadBalancer": true} {
		t.Run(string(serviceType), func(t *testing.T) { testutil.AssertEqual(t, workload.Service{Type: serviceType}.IsExposed(), expected) })
	}
}

func TestRequestServingCertAnnotatesService(t *testing.T) {
	service := &corev1.Service{}
	workload.RequestServingCert(service, "tls")
	assertEqualsYAML(t, service.Annotations, "service.beta.openshift.io/serving-cert-secret-name: tls")
}
