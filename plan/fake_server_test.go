package plan_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/convert"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

var (
	errConflict   = errors.New("conflict")
	errWriteLimit = errors.New("remainingWrites is 0")
)

// fakeServer is an in-memory API server. It applies each step's Patch and
// DeleteOptions, checks resourceVersions and UIDs, and sets common defaults. It
// also models the StatefulSet controller and the garbage collector for pods.
type fakeServer struct {
	testing.TB
	live    []workload.Object
	options plan.Options
	// pods holds the pods of all StatefulSets, by name.
	pods map[string]*fakePod
	// remainingWrites is the number of writes that succeed before errWriteLimit.
	remainingWrites int
	revision        int
}

// fakePod is a simulated StatefulSet pod. Its ownerUID is empty while it is orphaned.
type fakePod struct{ uid, ownerUID types.UID }

func newFakeServer(t testing.TB, live ...workload.Object) *fakeServer {
	return &fakeServer{TB: t, live: live, pods: map[string]*fakePod{}, remainingWrites: math.MaxInt}
}

// executePlan executes steps in order. It stops at errWriteLimit, and fails the test on any
// other error.
func (s *fakeServer) executePlan(steps plan.Plan) {
	s.Helper()
	for _, step := range steps {
		if err := s.executeStep(step); errors.Is(err, errWriteLimit) {
			return
		} else if err != nil {
			s.Fatalf("executeStep returned %v, expected no error for the step:\n%v", err, step)
		}
	}
}

func (s *fakeServer) executeStep(step plan.Step) error {
	switch step.Action {
	case plan.Create:
		return s.createObject(step.Object)
	case plan.Update:
		return s.patchObject(step.Object, step.Patch)
	case plan.Delete:
		return s.deleteObject(step.Object, step.DeleteOptions)
	case plan.Recreate:
		if err := s.deleteObject(step.Object, step.DeleteOptions); err != nil {
			return err
		}
		return s.createObject(step.Object)
	}
	if step.Object != nil || step.Patch != nil || step.DeleteOptions != nil {
		return fmt.Errorf("a %s step must not have Object, Patch or DeleteOptions", step.Action)
	}
	return nil
}

// beginWrite returns the index in s.live of the object with target's kind,
// namespace and name. The index is -1 if mustExist is false.
func (s *fakeServer) beginWrite(target workload.Object, mustExist bool) (int, error) {
	if s.remainingWrites == 0 {
		return -1, errWriteLimit
	}
	s.remainingWrites--
	s.revision++
	index := slices.IndexFunc(s.live, func(object workload.Object) bool {
		return object.GetName() == target.GetName() && object.GetNamespace() == target.GetNamespace() &&
			testutil.Must(convert.GetKind(object)) == testutil.Must(convert.GetKind(target))
	})
	if exists := index >= 0; exists != mustExist {
		return -1, fmt.Errorf("%s: exists is %t, expected %t", target.GetName(), exists, mustExist)
	}
	return index, nil
}

func (s *fakeServer) createObject(object workload.Object) error {
	if _, err := s.beginWrite(object, false); err != nil {
		return err
	}
	if object.GetResourceVersion() != "" || object.GetUID() != "" {
		return fmt.Errorf("create request has resourceVersion %q and uid %q, expected both to be empty", object.GetResourceVersion(), object.GetUID())
	}
	object = object.DeepCopyObject().(workload.Object)
	object.SetUID(types.UID(fmt.Sprint("uid-", s.revision)))
	s.live = append(s.live, s.admitObject(object))
	return nil
}

// patchObject applies patch to the stored object, and fails unless the result
// equals expected, which is the step's Object.
func (s *fakeServer) patchObject(expected workload.Object, patch []byte) error {
	index, err := s.beginWrite(expected, true)
	if err != nil {
		return err
	}
	live := s.live[index]
	patched, err := applyPatch(live, patch)
	if err != nil {
		return fmt.Errorf("applying %s: %w", patch, err)
	}
	if patched.GetResourceVersion() != live.GetResourceVersion() {
		return fmt.Errorf("%w: resourceVersion is %s, expected %s", errConflict, live.GetResourceVersion(), patched.GetResourceVersion())
	}
	if expectedFields, actualFields := getNormalizedFields(expected), getNormalizedFields(patched); !equality.Semantic.DeepEqual(expectedFields, actualFields) {
		return fmt.Errorf("the patched object differs from Step.Object (-expected +actual):\n%s", cmp.Diff(expectedFields, actualFields))
	}
	if err := validateStatefulSetUpdate(live, patched); err != nil {
		return err
	}
	s.live[index] = s.admitObject(patched)
	return nil
}

func applyPatch(live workload.Object, patch []byte) (workload.Object, error) {
	operations, err := jsonpatch.DecodePatch(patch)
	if err != nil {
		return nil, err
	}
	document, err := operations.Apply(testutil.Must(json.Marshal(testutil.Must(convert.ToMap(live)))))
	if err != nil {
		return nil, err
	}
	return decodeObject(document)
}

