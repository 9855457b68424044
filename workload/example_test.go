package workload_test

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/probes"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

func Example() {
	spec := workload.Spec{Name: "cache", Namespace: "demo", Version: "1.6.38"}
	b := workload.New(workload.Definition{Kind: "memcached", ImagePrefix: "memcached:", UserID: 11211}, &spec)
	port := workload.Port("memcache", 11211)
	objects, err := b.Objects(b.ServiceAccount(), b.Service(spec.Name, spec.Service, port), b.Deployment(workload.Pod{
		Containers: []corev1.Container{{
			Name: "memcached", Ports: []corev1.ContainerPort{port}, ReadinessProbe: probes.TCP(port.Name, probes.Timing{}),
		}},
		Volumes: []volumes.Volume{volumes.NewEmptyDirVolume("tmp").At("/tmp")},
	}))
	fmt.Println(len(objects), err)
	// Output: 3 <nil>
}
