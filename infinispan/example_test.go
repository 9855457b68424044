package infinispan_test

import (
	"fmt"

	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/workload"
)

func Example() {
	spec := infinispan.Spec{Spec: workload.Spec{Name: "grid", Namespace: "demo", Version: "16.0.7"}}
	step, err := infinispan.NextStep(spec, infinispan.Observed{})
	if err != nil {
		panic(err)
	}
	fmt.Println(step.Action, len(step.Objects), "objects")
	// Output: Apply 8 objects
}
