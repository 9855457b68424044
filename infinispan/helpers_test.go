package infinispan_test

import (
	"fmt"
	"reflect"
	"testing"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/internal/testutil"
)

const (
	unversionedYAML = "kind: infinispan\nname: grid\nnamespace: demo\n"
	minimalYAML     = unversionedYAML + "version: 16.0.7\n"
)

// parseSpec returns the minimal valid spec with the fields in extraYAML.
func parseSpec(t *testing.T, extraYAML string) infinispan.Spec {
	t.Helper()
	return testutil.ParseSpec[infinispan.Spec](t, minimalYAML+extraYAML)
}

func buildStatefulSet(t *testing.T, specYAML string) *appsv1.StatefulSet {
	t.Helper()
	return testutil.Must(infinispan.StatefulSet(testutil.ParseSpec[infinispan.Spec](t, specYAML)))
}

// buildHealthyCluster returns the observed state of a well-formed cluster with the given
// number of replicas, at most three.
func buildHealthyCluster(t *testing.T, replicas int) infinispan.Observed {
	t.Helper()
	observed := infinispan.Observed{Set: buildStatefulSet(t, fmt.Sprint(minimalYAML, "replicas: ", replicas)), Healthy: true, Views: map[string][]string{}}
	podNames := []string{"grid-0", "grid-1", "grid-2"}[:replicas]
	for _, name := range podNames {
		observed.Pods, observed.Views[name] = append(observed.Pods, testutil.BuildPod(name, true)), podNames
	}
	return observed
}

func assertEqual[T any](t *testing.T, actual, expected T) {
	t.Helper()
	if !reflect.DeepEqual(actual, expected) {
		t.Errorf("values of type %T differ:\nactual   %+v\nexpected %+v", expected, actual, expected)
	}
}
