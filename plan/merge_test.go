package plan_test

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/plan"
)

const (
	configMapFormat  = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, %s}"
	metadataFormat   = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, %s}}"
	customFormat     = "{apiVersion: example.com/v1, kind: Thing, metadata: {name: a}, spec: {%s}}"
	deploymentFormat = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {%s}}"
	podSpecFormat    = "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {template: {spec: {%s}}}}"
	serviceFormat    = "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {%s}}"
	podUpdate        = "update Deployment restarts spec.template.spec."
)

func buildPodSpecPatch(fields string) string { return "{spec: {template: {spec: {" + fields + "}}}}" }

func TestMergeCustomResource(t *testing.T) {
	runManifestCases(t, customFormat, map[string]manifestCase{
		"removed field and false value": {before: "old: 1, enabled: true", liveEdit: "{spec: {defaulted: x}}", after: "enabled: false",
			expected: "update Thing spec.old spec.enabled", expectedFields: "{spec: {old: null, enabled: false, defaulted: x}}"},
		"removal only":                {before: "old: 1, enabled: true", after: "enabled: true", expected: "update Thing spec.old"},
		"scalar becomes map":          {before: "a: 1", after: "a: {b: 1}", expected: "update Thing spec.a"},
		"map becomes list":            {before: "a: {b: 1}", after: "a: [1]", expected: "update Thing spec.a"},
		"changed scalar list":         {before: "a: [1, 2]", after: "a: [1, 3]", expected: "update Thing spec.a"},
		"equal scalar list":           {before: "a: [1], b: 1", after: "a: [1], b: 2", expected: "update Thing spec.b"},
		"longer list":                 {before: "a: [{b: 1}]", after: "a: [{b: 1}, {b: 2}]", expected: "update Thing spec.a"},
		"list merged by index":        {before: "a: [{b: 1}, {b: 2, c: 3}]", after: "a: [{b: 1}, {b: 4}]", expected: "update Thing spec.a[1].c spec.a[1].b"},
		"null is not added":           {before: "a: 1", after: "a: 2, b: null", expected: "update Thing spec.a"},
		"escaped JSON pointer":        {before: "a/~b: 1, c.d: 1", after: "a/~b: 2, c.d: 2", expected: "update Thing spec.a/~b spec[c.d]"},
		"label and annotation keys":   {before: "labels: {a: x}, annotations: {a: x}", after: "labels: {a: z}, annotations: {a: z}", expected: "update Thing spec.annotations[a] spec.labels[a]"},
		"extra matchLabels key":       {before: "matchLabels: {a: b}", liveEdit: "{spec: {matchLabels: {c: d}}}", after: "matchLabels: {a: b}", expected: "update Thing spec.matchLabels.c"},
		"extra key in other selector": {before: "selector: {a: b}", liveEdit: "{spec: {selector: {c: d}}}", after: "selector: {a: b}"},
		"no adoption of list items":   {before: "a: [{b: 1, c: 2}]", liveEdit: removeAnnotations, after: "a: [{b: 1}]"},
		"other API version":           {before: "a: 1", liveEdit: "{apiVersion: example.com/v2}", after: "a: 1"},
	})
}

func TestMergeRemovesOnlyOwnedMetadata(t *testing.T) {
	runManifestCases(t, metadataFormat, map[string]manifestCase{
		"last label": {before: "labels: {a: b}", liveEdit: "{metadata: {labels: {foreign: x}}}",
			expected: "update ConfigMap metadata.labels[a]", expectedFields: "{metadata: {labels: {a: null, foreign: x}}}"},
		"last annotation": {before: "annotations: {a: b}", liveEdit: "{metadata: {annotations: {foreign: x}}}",
			expected: "update ConfigMap metadata.annotations[a]", expectedFields: "{metadata: {annotations: {a: null, foreign: x}}}"},
		"last finalizer": {before: "finalizers: [a]", liveEdit: "{metadata: {finalizers: [foreign, a]}}",
			expected: "update ConfigMap metadata.finalizers[a]", expectedFields: "{metadata: {finalizers: [foreign]}}"},
		"finalizer during adoption": {before: "finalizers: [foreign]", liveEdit: removeAnnotations, after: "finalizers: [a]",
			expected: "update ConfigMap metadata.finalizers[a]", expectedFields: "{metadata: {finalizers: [foreign, a]}}"},
		"first annotation": {liveEdit: removeAnnotations, after: "annotations: {a: b}", expected: "update ConfigMap metadata.annotations"},
	})
}

