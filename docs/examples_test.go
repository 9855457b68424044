package docs

import (
	"fmt"
	"log"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/affinity"
	"github.com/setwright/setwright/env"
	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/probes"
	"github.com/setwright/setwright/provider"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

func Example_statefulSet() {
	spec := etcd.Spec{Spec: workload.Spec{Name: "store", Namespace: "demo", Version: "3.6.17"}}
	statefulSet, err := etcd.StatefulSet(spec) // etcd.Objects(spec) returns all objects.
	if err != nil {
		log.Fatal(err) // The error lists every invalid field.
	}
	fmt.Println(statefulSet.Name, *statefulSet.Spec.Replicas)
	// Output: store 3
}

func Example_helpers() {
	pod := corev1.PodSpec{Containers: []corev1.Container{{
		Name:           "server",
		Env:            []corev1.EnvVar{env.NewSecretVariable("PASSWORD", "login", "password")},
		Ports:          []corev1.ContainerPort{{Name: "web", ContainerPort: 8080}},
		ReadinessProbe: probes.NewHTTPProbe("web", "/ready", probes.Timing{Period: 5}),
	}}}
	pod.Affinity = affinity.Spread{Hosts: affinity.Hard}.BuildAffinity(nil, map[string]string{"app": "web"})
	_, errs := volumes.Attach(&pod, "server", []volumes.Volume{volumes.NewSecretVolume("tls", "web-tls").At("/tls")})
	fmt.Println(pod.Containers[0].VolumeMounts[0].MountPath, errs)
	// Output: /tls []
}

func Example_volumes() {
	pod := corev1.PodSpec{Containers: []corev1.Container{{Name: "server"}, {Name: "exporter"}}}

	// A mount that names no container goes to the main container, "server".
	pvcTemplates, errs := volumes.Attach(&pod, "server", []volumes.Volume{
		volumes.Storage{}.Volume("data", 1<<30).At("/data"),
		volumes.ConfigMap("config", "store-config").At("/etc/store", "server", "exporter"),
	})
	if len(errs) > 0 {
		log.Fatal(errs.ToAggregate())
	}
	fmt.Println(pvcTemplates[0].Name, pod.Containers[1].VolumeMounts[0].MountPath)
	// Output: data /etc/store
}

func buildProviderObjects(spec provider.Spec, secrets []*corev1.Secret, configMaps []*corev1.ConfigMap) ([]workload.Object, error) {
	references, err := provider.References(spec)
	if err != nil {
		return nil, err
	}
	spec.Checksums = references.Checksums(secrets, configMaps)
	return provider.Objects(spec)
}

func Example_checksums() {
	spec := provider.Spec{Spec: workload.Spec{Name: "provider", Namespace: "demo", Image: "example.com/ocs:1"}}
	objects, err := buildProviderObjects(spec, nil, nil)
	fmt.Println(len(objects), err)
	// Output: 7 <nil>
}
