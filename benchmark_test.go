package setwright_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

func BenchmarkWorkloadMethods(b *testing.B) {
	for _, kind := range testutil.Registry.GetKinds() {
		spec := loadMinimalSpec(b, kind)
		objects := testutil.Must(spec.BuildObjects())
		for name, call := range map[string]func(){
			"Objects":  func() { testutil.Must(spec.BuildObjects()) },
			"Validate": func() { spec.Validate(nil) },
			"deepcopy": func() {
				for _, object := range objects {
					object.DeepCopyObject()
				}
			},
		} {
			b.Run(kind+"/"+name, func(b *testing.B) {
				for b.Loop() {
					call()
				}
			})
		}
	}
}

// simulateCreate returns the live objects that exist after a plan has created desired, without
// API server defaults.
func simulateCreate(desired []workload.Object) []workload.Object {
	var live []workload.Object
	for _, step := range testutil.Must(plan.Make(desired, nil, plan.Options{})) {
		live = append(live, step.Object)
	}
	return live
}

func BenchmarkManySpecs(b *testing.B) {
	for _, itemCount := range []int{1000, 10000} {
		spec := loadMinimalSpec(b, "etcd")
		buildAll := func(consume func([]workload.Object)) {
			for i := range itemCount {
				spec.GetSharedSpec().Name = fmt.Sprintf("store-%05d", i)
				consume(testutil.Must(spec.BuildObjects()))
			}
		}
		b.Run(fmt.Sprint("build/", itemCount), func(b *testing.B) {
			for b.Loop() {
				buildAll(func([]workload.Object) {})
			}
		})
		b.Run(fmt.Sprint("plan/", itemCount), func(b *testing.B) {
			var desired []workload.Object
			buildAll(func(objects []workload.Object) { desired = append(desired, objects...) })
			live := simulateCreate(desired)
			for b.Loop() {
				testutil.Must(plan.Make(desired, live, plan.Options{}))
			}
		})
	}
}

func BenchmarkLongLists(b *testing.B) {
	for name, addItem := range map[string]func(*workload.Spec, int){
		"env": func(spec *workload.Spec, i int) { // Each variable references the next, so all are reordered.
			spec.Env = append(spec.Env, corev1.EnvVar{Name: fmt.Sprintf("V%04d", i), Value: fmt.Sprintf("$(V%04d)", i+1)})
		},
		"mounts": func(spec *workload.Spec, i int) {
			name := fmt.Sprintf("v%04d", i*7919%10000)
			spec.ExtraMounts = append(spec.ExtraMounts, volumes.Extra{
				Volumes: []corev1.Volume{{Name: name, VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: name}}}},
				Mounts:  []corev1.VolumeMount{{Name: name, MountPath: "/mnt/" + name}},
			})
		},
	} {
		for _, itemCount := range []int{100, 1000} {
			spec := loadMinimalSpec(b, "etcd")
			for i := range itemCount {
				addItem(spec.GetSharedSpec(), i)
			}
			live := simulateCreate(testutil.Must(spec.BuildObjects()))
			spec.GetSharedSpec().PriorityClassName = "changed"
			b.Run(fmt.Sprint(name, "/build/", itemCount), func(b *testing.B) {
				for b.Loop() {
					testutil.Must(spec.BuildObjects())
				}
			})
			b.Run(fmt.Sprint(name, "/plan-a-change/", itemCount), func(b *testing.B) {
				desired := testutil.Must(spec.BuildObjects())
				for b.Loop() {
					testutil.Must(plan.Make(desired, live, plan.Options{Repair: true}))
				}
			})
		}
	}
}
