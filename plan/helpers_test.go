package plan_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/yaml"

	"github.com/setwright/setwright/internal/convert"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/manifest"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

const (
	etcdSpec       = "kind: etcd\nname: store\nnamespace: demo\nversion: 3.6.17\n"
	galeraSpec     = "kind: mariadb\nname: db\nnamespace: demo\nversion: 11.4.14\n"
	infinispanSpec = "kind: infinispan\nname: grid\nnamespace: demo\nversion: 16.0.7\n"
	glanceSpec     = "kind: glance\nname: images\nnamespace: demo\nimage: glance:1\nnoAuthentication: true\n" +
		"database: {host: db, password: {secretName: db}, plaintext: true}\n"
	glanceRBDSpec = glanceSpec + "backends: [{name: s, rbd: {}}]\n"

	etcdContainerPath = "spec.template.spec.containers[etcd]."
	fieldsAnnotation  = "setwright.io/fields"
	workloadLabel     = "setwright.io/workload"
	// removeAnnotations is a liveEdit that removes all annotations, to simulate an object that
	// another tool created.
	removeAnnotations = "{metadata: {annotations: null}}"
	// annotationUpdate is the suffix of the summary of an update that changes only the set of
	// owned fields.
	annotationUpdate = " metadata.annotations[setwright.io/fields]"

	repairRemedy  = " | if this change fixes the failure, set Options.Repair (--repair)"
	restoreRemedy = " | keep the live value, or restore a backup into a new workload"
)

// manifestCase is a change of one object that is given as YAML.
type manifestCase struct {
	// before is the object that a first plan creates. liveEdit is then applied to that object
	// as a JSON merge patch.
	before, liveEdit, after string
	options                 plan.Options
	// expected is the result of summarizePlan, and expectedReasons that of describeReasons.
	expected, expectedReasons string
	// expectedFields is a JSON merge patch that must not change the resulting object.
	expectedFields string
}

// runManifestCases inserts each case's before and after into format. It executes
// the plan and, unless a step is blocked, asserts that the next plan is empty.
func runManifestCases(t *testing.T, format string, cases map[string]manifestCase) {
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			server := installObjects(t, parseObject(fmt.Sprintf(format, c.before)))
			server.options = c.options
			if c.liveEdit != "" {
				server.live[0] = applyMergePatch(server.live[0], c.liveEdit)
			}
			desired := parseObject(fmt.Sprintf(format, c.after))
			steps := server.planObjects(desired)
			assertEqual(t, summarizePlan(steps), c.expected)
			assertEqual(t, describeReasons(steps), c.expectedReasons)
			server.executePlan(steps)
			if !steps.Has(plan.Refuse) && !steps.Has(plan.Wait) {
				assertEqual(t, summarizePlan(server.planObjects(desired)), "")
			}
			if c.expectedFields != "" {
				result := server.live[slices.IndexFunc(server.live, func(object workload.Object) bool { return object.GetName() == desired.GetName() })]
				assertEqual(t, formatYAML(result), formatYAML(applyMergePatch(result, c.expectedFields)))
			}
		})
	}
}

func parseObject(text string) workload.Object {
	return testutil.Must(manifest.Read(strings.NewReader(text)))[0]
}

func formatYAML(objects ...workload.Object) string {
	return string(testutil.Must(manifest.YAML(objects...)))
}

func convertToUnstructured(object workload.Object) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: testutil.Must(convert.ToMap(object))}
}

func applyMergePatch(object workload.Object, patchYAML string) workload.Object {
	document := testutil.Must(json.Marshal(convertToUnstructured(object)))
	return testutil.Must(decodeObject(testutil.Must(jsonpatch.MergePatch(document, testutil.Must(yaml.YAMLToJSON([]byte(patchYAML)))))))
}

// describeReasons returns a line "REASON | REMEDY" for each distinct reason in steps.
func describeReasons(steps plan.Plan) string {
	var lines []string
	for _, step := range steps {
		if line := strings.TrimSuffix(step.Reason+" | "+step.Remedy, " | "); line != "" && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, "\n")
}

func assertError(t testing.TB, err error, expected string) {
	t.Helper()
	assertEqual(t, fmt.Sprint(err), expected)
}

func buildObjects(t testing.TB, spec string) []workload.Object {
	return testutil.Must(testutil.ParseSpecs(t, spec)[0].BuildObjects())
}

// installSpec returns a fakeServer with the objects of the workload in spec.
func installSpec(t testing.TB, spec string) *fakeServer {
	return installObjects(t, buildObjects(t, spec)...)
}

// installObjects returns a fakeServer with objects, a bound PVC for each StatefulSet pod and,
// last, an expandable StorageClass.
func installObjects(t testing.TB, objects ...workload.Object) *fakeServer {
	server := newFakeServer(t)
	server.executePlan(server.planObjects(objects...))
	for _, statefulSet := range workload.Select[*appsv1.StatefulSet](server.live) {
		for _, template := range statefulSet.Spec.VolumeClaimTemplates {
			for ordinal := range *statefulSet.Spec.Replicas {
				pvc := template.DeepCopy()
				pvc.Name, pvc.Namespace, pvc.ResourceVersion = fmt.Sprint(pvc.Name, "-", statefulSet.Name, "-", ordinal), statefulSet.Namespace, "1"
				pvc.Spec.StorageClassName, pvc.Status.Phase = ptr.To("standard"), corev1.ClaimBound
				server.live = append(server.live, pvc)
			}
		}
	}
	server.live = append(server.live, &storagev1.StorageClass{ObjectMeta: metav1.ObjectMeta{Name: "standard"}, AllowVolumeExpansion: ptr.To(true)})
	return server
}

func (s *fakeServer) getStatefulSet() *appsv1.StatefulSet {
	return testutil.FindObject[*appsv1.StatefulSet](s, s.live, "")
}

func (s *fakeServer) getStorageClass() *storagev1.StorageClass {
	return testutil.FindObject[*storagev1.StorageClass](s, s.live, "")
}

func (s *fakeServer) planObjects(desired ...workload.Object) plan.Plan {
	return testutil.Must(plan.Make(desired, s.live, s.options))
}

func (s *fakeServer) planSpec(spec string) plan.Plan {
	return s.planObjects(buildObjects(s, spec)...)
}

// assertPlan compares the summary of the plan for spec with expected, and returns the plan.
func (s *fakeServer) assertPlan(spec, expected string) plan.Plan {
	s.Helper()
	steps := s.planSpec(spec)
	assertEqual(s, summarizePlan(steps), expected)
	return steps
}

// summarizePlan returns "ACTION KIND [restarts] FIELD..." for each change in steps.
func summarizePlan(steps plan.Plan) string {
	var lines []string
	for _, step := range steps.Changes() {
		words := []string{string(step.Action), step.Kind}
		if step.RestartsPods {
			words = append(words, "restarts")
		}
		lines = append(lines, strings.Join(append(words, step.Fields...), " "))
	}
	return strings.Join(lines, "; ")
}

func assertEqual[T comparable](t testing.TB, actual, expected T) {
	t.Helper()
	if actual != expected {
		t.Errorf("values of type %T differ:\nactual   %v\nexpected %v", expected, actual, expected)
	}
}

// findStep returns the first of steps that applies to an object of the given kind.
func findStep(steps plan.Plan, kind string) plan.Step {
	return steps[slices.IndexFunc(steps, func(step plan.Step) bool { return step.Kind == kind })]
}
