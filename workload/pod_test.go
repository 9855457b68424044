package workload_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/digest"
	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestPlatformUserIDsOmitsUserAndGroupIDs(t *testing.T) {
	security := buildStatefulSet(t, "platformUserIDs: true").Spec.Template.Spec.SecurityContext
	if security.RunAsUser != nil || security.RunAsGroup != nil || security.FSGroup != nil || !*security.RunAsNonRoot {
		t.Errorf("pod securityContext is %+v, expected runAsNonRoot and no runAsUser, runAsGroup or fsGroup", security)
	}
}

func TestMainContainerReceivesTheSpecOverrides(t *testing.T) {
	for mainContainer, expectedIndex := range map[string]int{"": 0, "first": 0, "second": 1} {
		t.Run(mainContainer, func(t *testing.T) {
			b := newTestBuilder(workload.Spec{Env: []corev1.EnvVar{{Name: "A"}}, Resources: &corev1.ResourceRequirements{}})
			deployment := b.Deployment(workload.Pod{Containers: []corev1.Container{{Name: "first"}, {Name: "second"}}, MainContainer: mainContainer})
			for i, container := range testutil.Must(workload.Result(b, deployment)).Spec.Template.Spec.Containers {
				if isMain := i == expectedIndex; (len(container.Env) == 1) != isMain || (container.Resources.Requests == nil) != isMain {
					t.Errorf("container %s has env %v and requests %v; expected spec.Env and spec.Resources to be applied=%t", container.Name, container.Env, container.Resources.Requests, isMain)
				}
			}
		})
	}
}

func TestUnknownMainContainerIsRejected(t *testing.T) {
	b := newTestBuilder(workload.Spec{})
	_, err := b.Objects(b.Deployment(workload.Pod{Containers: []corev1.Container{{Name: "first"}}, MainContainer: "other"}))
	if expected := `Pod.MainContainer: Invalid value: "other": matches no container in Pod.Containers`; err == nil || err.Error() != expected {
		t.Errorf("validation error is %v, expected %s", err, expected)
	}
}

func TestPodTemplateHasRestrictedDefaults(t *testing.T) {
	b := workload.New(workload.Definition{Kind: "thing", ImagePrefix: "thing:v"}, &workload.Spec{Name: "a", Namespace: "demo", Version: "1.2.3"})
	pod := testutil.Must(workload.Result(b, b.Deployment(buildMinimalPod()))).Spec.Template.Spec
	pod.Affinity, pod.TopologySpreadConstraints = nil, nil // The tests of package affinity cover these two fields.
	assertEqualsYAML(t, pod, `
serviceAccountName: a
automountServiceAccountToken: false
enableServiceLinks: false
securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}, fsGroupChangePolicy: OnRootMismatch}
containers:
- name: main
  image: thing:v1.2.3
  resources: {requests: {cpu: 10m, memory: 32Mi}}
  securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}`)
}

func TestPodTemplateKeepsExplicitSettings(t *testing.T) {
	b := workload.New(workload.Definition{Kind: "thing", UserID: 7}, &workload.Spec{Name: "a", Namespace: "demo", Image: "thing:1"})
	const containersYAML = `
- {name: requests, image: b, resources: {requests: {cpu: 1}}, securityContext: {privileged: true}}
- {name: limits, image: c, resources: {limits: {cpu: 1}}, securityContext: {}}`
	pod := b.Deployment(workload.Pod{Containers: testutil.ParseYAML[[]corev1.Container](t, containersYAML), GracePeriod: 90}).Spec.Template.Spec
	assertEqualsYAML(t, pod.Containers, containersYAML)
	testutil.AssertEqual(t, pod.TerminationGracePeriodSeconds, ptr.To[int64](90))
	assertEqualsYAML(t, []*int64{pod.SecurityContext.RunAsUser, pod.SecurityContext.RunAsGroup, pod.SecurityContext.FSGroup}, "[7, 7, 7]")
}

func TestPodTemplateHasHashAndDefaultContainerAnnotations(t *testing.T) {
	const defaultContainer = "kubectl.kubernetes.io/default-container"
	addInitContainer := func(pod *workload.Pod) { pod.InitContainers = []corev1.Container{{Name: "init"}} }
	for name, c := range map[string]struct {
		specYAML  string
		modifyPod func(*workload.Pod)
		expected  map[string]string
	}{
		"none for one container":   {},
		"default container":        {"", addInitContainer, map[string]string{defaultContainer: "main"}},
		"user's default container": {"podAnnotations: {" + defaultContainer + ": init}", addInitContainer, map[string]string{defaultContainer: "init"}},
		"configuration hash":       {"", func(pod *workload.Pod) { pod.Config = []string{"a"} }, map[string]string{metadatakeys.Config: digest.HashStrings("a")}},
		"checksum":                 {"checksums: {a: b}", nil, map[string]string{metadatakeys.Checksum: digest.HashMap("", map[string]string{"a": "b"})}},
	} {
		t.Run(name, func(t *testing.T) {
			pod := buildMinimalPod()
			if c.modifyPod != nil {
				c.modifyPod(&pod)
			}
			testutil.AssertEqual(t, newBuilderFromYAML(t, c.specYAML).Deployment(pod).Spec.Template.Annotations, c.expected)
		})
	}
}

func TestBuildResourceListOmitsZeroCPU(t *testing.T) {
	assertEqualsYAML(t, workload.BuildResourceList(250, 64), "{cpu: 250m, memory: 64Mi}")
	assertEqualsYAML(t, workload.BuildResourceList(0, 64), "{memory: 64Mi}")
}