func TestMergePodSpec(t *testing.T) {
	const container = "containers: [{name: c, image: 'i:1'}]"
	runManifestCases(t, podSpecFormat, map[string]manifestCase{
		"removed serviceAccountName": {before: "hostname: h, serviceAccountName: s", after: "hostname: h", expected: podUpdate + "serviceAccount spec.template.spec.serviceAccountName"},
		"changed serviceAccountName": {before: "serviceAccountName: s", after: "serviceAccountName: t", expected: podUpdate + "serviceAccountName"},
		"removed imagePullPolicy":    {before: "containers: [{name: c, image: 'i:1', imagePullPolicy: Never}]", after: container, expected: podUpdate + "containers[c].imagePullPolicy"},
		"imagePullPolicy that is the new image's default": {before: "containers: [{name: c, image: 'i:1', imagePullPolicy: Always}]", after: "containers: [{name: c, image: 'i:latest'}]",
			expected: podUpdate + "containers[c].image"},
		"foreign imagePullPolicy": {before: container, liveEdit: buildPodSpecPatch("containers: [{name: c, image: 'i:1', imagePullPolicy: Never}]"), after: container + ", hostname: h",
			expected: podUpdate + "hostname"},
		"foreign volume source": {before: "volumes: [{name: v, emptyDir: {}}]", liveEdit: buildPodSpecPatch("volumes: [{name: v, hostPath: {path: /}}]"), after: "volumes: [{name: v, emptyDir: {}}]",
			expected: podUpdate + "volumes[v].hostPath spec.template.spec.volumes[v].emptyDir"},
		"equal quantity in another format": {before: "overhead: {memory: 1Gi}", liveEdit: buildPodSpecPatch("overhead: {memory: 1073741824}"), after: "overhead: {memory: 1Gi}, hostname: h",
			expected: podUpdate + "hostname"},
		"removed list without merge key": {before: "containers: [{name: c, args: [a]}]", after: "containers: [{name: c}]", expected: podUpdate + "containers[c].args"},
		"adoption removes extra fields":  {before: container + ", hostname: h", liveEdit: removeAnnotations, after: container, expected: podUpdate + "hostname"},
		"adoption keeps server defaults": {before: container, liveEdit: removeAnnotations, after: container},
	})
}

func TestMergeDeploymentSpec(t *testing.T) {
	const rollingUpdate = "{spec: {strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 1}}}}"
	runManifestCases(t, deploymentFormat, map[string]manifestCase{
		"Recreate removes rollingUpdate":    {liveEdit: rollingUpdate, after: "strategy: {type: Recreate}", expected: "update Deployment spec.strategy.rollingUpdate spec.strategy.type"},
		"RollingUpdate keeps rollingUpdate": {liveEdit: rollingUpdate, after: "strategy: {type: RollingUpdate}", expected: "update Deployment" + annotationUpdate},
		"foreign zero replicas":             {liveEdit: "{spec: {replicas: 0}}", after: "paused: true", expected: "update Deployment spec.paused"},
		"adoption keeps other spec fields":  {before: "paused: true, minReadySeconds: 1", liveEdit: removeAnnotations, after: "paused: true"},
		"removed pod metadata": {before: "template: {metadata: {labels: {a: b}}, spec: {hostname: h}}", after: "template: {spec: {hostname: h}}", liveEdit: "{spec: {template: {metadata: {annotations: {foreign: x}}}}}",
			expected: "update Deployment restarts spec.template.metadata.labels[a]"},
	})
}

func TestMergeServiceSpec(t *testing.T) {
	runManifestCases(t, serviceFormat, map[string]manifestCase{
		"nodePort is kept": {before: "ports: [{port: 80, nodePort: 30001}]", after: "ports: [{port: 80}]", expected: "update Service" + annotationUpdate},
		"defaulted targetPort": {before: "ports: [{port: 80}]", liveEdit: "{spec: {ports: [{port: 80, targetPort: 80}]}}", after: "ports: [{port: 80}], type: NodePort",
			expected: "update Service spec.type"},
		"changed targetPort": {before: "ports: [{port: 80, targetPort: 1}]", after: "ports: [{port: 80, targetPort: 2}]", expected: "update Service spec.ports[80].targetPort"},
		"protocol in merge key": {before: "ports: [{port: 53, protocol: TCP}, {port: 53, protocol: UDP}]", after: "ports: [{port: 53, protocol: TCP, name: a}]",
			expected: "update Service spec.ports[53/UDP] spec.ports[53].name"},
		"extra selector key": {before: "selector: {a: b}", liveEdit: "{spec: {selector: {c: d}}}", after: "selector: {a: b}", expected: "update Service spec.selector[c]"},
	})
}

