package setwright_test

import (
	"fmt"
	"log"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

// This example builds the objects of an etcd cluster, and plans their installation
// in an empty namespace.
func Example() {
	spec := etcd.Spec{Spec: workload.Spec{Name: "store", Namespace: "demo", Version: "3.6.17"}}
	desired, err := etcd.Objects(spec)
	if err != nil {
		log.Fatal(err)
	}
	var live []workload.Object // A controller lists these from the API server.
	steps, err := plan.Make(desired, live, plan.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, step := range steps {
		fmt.Println(step.Action, step.Kind, step.Name)
	}
	// Output:
	// create ServiceAccount store
	// create ConfigMap store-founders
	// create Service store
	// create Service store-client
	// create NetworkPolicy store
	// create PodDisruptionBudget store
	// create StatefulSet store
	// create CronJob store-defragger
}
