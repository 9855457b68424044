package etcd_test

import (
	"fmt"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/workload"
)

func Example() {
	spec := etcd.Spec{Spec: workload.Spec{Name: "store", Namespace: "demo", Version: "3.6.17"}}
	statefulSet, err := etcd.StatefulSet(spec)
	if err != nil {
		panic(err)
	}
	fmt.Println(*statefulSet.Spec.Replicas, statefulSet.Spec.Template.Spec.Containers[0].Image)
	// Output: 3 gcr.io/etcd-development/etcd:v3.6.17
}

func ExampleNextStep() {
	spec := etcd.Spec{Spec: workload.Spec{Name: "store", Namespace: "demo", Version: "3.6.17"}}
	step, err := etcd.NextStep(spec, etcd.Observed{}) // Nothing exists yet.
	if err != nil {
		panic(err)
	}
	objects, err := etcd.Objects(step.Spec) // Apply these, and then execute step.Action.
	if err != nil {
		panic(err)
	}
	fmt.Printf("%d objects; %s: %s\n", len(objects), step.Action, step.Reason)
	// Output: 8 objects; Wait: etcd has not returned a member list
}