func TestMergeSkipsIgnoredPaths(t *testing.T) {
	ignorePaths := func(paths ...string) plan.Options { return plan.Options{Ignore: paths} }
	runManifestCases(t, customFormat, map[string]manifestCase{
		"changed, added and removed":  {before: "a: 1, b: 1, d: 1", after: "a: 2, c: 1, d: 2", options: ignorePaths("spec.a", "spec.b", "spec.c"), expected: "update Thing spec.d"},
		"partial name does not match": {before: "ab: 1", after: "ab: 2", options: ignorePaths("spec.a", "ab"), expected: "update Thing spec.ab"},
	})
	runManifestCases(t, metadataFormat, map[string]manifestCase{
		"list items": {before: "finalizers: [a, b]", after: "finalizers: [c, d, b]", options: ignorePaths("metadata.finalizers[a]", "metadata.finalizers[c]"),
			expected: "update ConfigMap metadata.finalizers[d]", expectedFields: "{metadata: {finalizers: [a, d, b]}}"},
	})
	t.Run("wildcard", func(t *testing.T) {
		server := installSpec(t, etcdSpec)
		server.getStatefulSet().Spec.Template.Spec.Containers[0].Resources.Requests[corev1.ResourceCPU] = resource.MustParse("250m")
		server.assertPlan(etcdSpec, "update StatefulSet restarts "+etcdContainerPath+"resources.requests[cpu]")
		server.options = ignorePaths("spec.template.spec.containers[*].resources")
		server.assertPlan(etcdSpec, "")
	})
}

func TestMergeRevertsDriftAndKeepsForeignFields(t *testing.T) {
	const before, after = etcdSpec + "labels: {owned: a}\nservice: {type: NodePort}", etcdSpec + "service: {type: NodePort}\ntolerations: [{key: owned}]"
	server := installSpec(t, before)
	statefulSet, service := server.getStatefulSet(), testutil.FindObject[*corev1.Service](t, server.live, "store-client")
	pod := &statefulSet.Spec.Template.Spec
	statefulSet.Labels["foreign"], service.Spec.Ports[0].NodePort = "b", 30001
	statefulSet.Spec.Template.Annotations["kubectl.kubernetes.io/restartedAt"] = "now"
	pod.Containers[0].Env = slices.Insert(pod.Containers[0].Env, 1, corev1.EnvVar{Name: "INJECTED"})
	pod.Containers = slices.Insert(pod.Containers, 0, corev1.Container{Name: "proxy"})
	pod.Tolerations = []corev1.Toleration{{Key: "injected"}}
	server.assertPlan(before, "")

	pod.Containers[1].Args, pod.EnableServiceLinks, service.Spec.Selector["extra"] = append(pod.Containers[1].Args, "--debug"), nil, "x"
	server.executePlan(server.planSpec(after))
	server.assertPlan(after, "")
	statefulSet, service = server.getStatefulSet(), testutil.FindObject[*corev1.Service](t, server.live, "store-client")
	pod = &statefulSet.Spec.Template.Spec
	assertEqual(t, slices.Contains(pod.Containers[1].Args, "--debug"), false)
	assertEqual(t, pod.EnableServiceLinks != nil, true)
	assertEqual(t, len(service.Spec.Selector), 2)
	assertEqual(t, statefulSet.Labels["owned"], "")

	assertEqual(t, statefulSet.Labels["foreign"], "b")
	assertEqual(t, statefulSet.Spec.Template.Annotations["kubectl.kubernetes.io/restartedAt"], "now")
	assertEqual(t, pod.Containers[1].Env[1].Name, "INJECTED")
	assertEqual(t, len(pod.Tolerations), 2)
	assertEqual(t, service.Spec.Ports[0].NodePort, 30001)
	assertEqual(t, service.Spec.ClusterIP, "10.0.0.1")
}

func TestMergeRevertsExtendedNetworkPolicyPeer(t *testing.T) {
	server := installSpec(t, etcdSpec)
	testutil.FindObject[*networkingv1.NetworkPolicy](t, server.live, "").Spec.Ingress[1].From[0].NamespaceSelector = &metav1.LabelSelector{}
	server.executePlan(server.assertPlan(etcdSpec, "update NetworkPolicy spec.ingress[1].from[0].namespaceSelector"))
}

func TestMergeKeepsUnsetReplicasUnlessZero(t *testing.T) {
	for before, expected := range map[string]int32{"replicas: 0": 1, "replicas: 4": 4} {
		t.Run(before, func(t *testing.T) {
			server := installSpec(t, glanceRBDSpec+before)
			server.executePlan(server.planSpec(glanceRBDSpec + "podLabels: {a: b}"))
			assertEqual(t, *server.getStatefulSet().Spec.Replicas, expected)
		})
	}
}
