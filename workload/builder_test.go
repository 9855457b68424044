package workload_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

func TestBuilderRejectsInvalidArguments(t *testing.T) {
	buildPod := func(attached ...volumes.Volume) workload.Pod {
		return workload.Pod{Containers: []corev1.Container{{Name: "main"}}, Volumes: attached}
	}
	for expected, object := range map[string]func(*workload.Builder) workload.Object{
		"matches no container": func(b *workload.Builder) workload.Object { return b.Job("j", workload.Pod{}) },
		"Pod.MainContainer":    func(b *workload.Builder) workload.Object { return b.BackupCronJob(workload.Backup{}, workload.Pod{}) },
		"five cron fields":     func(b *workload.Builder) workload.Object { return b.CronJob("c", "hourly", buildPod()) },
		"no more than 52": func(b *workload.Builder) workload.Object {
			return b.CronJob(strings.Repeat("a", 53), "@daily", buildPod())
		},
		"too long for the Job":     func(b *workload.Builder) workload.Object { return b.Job(strings.Repeat("a", 64), buildPod()) },
		"too long for the Service": func(b *workload.Builder) workload.Object { return b.PeerService(strings.Repeat("a", 64)) },
		"only a StatefulSet": func(b *workload.Builder) workload.Object {
			return b.Deployment(buildPod(volumes.Storage{}.Volume("data", 1<<30)))
		},
		"a Value without": func(b *workload.Builder) workload.Object {
			return b.StatefulSet(workload.Set{Pod: buildPod(), Guards: []workload.Guard{{Name: "g", Rule: workload.Never, Value: "a; b"}}})
		},
	} {
		b := workload.New(workload.Definition{Kind: "thing"}, &workload.Spec{Name: "a", Namespace: "demo", Image: "thing:1"})
		if _, err := b.Objects(object(b)); err == nil || !strings.Contains(err.Error(), expected) {
			t.Errorf("Objects returned error %v, expected %s", err, expected)
		}
	}
}

func TestErrorsSortsDeduplicatesAndPrefixesPaths(t *testing.T) {
	b := newTestBuilder(workload.Spec{})
	first, second := field.NewPath("a"), field.NewPath("b")
	b.Refuse(field.Forbidden(second, "x"), field.Forbidden(first, "z"), field.Forbidden(first, "y"), field.Forbidden(second, "x"))
	testutil.AssertErrors(t, b.Errors(field.NewPath("spec")), "spec.a: Forbidden: y", "spec.a: Forbidden: z", "spec.b: Forbidden: x")
	testutil.AssertErrors(t, b.Errors(nil), "a: Forbidden: y", "a: Forbidden: z", "b: Forbidden: x")
}

func TestObjectsOmitsNilObjects(t *testing.T) {
	b := newTestBuilder(workload.Spec{})
	configMap := b.ConfigMap("settings", nil)
	testutil.AssertEqual(t, testutil.Must(b.Objects(nil, configMap, (*corev1.Service)(nil))), []workload.Object{configMap})
}

func TestMetaMergesSpecMetadata(t *testing.T) {
	spec := testutil.ParseYAML[workload.Spec](t, "{labels: {app.kubernetes.io/instance: other, b: c}, annotations: {d: e}}")
	spec.Owner = &metav1.OwnerReference{APIVersion: "v1", Kind: "A", Name: "owner", UID: "u"}
	assertEqualsYAML(t, newTestBuilder(spec).Meta("object"), `
name: object
namespace: demo
labels: {app.kubernetes.io/name: thing, app.kubernetes.io/instance: other, app.kubernetes.io/managed-by: setwright, setwright.io/workload: thing.a, b: c}
annotations: {d: e}
ownerReferences: [{apiVersion: v1, kind: A, name: owner, uid: u}]`)
}

func TestMetaLeavesEmptyAnnotationsNil(t *testing.T) {
	if annotations := newBuilderFromYAML(t, "annotations: {}").Meta("object").Annotations; annotations != nil {
		t.Errorf("Meta returned annotations %#v, expected nil", annotations)
	}
}

func TestSelectorDefaultsToKindAndName(t *testing.T) {
	assertEqualsYAML(t, newTestBuilder(workload.Spec{}).Selector(), "{app.kubernetes.io/name: thing, app.kubernetes.io/instance: a}")
	assertEqualsYAML(t, newBuilderFromYAML(t, "selector: {b: c}").Selector(), "{b: c}")
}

func TestHostsListsEveryDNSNameOfService(t *testing.T) {
	assertEqualsYAML(t, newTestBuilder(workload.Spec{}).Hosts("s"), "[s, s.demo, s.demo.svc, s.demo.svc.cluster.local]")
	testutil.AssertEqual(t, newTestBuilder(workload.Spec{ClusterDomain: "example.com"}).GetServiceHost("s"), "s.demo.svc.example.com")
}

func TestFormatPodNameIncludesSetSuffix(t *testing.T) {
	testutil.AssertEqual(t, workload.New(workload.Definition{SetSuffix: "-server"}, &workload.Spec{Name: "a"}).FormatPodName(2), "a-server-2")
}
