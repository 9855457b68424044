package setwright_test

import (
	"bytes"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/glance"
	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/manifest"
	"github.com/setwright/setwright/mariadb"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

// checkRandomSpecs checks property for specCount random specs, including invalid ones.
func checkRandomSpecs(t *testing.T, specCount int, property func(workload.Workload) error) {
	generator := testutil.NewGenerator(t, uint64(len(t.Name())))
	for i := range specCount {
		spec := generator.GenerateSpec()
		if err := property(spec); err != nil {
			t.Fatalf("property violated by random spec %d of type %T: %v", i, spec, err)
		}
	}
}

// checkValidSpecs checks property for specCount random valid specs.
func checkValidSpecs(t *testing.T, specCount int, property func(workload.Workload) error) {
	generator := testutil.NewGenerator(t, uint64(len(t.Name())))
	for i := range specCount {
		spec := testutil.GenerateValidSpec(generator.GenerateSpec)
		if err := property(spec); err != nil {
			t.Fatalf("property violated by valid spec %d of type %T: %v", i, spec, err)
		}
	}
}

// renderJSON returns the objects of spec as JSON, or the error text if building them fails.
func renderJSON(spec workload.Workload) []byte {
	objects, err := spec.BuildObjects()
	if err != nil {
		return []byte(err.Error())
	}
	return testutil.Must(manifest.JSON(objects...))
}

func TestBuildObjectsMatchesValidateAndDoesNotModifySpec(t *testing.T) {
	invalidCount := 0
	checkRandomSpecs(t, 3000, func(spec workload.Workload) error {
		original := spec.DeepCopyWorkload()
		objects, err := spec.BuildObjects()
		errs := spec.Validate(nil)
		spec.Warnings()
		descriptor := spec.GetDescriptor()
		isInvalid := len(errs) > 0
		if isInvalid {
			invalidCount++
		}
		hasEmptyPath := slices.ContainsFunc(errs, func(err *field.Error) bool { return err.Field == "" })
		if (err != nil) != isInvalid || (objects == nil) != isInvalid || hasEmptyPath {
			return fmt.Errorf("BuildObjects returned %d objects and error %w, and Validate returned %v; expected either objects, or errors with field paths from both", len(objects), err, errs)
		}
		if len(descriptor.IDs) == 0 {
			return errors.New("descriptor.IDs is empty, expected at least one ID")
		}
		if !reflect.DeepEqual(original, spec) {
			return fmt.Errorf("spec after the calls is %+v, expected the unmodified %+v", spec, original)
		}
		return nil
	})
	if invalidCount < 600 || invalidCount > 2400 {
		t.Errorf("%d of 3000 random specs are invalid, expected 600 to 2400", invalidCount)
	}
}

func TestResultsShareNoMemory(t *testing.T) {
	checkValidSpecs(t, 200, func(spec workload.Workload) error {
		expected, original := renderJSON(spec), spec.DeepCopyWorkload()
		objects, reference := testutil.Must(spec.BuildObjects()), testutil.Must(spec.DeepCopyWorkload().BuildObjects())
		secrets := testutil.Must(spec.BuildCredentials(nil, time.Now()))
		secretCopies := testutil.Must(spec.BuildCredentials(secrets, time.Now()))
		steps := testutil.Must(plan.Make(objects, nil, plan.Options{}))
		testutil.OverwriteFields(&steps)
		testutil.OverwriteFields(&secretCopies)
		testutil.OverwriteFields(spec.DeepCopyWorkload())
		for i := range objects {
			if !reflect.DeepEqual(objects[i], reference[i]) {
				return fmt.Errorf("objects[%d] (%T) changed when an earlier object or the plan was overwritten, expected no shared memory", i, objects[i])
			}
			testutil.OverwriteFields(objects[i])
		}
		if _, err := spec.BuildCredentials(secrets, time.Now()); err != nil {
			return fmt.Errorf("BuildCredentials returned %w after its earlier result was overwritten, expected no memory shared with the live Secrets", err)
		}
		if !reflect.DeepEqual(original, spec) || !bytes.Equal(expected, renderJSON(spec)) {
			return errors.New("the spec or its next result changed when a result was overwritten, expected no shared memory")
		}
		return nil
	})
}

func TestBuildObjectsIsDeterministicAcrossGoroutines(t *testing.T) {
	checkRandomSpecs(t, 200, func(spec workload.Workload) error {
		var results [3][]byte
		var group sync.WaitGroup
		for i := range results {
			group.Add(1)
			go func() {
				defer group.Done()
				results[i] = renderJSON(spec)
			}()
		}
		group.Wait()
		if !bytes.Equal(results[0], results[1]) || !bytes.Equal(results[0], results[2]) {
			return fmt.Errorf("three concurrent calls rendered different JSON (%d, %d and %d bytes), expected identical output", len(results[0]), len(results[1]), len(results[2]))
		}
		return nil
	})
}

// assertOrderIsIgnored checks that reverseLists changes no object of random specs of type S.
func assertOrderIsIgnored[S workload.Workload](t *testing.T, name string, reverseLists func(S)) {
	t.Run(name, func(t *testing.T) {
		checkValidSpecs(t, 150, func(generated workload.Workload) error {
			spec, isApplicable := generated.(S)
			if !isApplicable {
				return nil
			}
			expected := renderJSON(spec)
			reverseLists(spec)
			if !bytes.Equal(renderJSON(spec), expected) {
				return errors.New("the rendered objects changed when the spec's lists were reversed, expected identical output")
			}
			return nil
		})
	})
}

func TestBuildObjectsIgnoresTheOrderOfUnorderedLists(t *testing.T) {
	assertOrderIsIgnored(t, "extraMounts", func(spec workload.Workload) {
		extraMounts := spec.GetSharedSpec().ExtraMounts
		slices.Reverse(extraMounts)
		for _, group := range extraMounts {
			slices.Reverse(group.Volumes)
			slices.Reverse(group.Mounts)
		}
	})
	assertOrderIsIgnored(t, "databases", func(spec *mariadb.Spec) { slices.Reverse(spec.Databases) })
	assertOrderIsIgnored(t, "backends", func(spec *glance.Spec) { slices.Reverse(spec.Backends) })
	assertOrderIsIgnored(t, "users and remotes", func(spec *infinispan.Spec) {
		slices.Reverse(spec.Users)
		slices.Reverse(ptr.Deref(spec.Sites, infinispan.Sites{}).Remotes)
	})
}

func getPodTemplates(objects []workload.Object) (servers, jobs []corev1.PodTemplateSpec) {
	for _, object := range objects {
		switch object := object.(type) {
		case *appsv1.StatefulSet:
			servers = append(servers, object.Spec.Template)
		case *appsv1.Deployment:
			servers = append(servers, object.Spec.Template)
		case *batchv1.Job:
			jobs = append(jobs, object.Spec.Template)
		case *batchv1.CronJob:
			jobs = append(jobs, object.Spec.JobTemplate.Spec.Template)
		}
	}
	return servers, jobs
}

func TestPodTemplateIsIndependentOfReplicasAndObjectMetadata(t *testing.T) {
	checkValidSpecs(t, 200, func(spec workload.Workload) error {
		before, _ := getPodTemplates(testutil.Must(spec.BuildObjects()))
		shared := spec.GetSharedSpec()
		shared.Replicas, shared.Labels, shared.Owner = ptr.To[int32](7), nil, nil
		objects, err := spec.BuildObjects()
		if after, _ := getPodTemplates(objects); err == nil && !reflect.DeepEqual(before, after) {
			return fmt.Errorf("pod templates after a change of replicas, labels and owner are %+v, expected the unchanged %+v", after, before)
		}
		return nil
	})
}

func TestSelectorsMatchOnlyTheServerPods(t *testing.T) {
	checkValidSpecs(t, 300, func(spec workload.Workload) error {
		objects := testutil.Must(spec.BuildObjects())
		servers, otherPods := getPodTemplates(objects)
		if len(spec.GetSharedSpec().Selector) == 0 {
			spec.GetSharedSpec().Name = "other-instance"
			otherObjects, _ := spec.BuildObjects()
			otherServers, _ := getPodTemplates(otherObjects)
			otherPods = append(otherPods, otherServers...)
		}
		for _, selector := range listSelectors(objects, servers) {
			isSelected := func(pod corev1.PodTemplateSpec) bool {
				return labels.SelectorFromSet(selector).Matches(labels.Set(pod.Labels))
			}
			if !slices.ContainsFunc(servers, isSelected) || slices.ContainsFunc(otherPods, isSelected) {
				return fmt.Errorf("selector %v matches no server pod, or matches another pod; expected it to match only server pods", selector)
			}
		}
		return nil
	})
}

func listSelectors(objects []workload.Object, servers []corev1.PodTemplateSpec) (selectors []labels.Set) {
	for _, object := range objects {
		switch object := object.(type) {
		case *corev1.Service:
			// Controllers add these two labels to the pods that they create.
			delete(object.Spec.Selector, appsv1.StatefulSetPodNameLabel)
			delete(object.Spec.Selector, infinispan.CoordinatorLabel)
			selectors = append(selectors, object.Spec.Selector)
		case *policyv1.PodDisruptionBudget:
			selectors = append(selectors, object.Spec.Selector.MatchLabels)
		case *networkingv1.NetworkPolicy:
			selectors = append(selectors, object.Spec.PodSelector.MatchLabels)
		}
	}
	for _, pod := range servers {
		antiAffinity := ptr.Deref(ptr.Deref(pod.Spec.Affinity, corev1.Affinity{}).PodAntiAffinity, corev1.PodAntiAffinity{})
		for _, term := range antiAffinity.PreferredDuringSchedulingIgnoredDuringExecution {
			selectors = append(selectors, term.PodAffinityTerm.LabelSelector.MatchLabels)
		}
	}
	return selectors
}

func TestClusterDomainReplacesDefaultInAllObjects(t *testing.T) {
	for _, c := range testutil.LoadCases(t, "") {
		t.Run(c.Name, func(t *testing.T) {
			spec := testutil.ParseSpecs(t, c.Text)[0]
			spec.GetSharedSpec().ClusterDomain = "example.internal"
			if bytes.Contains(renderJSON(spec), []byte("cluster.local")) {
				t.Error("the objects contain the domain cluster.local, expected only the clusterDomain example.internal")
			}
		})
	}
}