// decodeObject decodes document, as a typed object if its kind is built in.
func decodeObject(document []byte) (workload.Object, error) {
	object := &unstructured.Unstructured{}
	if err := object.UnmarshalJSON(document); err != nil {
		return nil, err
	}
	typed, err := convert.ToTyped(object)
	return typed.(workload.Object), err
}

func getNormalizedFields(object workload.Object) map[string]any {
	return testutil.Must(convert.ToMap(testutil.Must(convert.ToTyped(object))))
}

func validateStatefulSetUpdate(live, patched workload.Object) error {
	before, isStatefulSet := live.(*appsv1.StatefulSet)
	if !isStatefulSet {
		return nil
	}
	getImmutableFields := func(spec appsv1.StatefulSetSpec) []any {
		return []any{spec.Selector, spec.ServiceName, spec.VolumeClaimTemplates, spec.PodManagementPolicy}
	}
	if !equality.Semantic.DeepEqual(getImmutableFields(before.Spec), getImmutableFields(patched.(*appsv1.StatefulSet).Spec)) {
		return fmt.Errorf("the patch changes selector, serviceName, volumeClaimTemplates or podManagementPolicy of StatefulSet %s, which are immutable", before.Name)
	}
	return nil
}

func (s *fakeServer) deleteObject(target workload.Object, options *metav1.DeleteOptions) error {
	index, err := s.beginWrite(target, true)
	if err != nil {
		return err
	}
	uid, resourceVersion := s.live[index].GetUID(), s.live[index].GetResourceVersion()
	preconditions := ptr.Deref(options.Preconditions, metav1.Preconditions{})
	if ptr.Deref(preconditions.UID, uid) != uid {
		return fmt.Errorf("%w: uid is %s, expected %s", errConflict, uid, *preconditions.UID)
	}
	if ptr.Deref(preconditions.ResourceVersion, resourceVersion) != resourceVersion {
		return fmt.Errorf("%w: resourceVersion is %s, expected %s", errConflict, resourceVersion, *preconditions.ResourceVersion)
	}
	s.live = slices.Delete(s.live, index, index+1)
	for name, pod := range s.pods {
		if pod.ownerUID != uid {
			continue
		}
		pod.ownerUID = ""
		if ptr.Deref(options.PropagationPolicy, "") != metav1.DeletePropagationOrphan {
			delete(s.pods, name)
		}
	}
	return nil
}

// admitObject sets the resourceVersion and the defaults of a written object.
func (s *fakeServer) admitObject(object workload.Object) workload.Object {
	object.SetResourceVersion(strconv.Itoa(s.revision))
	switch object := object.(type) {
	case *appsv1.StatefulSet:
		spec := &object.Spec
		spec.Replicas, spec.RevisionHistoryLimit = ptr.To(ptr.Deref(spec.Replicas, 1)), ptr.To[int32](10)
		if spec.UpdateStrategy.Type != appsv1.OnDeleteStatefulSetStrategyType {
			spec.UpdateStrategy = appsv1.StatefulSetUpdateStrategy{Type: "RollingUpdate", RollingUpdate: &appsv1.RollingUpdateStatefulSetStrategy{Partition: ptr.To[int32](0)}}
		}
		setPodDefaults(&spec.Template.Spec)
		s.reconcilePods(object)
	case *appsv1.Deployment:
		setPodDefaults(&object.Spec.Template.Spec)
	case *corev1.Service:
		object.Spec.SessionAffinity, object.Spec.IPFamilies = "None", []corev1.IPFamily{"IPv4"}
		if object.Spec.ClusterIP == "" {
			object.Spec.ClusterIP = "10.0.0.1"
		}
	}
	return object
}

// reconcilePods adopts or creates each pod of statefulSet, and reports all as ready.
func (s *fakeServer) reconcilePods(statefulSet *appsv1.StatefulSet) {
	replicas := *statefulSet.Spec.Replicas
	for ordinal := range replicas {
		name := fmt.Sprint(statefulSet.Name, "-", ordinal)
		if s.pods[name] == nil {
			s.pods[name] = &fakePod{uid: types.UID(fmt.Sprint(name, "-", s.revision))}
		}
		s.pods[name].ownerUID = statefulSet.UID
	}
	statefulSet.Status.Replicas, statefulSet.Status.ReadyReplicas, statefulSet.Status.UpdatedReplicas = replicas, replicas, replicas
}

func setPodDefaults(pod *corev1.PodSpec) {
	pod.DNSPolicy, pod.RestartPolicy, pod.SchedulerName, pod.DeprecatedServiceAccount = "ClusterFirst", "Always", "default-scheduler", pod.ServiceAccountName
	pod.TerminationGracePeriodSeconds = ptr.To(ptr.Deref(pod.TerminationGracePeriodSeconds, 30))
	for _, containers := range [][]corev1.Container{pod.InitContainers, pod.Containers} {
		for i := range containers {
			container := &containers[i]
			container.TerminationMessagePath, container.TerminationMessagePolicy = "/dev/termination-log", "File"
			if container.ImagePullPolicy == "" && strings.Contains(container.Image, ":") && !strings.HasSuffix(container.Image, ":latest") {
				container.ImagePullPolicy = "IfNotPresent"
			}
		}
	}
}
