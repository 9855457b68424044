package affinity_test

import (
	"fmt"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/affinity"
)

func Example() {
	podLabels := map[string]string{"app": "store"}
	pod := corev1.PodSpec{Containers: []corev1.Container{{Name: "server", Image: "registry.example.com/store:1.0"}}}

	// Require one pod for each node, and an even distribution over the zones.
	spread := affinity.Spread{Hosts: affinity.Hard, Zones: affinity.Hard}
	if errs := spread.Validate(field.NewPath("spec", "spread")); len(errs) > 0 {
		log.Fatal(errs.ToAggregate())
	}
	pod.Affinity = spread.BuildAffinity(pod.Affinity, podLabels)
	pod.TopologySpreadConstraints = spread.BuildTopologySpreadConstraints(podLabels)

	for _, term := range pod.Affinity.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution {
		fmt.Println("anti-affinity:", term.TopologyKey, term.LabelSelector.MatchLabels)
	}
	for _, constraint := range pod.TopologySpreadConstraints {
		fmt.Println("spread constraint:", constraint.TopologyKey, "maxSkew", constraint.MaxSkew)
	}
	// Output:
	// anti-affinity: kubernetes.io/hostname map[app:store]
	// spread constraint: topology.kubernetes.io/zone maxSkew 1
}
