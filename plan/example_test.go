package plan_test

import (
	"fmt"

	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

func Example() {
	spec := etcd.Spec{Spec: workload.Spec{Name: "store", Namespace: "demo", Version: "3.6.16", Replicas: ptr.To[int32](1)}}
	live, _ := etcd.Objects(spec) // A controller lists these from the API server.
	spec.Version = "3.6.17"
	desired, _ := etcd.Objects(spec)
	steps, _ := plan.Make(desired, live, plan.Options{})
	fmt.Print(steps)
	// Output:
	// update StatefulSet demo/store (restarts pods)
	//     ~ metadata.annotations[setwright.io/guard-detail-version]
	//     ~ spec.template.spec.containers[etcd].image
	// update CronJob demo/store-defragger
	//     ~ spec.jobTemplate.spec.template.spec.containers[defragger].image
}
