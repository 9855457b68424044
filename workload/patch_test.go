package workload_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestPodTemplatePatchReplacesUnionMembersAndPreservesOrder(t *testing.T) {
	pod := buildStatefulSet(t, `podTemplatePatch:
  spec:
    volumes: [{name: server-tls, emptyDir: {}}]
    containers:
    - {name: sidecar, image: example.com/sidecar}
    - name: etcd
      livenessProbe: {exec: {command: [check]}}
      readinessProbe: {periodSeconds: 1}
      env: [{name: HOME, value: /$(POD_NAME)}, {name: POD_NAME, value: fixed}]`).Spec.Template.Spec
	main := pod.Containers[0]
	switch {
	case main.Name != "etcd" || !*pod.Containers[1].SecurityContext.ReadOnlyRootFilesystem:
		t.Errorf("containers are %+v, expected etcd and then a sidecar with readOnlyRootFilesystem", pod.Containers)
	case main.LivenessProbe.HTTPGet != nil || main.ReadinessProbe.HTTPGet == nil || main.ReadinessProbe.PeriodSeconds != 1:
		t.Errorf("livenessProbe is %+v and readinessProbe is %+v; expected livenessProbe without httpGet, and readinessProbe with httpGet and periodSeconds 1", main.LivenessProbe, main.ReadinessProbe)
	case main.Env[3] != (corev1.EnvVar{Name: "POD_NAME", Value: "fixed"}) || main.Env[len(main.Env)-1].Name != "HOME":
		t.Errorf("env is %+v, expected POD_NAME=fixed at index 3 and HOME last", main.Env)
	case pod.Volumes[2].Name != "server-tls" || pod.Volumes[2].Secret != nil:
		t.Errorf("volumes[2] is %+v, expected server-tls without a Secret source", pod.Volumes[2])
	}
}

func TestPodTemplatePatchIsValidated(t *testing.T) {
	const container = "podTemplatePatch.spec.containers[etcd]."
	assertErrors(t, minimalSpec+"podTemplatePatch:", map[string][]string{
		"  [1]":                       {"podTemplatePatch: Invalid value: must be an object: ..."},
		"  spec: {hostNetwerk: true}": {`podTemplatePatch: Invalid value: ...unknown field "spec.hostNetwerk"`},
		"  metadata: {labels: {a b: c}, annotations: {a b: c}}": {
			`podTemplatePatch.metadata.annotations: Invalid value: "a b": ...alphanumeric`, `podTemplatePatch.metadata.labels: Invalid value: "a b": ...alphanumeric`,
		},
		"  spec: {affinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 0}]}}}": {
			"podTemplatePatch.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].weight: Invalid value: 0: must be between 1 and 100, inclusive",
		},
		"  spec: {containers: [{name: etcd, imag: x}]}":                                  {`podTemplatePatch: Invalid value: ...unknown field "spec.containers[0].imag"`},
		"  spec: {containers: [{name: {a: b}}]}":                                         {"podTemplatePatch: Invalid value: ..."},
		"  spec: {containers: [{name: etdc}]}":                                           {"podTemplatePatch.spec.containers[etdc].image: Required value"},
		"  spec: {topologySpreadConstraints: [{topologyKey: ''}]}":                       {"podTemplatePatch.spec.topologySpreadConstraints[0].topologyKey: Required value"},
		"  spec: {containers: null}":                                                     {"podTemplatePatch.spec.containers: Required value"},
		"  metadata: {labels: {app.kubernetes.io/name: null}}":                           {"podTemplatePatch.metadata.labels[app.kubernetes.io/name]: Forbidden: must keep the value \"etcd\", which the selector requires"},
		"  spec: {volumes: [{name: peer-tls, $patch: delete}]}":                          {container + `volumeMounts[/etc/etcd/pki/peer].name: Not found: "peer-tls"`},
		"  spec: {volumes: [{name: data, emptyDir: {}}]}":                                {`podTemplatePatch.spec.volumes[data].name: Duplicate value: "data"`},
		"  spec: {containers: [{name: etcd, livenessProbe: {httpGet: {port: nosuch}}}]}": {container + `livenessProbe.httpGet.port: Unsupported value: "nosuch": ..."client"`},
		// An error in a field that the patch does not change is reported once, under the spec's path.
		"  spec: {hostname: a}\naffinity: {nodeAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 0}]}}": {
			"affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution[0].weight: Invalid value: 0: must be between 1 and 100, inclusive",
		},
	})
}

func TestPodTemplatePatchAppendsNewItemsAfterExistingOnes(t *testing.T) {
	b := newBuilderFromYAML(t, `podTemplatePatch: {spec: {containers: [
  {name: added, image: a, securityContext: {privileged: true}}, {name: second, env: [{name: C}, {name: A, value: patched}]}]}}`)
	pod := workload.Pod{Containers: testutil.ParseYAML[[]corev1.Container](t, "[{name: first}, {name: second, env: [{name: B}, {name: A}]}]")}
	containers := testutil.Must(workload.Result(b, b.Deployment(pod))).Spec.Template.Spec.Containers
	testutil.AssertEqual(t, []string{containers[0].Name, containers[1].Name, containers[2].Name}, []string{"first", "second", "added"})
	assertEqualsYAML(t, containers[1].Env, "[{name: B}, {name: A, value: patched}, {name: C}]")
	assertEqualsYAML(t, containers[2].SecurityContext, "privileged: true")
}

func TestPodTemplatePatchRejectsChangedSelectorAndDuplicateMounts(t *testing.T) {
	const selectorDetail = `must keep the value "", which the selector requires`
	for patchYAML, expected := range map[string]string{
		"metadata: {labels: {b: changed}}": "podTemplatePatch.metadata.labels[b]: Forbidden: " + selectorDetail,
		"metadata: {labels: {b: null}}":    "podTemplatePatch.metadata.labels[b]: Forbidden: " + selectorDetail,
		"spec: {volumes: [{name: v, emptyDir: {}}], containers: [{name: main, volumeMounts: [{name: v, mountPath: /a}, {name: v, mountPath: /a}]}]}": "podTemplatePatch.spec.containers[main].volumeMounts[/a].mountPath: " + `Duplicate value: "/a"`,
	} {
		t.Run(patchYAML, func(t *testing.T) {
			b := newBuilderFromYAML(t, "{selector: {b: ''}, podTemplatePatch: {"+patchYAML+"}}")
			b.Deployment(buildMinimalPod())
			testutil.AssertErrors(t, b.Errors(nil), expected)
		})
	}
}
