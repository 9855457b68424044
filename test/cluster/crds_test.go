package cluster

import (
	"path/filepath"
	"strings"
	"sync"
	"testing"

	certmanager "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	monitoring "github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

// installCRDs installs the CRDs of cert-manager's Certificate, ServiceMonitor (generated from its Go
// types), Route (without a schema), the example operator and test/resources.
var installCRDs = sync.OnceValue(func() error {
	moduleDirectory, err := runCommand("", "go", "list", "-m", "-f", "{{.Dir}}", "github.com/cert-manager/cert-manager")
	if err != nil {
		return err
	}
	generatedCRDs, err := runCommand("", "go", "tool", "controller-gen", "crd:maxDescLen=0", "output:stdout",
		"paths=../resources", "paths=github.com/prometheus-operator/prometheus-operator/pkg/apis/monitoring/v1")
	if err != nil {
		return err
	}
	var selectedCRDs []string
	for document := range strings.SplitSeq(generatedCRDs, "\n---\n") {
		if strings.Contains(document, "name: servicemonitors.") || strings.Contains(document, "group: test.setwright.io") {
			selectedCRDs = append(selectedCRDs, document)
		}
	}
	args := []string{"apply", "--server-side", "--force-conflicts", "-f", "-", "-f", "testdata/route-crd.yaml",
		"-f", filepath.Join(strings.TrimSpace(moduleDirectory), "deploy", "crds", "cert-manager.io_certificates.yaml")}
	for _, path := range testutil.Must(filepath.Glob(testutil.GetRepoPath("examples", "operator", "config", "example.*"))) {
		args = append(args, "-f", path)
	}
	if _, err = runCommand(strings.Join(selectedCRDs, "\n---\n"), "kubectl", args...); err == nil {
		_, err = runCommand("", "kubectl", "wait", "--for=condition=Established", "crd", "--all", "--timeout=2m")
	}
	return err
})

func TestSpecsRoundTripThroughCustomResources(t *testing.T) {
	ns := newParallelNamespace(t)
	ns.requireNoError(installCRDs())
	for _, c := range testutil.LoadCases(t, "") {
		instance := testutil.ParseSpecs(t, c.Text)[0]
		resource := &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "test.setwright.io/v1", "kind": strings.ToUpper(instance.GetDescriptor().Kind[:1]) + instance.GetDescriptor().Kind[1:],
			"metadata": map[string]any{"name": "a", "namespace": ns.namespace},
			"spec":     testutil.Must(runtime.DefaultUnstructuredConverter.ToUnstructured(instance)),
		}}
		ns.requireNoError(api.Create(t.Context(), resource, client.DryRunAll, client.FieldValidation("Strict")))
		stored := testutil.Registry.NewWorkload(instance.GetDescriptor().Kind)
		ns.requireNoError(runtime.DefaultUnstructuredConverter.FromUnstructured(resource.Object["spec"].(map[string]any), stored))
		stored.GetSharedSpec().Name, stored.GetSharedSpec().Namespace, stored.GetSharedSpec().Owner = instance.GetSharedSpec().Name, instance.GetSharedSpec().Namespace, instance.GetSharedSpec().Owner
		if !equality.Semantic.DeepEqual(testutil.Must(stored.BuildObjects()), testutil.Must(instance.BuildObjects())) {
			t.Errorf("case %s: the spec builds different objects after a round trip through the API server, expected equal objects", c.Name)
		}
	}
}

func TestThirdPartyObjectsMatchTheirCRDsAndTypes(t *testing.T) {
	ns, checkedCount := newParallelNamespace(t), 0
	ns.requireNoError(installCRDs())
	for _, kind := range testutil.Registry.GetKinds() {
		instance := testutil.ParseSpecs(t, testutil.LoadCases(t, kind+"/minimal")[0].Text)[0]
		instance.GetSharedSpec().Namespace, instance.GetSharedSpec().CertManager = ns.namespace, &workload.CertManager{IssuerName: "issuer"}
		if kind == "etcd" || kind == "infinispan" {
			instance.GetSharedSpec().Monitor = &workload.Monitor{}
		}
		for _, object := range workload.Select[*unstructured.Unstructured](testutil.Must(instance.BuildObjects())) {
			typed := map[string]any{"Certificate": &certmanager.Certificate{}, "ServiceMonitor": &monitoring.ServiceMonitor{}}[object.GetKind()]
			ns.requireNoError(runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(object.Object, typed, true))
			ns.requireNoError(api.Create(t.Context(), object, client.DryRunAll, client.FieldValidation("Strict")))
			checkedCount++
		}
	}
	if checkedCount != 11 {
		t.Errorf("checked %d objects, expected nine Certificates and two ServiceMonitors", checkedCount)
	}
}
