package workload_test

import (
	"errors"
	"maps"
	"reflect"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestChecksumsDependOnDataOnly(t *testing.T) {
	references := workload.References{Namespace: "demo", Secrets: []string{"a"}, ConfigMaps: []string{"a"}}
	secret, other, configMap := &corev1.Secret{}, &corev1.Secret{}, &corev1.ConfigMap{}
	secret.Name, other.Name, configMap.Name = "a", "b", "a"
	buildTemplate := func() corev1.PodTemplateSpec {
		spec := testutil.ParseSpec[etcd.Spec](t, minimalSpec)
		spec.Checksums = references.Checksums([]*corev1.Secret{secret, other}, []*corev1.ConfigMap{configMap})
		return testutil.Must(etcd.StatefulSet(spec)).Spec.Template
	}
	for i, step := range []struct {
		change       func()
		restartsPods bool
	}{
		{func() { secret.ResourceVersion, other.Data = "2", map[string][]byte{"k": nil} }, false},
		{func() { secret.Data = map[string][]byte{"k": []byte("v")} }, true},
		{func() { secret.Data = map[string][]byte{"kv": nil} }, true},
		{func() { configMap.BinaryData = map[string][]byte{"k": nil} }, true},
	} {
		before := buildTemplate()
		if step.change(); reflect.DeepEqual(before, buildTemplate()) == step.restartsPods {
			t.Errorf("after the change at index %d, the pod template has changed=%t, expected changed=%t", i, !step.restartsPods, step.restartsPods)
		}
	}
}

func TestFindReferencesListsSecretsAndConfigMapsOfServerPods(t *testing.T) {
	statefulSet := testutil.ParseYAML[*appsv1.StatefulSet](t, `spec: {template: {spec: {volumes: [
  {secret: {secretName: volume}}, {configMap: {name: volume-map}}, {configMap: {name: generated}}, {emptyDir: {}},
  {projected: {sources: [{secret: {name: projected}}, {configMap: {name: projected-map}}, {downwardAPI: {}}]}}]}}}`)
	deployment := testutil.ParseYAML[*appsv1.Deployment](t, `spec: {template: {spec: {
  initContainers: [{envFrom: [{secretRef: {name: env-from}}, {configMapRef: {name: env-from-map}}, {}]}],
  containers: [{env: [{value: a}, {valueFrom: {fieldRef: {}}}, {valueFrom: {secretKeyRef: {name: env}}}, {valueFrom: {configMapKeyRef: {name: env-map}}}]}]}}}`)
	job := testutil.ParseYAML[*batchv1.Job](t, "spec: {template: {spec: {volumes: [{secret: {secretName: job}}]}}}")
	generated := testutil.ParseYAML[*corev1.ConfigMap](t, "metadata: {name: generated, namespace: demo}")
	testutil.AssertEqual(t, testutil.Must(workload.FindReferences([]workload.Object{statefulSet, deployment, job, generated}, nil)), workload.References{
		Namespace:  "demo",
		Secrets:    []string{"env", "env-from", "projected", "volume"},
		ConfigMaps: []string{"env-from-map", "env-map", "projected-map", "volume-map"},
	})
}

func TestFindReferencesReturnsItsErrorArgument(t *testing.T) {
	expected := errors.New("invalid spec")
	if _, err := workload.FindReferences(nil, expected); !errors.Is(err, expected) {
		t.Errorf("FindReferences returned error %v, expected its err argument %v", err, expected)
	}
}

func TestChecksumsHashesOnlyReferencedObjects(t *testing.T) {
	const objectsYAML = "[null, {metadata: {name: a, namespace: demo}}, {metadata: {name: b}}, {metadata: {name: c, namespace: other}}, {metadata: {name: d}}]"
	names := []string{"a", "b", "c"}
	checksums := workload.References{Namespace: "demo", Secrets: names, ConfigMaps: names}.Checksums(
		testutil.ParseYAML[[]*corev1.Secret](t, objectsYAML), testutil.ParseYAML[[]*corev1.ConfigMap](t, objectsYAML))
	testutil.AssertEqual(t, slices.Sorted(maps.Keys(checksums)), []string{"configmap/a", "configmap/b", "secret/a", "secret/b"})
	if checksums["secret/a"] == checksums["secret/b"] {
		t.Errorf("Checksums returned %s for both secret/a and secret/b, expected different checksums for different Secret names", checksums["secret/a"])
	}
}
