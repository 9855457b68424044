package workload_test

import (
	"fmt"
	"strings"
	"testing"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestNewRejectsANameTooLongForPodLabels(t *testing.T) {
	for length, errorCount := range map[int]int{52: 0, 53: 1} {
		spec := workload.Spec{Name: strings.Repeat("a", length), Namespace: "demo", Image: "x"}
		errs := workload.New(workload.Definition{Kind: "test"}, &spec).Errors(field.NewPath("spec"))
		if len(errs) != errorCount || (errorCount > 0 && errs[0].Field != "spec.name") {
			t.Errorf("validation errors for a name of %d characters are %v, expected %d errors for spec.name", length, errs, errorCount)
		}
	}
}

func TestNewValidatesSharedFields(t *testing.T) {
	const topologyKeyError = "affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].topologyKey: Invalid value: ...is not a well-known node label; did you mean "
	formatTerm := func(key string) string {
		return "affinity: {podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: " + key + "}]}}"
	}
	assertErrors(t, minimalSpec, map[string][]string{
		"image: a b":             {`image: Invalid value: "a b": must consist of letters, digits and any of ._-/:@+[]`},
		"imagePullPolicy: Maybe": {`imagePullPolicy: Unsupported value: "Maybe": supported values: "Always", "IfNotPresent", "Never"`},
		"imagePullSecrets: [{}]": {"imagePullSecrets[0].name: Required value"},
		"storage: {size: -1Gi, className: A}": {
			`storage.className: Invalid value: "A": ...RFC 1123 subdomain`, `storage.size: Invalid value: "-1Gi": must be greater than zero`,
		},
		"resources: {requests: {cpu: 2, mem: 1}, limits: {cpu: 1}}": {
			`resources.requests[cpu]: Invalid value: "2": ...limit`, `resources.requests[mem]: Invalid value: "mem": ...memory`,
		},
		"resources: {requests: {cpu: 500u}}":         {`resources.requests[cpu]: Invalid value: "500u": must be a multiple of 1m; the API server rounds finer values up`},
		"labels: {a b: c}":                           {`labels: Invalid value: "a b": ...alphanumeric characters`},
		"annotations: {setwright.io/fields: x}":      {"annotations[setwright.io/fields]: Forbidden: keys under setwright.io/ are reserved"},
		"annotations: {guard.setwright.io/a: x}":     {"annotations[guard.setwright.io/a]: Forbidden: keys under setwright.io/ are reserved"},
		"podLabels: {app.kubernetes.io/name: other}": {`podLabels[app.kubernetes.io/name]: Invalid value: "other": conflicts with the selector, whose value is etcd`},
		"podLabels: {app.kubernetes.io/name: etcd}":  nil,
		"owner: {kind: A, name: a, apiVersion: v1}":  {"owner.uid: ...must not be empty"},
		"tolerations: [{value: x}]":                  {"tolerations[0].key: Required value: must be set unless operator is Exists"},
		"spread: {hosts: firm}":                      {`spread.hosts: Unsupported value: "firm": ..."hard"`},
		"service: {nodePort: 30000, hosts: [a_b]}": {
			`service.hosts[0]: Invalid value: "a_b": must be a lower-case DNS name or an IP address`,
			"service.nodePort: Forbidden: requires the type NodePort or LoadBalancer",
		},
		"allowedClients: [{}, {ipBlock: {cidr: x}}]": {
			"allowedClients[0]: Forbidden: must set either podSelector or namespaceSelector, or else only ipBlock",
			`allowedClients[1].ipBlock.cidr: Invalid value: "x": must be a CIDR such as 10.0.0.0/8`,
		},
		"allowedClients: [{ipBlock: {cidr: 10.0.0.0/8, except: [11.0.0.0/16, 10.0.0.0/8, 10.0.0.0/9]}}]": {
			`allowedClients[0].ipBlock.except[0]: Invalid value: "11.0.0.0/16": must be a strict subset of cidr 10.0.0.0/8`,
			`allowedClients[0].ipBlock.except[1]: Invalid value: "10.0.0.0/8": must be a strict subset of cidr 10.0.0.0/8`,
		},
		"extraMounts: [{volumes: [{name: a, nfs: {server: a, path: b}}]}]": {`extraMounts[0].volumes[0].nfs: Invalid value: "a:b": must have a server and an absolute path`},
		"extraMounts: [{propagation: [Other, defrag]}, {propagation: [all]}]": {
			`extraMounts[0].propagation[1]: Invalid value: "defrag": ...Defrag`, `extraMounts[1].propagation[0]: Invalid value: "all": ...All`,
		},
		"affinity: {nodeAffinity: {requiredDuringSchedulingIgnoredDuringExecution: {}}}": {
			"affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms: Required value...",
		},
		"clusterDomain: cluster.local.":                 {`clusterDomain: Invalid value: "cluster.local.": ...RFC 1123 subdomain`},
		"clusterDomain: " + strings.Repeat("a", 63):     nil,
		"clusterDomain: " + strings.Repeat("a", 64):     {"clusterDomain: Too long: ...63 bytes"},
		"probes: {liveness: {httpGet: {port: web}}}":    {`probes.liveness.httpGet.port: Unsupported value: "web": ..."client"`},
		"certManager: {}":                               {"certManager.issuerName: Required value"},
		"certManager: {issuerName: a}\ncaSecretName: b": {"caSecretName: Forbidden: may not be set together with certManager"},
		"monitor: {intervalSeconds: -1}":                {"monitor.intervalSeconds: Invalid value: -1: must be between 1 and 86400, inclusive"},
		formatTerm("r.kubernetes.io/hostname"):          {topologyKeyError + "kubernetes.io/hostname?"},
		formatTerm("kubernetes.io/zone"):                {topologyKeyError + "topology.kubernetes.io/zone?"},
		formatTerm("topology.kubernetes.io/zones"):      {topologyKeyError + "topology.kubernetes.io/zone?"},
		formatTerm("example.com/rack"):                  nil,
	})
}

func TestNewDerivesNameLimitFromDefinition(t *testing.T) {
	for name, c := range map[string]struct {
		definition workload.Definition
		limit      int
	}{
		"SetSuffix":     {workload.Definition{Kind: "thing", SetSuffix: "-api"}, 48},
		"MaxNameLength": {workload.Definition{Kind: "thing", MaxNameLength: 10}, 10},
		"long Kind":     {workload.Definition{Kind: strings.Repeat("k", 20)}, 42},
	} {
		t.Run(name, func(t *testing.T) {
			spec := workload.Spec{Name: strings.Repeat("a", c.limit), Namespace: "demo", Image: "x"}
			testutil.AssertErrors(t, workload.New(c.definition, &spec).Errors(nil))
			spec.Name += "a"
			testutil.AssertErrors(t, workload.New(c.definition, &spec).Errors(nil),
				fmt.Sprintf("name: Invalid value: %q: must be no more than %d characters, so that the derived object names and label values are valid", spec.Name, c.limit))
		})
	}
}

func TestNewValidatesSpecAgainstDefinition(t *testing.T) {
	for name, c := range map[string]struct{ imagePrefix, specYAML, expected string }{
		"no image":                      {"", "", "image: Required value: thing has no default image"},
		"version without default image": {"", "{image: x, version: 1.2.3}", "version: Forbidden: thing takes its version from the image"},
		"no version":                    {"thing:", "image: x", "version: Required value: has no default, so that a library upgrade never changes the server version"},
		"storage":                       {"", "{image: x, storage: {ephemeral: true}}", "storage: Forbidden: thing has no storage"},
		"monitor":                       {"", "{image: x, monitor: {}}", "monitor: Forbidden: thing serves no metrics"},
		"zero replicas":                 {"", "{image: x, replicas: 0}", ""},
	} {
		t.Run(name, func(t *testing.T) {
			spec := testutil.ParseYAML[workload.Spec](t, c.specYAML)
			spec.Name, spec.Namespace = "a", "demo"
			testutil.AssertErrors(t, workload.New(workload.Definition{Kind: "thing", ImagePrefix: c.imagePrefix}, &spec).Errors(nil), c.expected)
		})
	}
}

func TestNewLimitsTotalAnnotationSize(t *testing.T) {
	annotations := map[string]string{"a": strings.Repeat("x", 32<<10-1), "b": strings.Repeat("x", 32<<10-1)}
	testutil.AssertErrors(t, newTestBuilder(workload.Spec{Annotations: annotations}).Errors(nil))
	annotations["b"] += "x"
	testutil.AssertErrors(t, newTestBuilder(workload.Spec{Annotations: annotations}).Errors(nil), field.TooLong(field.NewPath("annotations"), "", 64<<10).Error())
}

func TestNewValidatesAllowedClients(t *testing.T) {
	for peerYAML, expected := range map[string]string{
		"{podSelector: {}}":                              "",
		"{namespaceSelector: {}}":                        "",
		"{podSelector: {}, ipBlock: {cidr: 10.0.0.0/8}}": "allowedClients[0]: Forbidden: must set either podSelector or namespaceSelector, or else only ipBlock",
		"{ipBlock: {cidr: 10.0.0.0/8, except: [x]}}":     `allowedClients[0].ipBlock.except[0]: Invalid value: "x": must be a strict subset of cidr 10.0.0.0/8`,
	} {
		t.Run(peerYAML, func(t *testing.T) {
			testutil.AssertErrors(t, newBuilderFromYAML(t, "allowedClients: ["+peerYAML+"]").Errors(nil), expected)
		})
	}
}

func TestServiceValidateChecksEachOption(t *testing.T) {
	for optionsYAML, expected := range map[string]string{
		"{}": "",
		"{type: NodePort, nodePort: 65535, hosts: ['*.example.com']}": "",
		"{type: NodePort, nodePort: 65536}":                           "service.nodePort: Invalid value: 65536: must be between 1 and 65535, inclusive",
		"type: ExternalName":                                          `service.type: Unsupported value: "ExternalName": supported values: "ClusterIP", "NodePort", "LoadBalancer"`,
		"nodePort: 30000":                                             "service.nodePort: Forbidden: requires the type NodePort or LoadBalancer",
		"hosts: ['']":                                                 "service.hosts[0]: Required value",
		"annotations: {a b: c}":                                       apivalidation.ValidateAnnotations(map[string]string{"a b": "c"}, field.NewPath("service.annotations"))[0].Error(),
	} {
		t.Run(optionsYAML, func(t *testing.T) {
			testutil.AssertErrors(t, testutil.ParseYAML[workload.Service](t, optionsYAML).Validate("service"), expected)
		})
	}
}
