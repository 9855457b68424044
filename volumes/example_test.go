package volumes_test

import (
	"fmt"
	"log"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/volumes"
)

func Example() {
	pod := corev1.PodSpec{
		// Files from Secrets have mode 0440, so a non-root user needs an fsGroup.
		SecurityContext: &corev1.PodSecurityContext{FSGroup: ptr.To[int64](1000)},
		Containers: []corev1.Container{
			{Name: "server", Image: "registry.example.com/store:1.0"},
			{Name: "exporter", Image: "registry.example.com/exporter:1.0"},
		},
	}

	// A mount that names no container goes to the main container, "server".
	pvcTemplates, errs := volumes.Attach(&pod, "server", []volumes.Volume{
		volumes.NewTLSVolume("tls", volumes.KeyPair{SecretName: "store-tls"}).At("/data/tls"),
		volumes.Storage{}.Volume("data", 1<<30).At("/data"),
		volumes.ConfigMap("config", "store-config").At("/etc/store", "server", "exporter"),
	})
	if len(errs) > 0 {
		log.Fatal(errs.ToAggregate())
	}

	for _, container := range pod.Containers {
		for _, mount := range container.VolumeMounts {
			fmt.Printf("%s: %s at %s, readOnly=%t\n", container.Name, mount.Name, mount.MountPath, mount.ReadOnly)
		}
	}
	// Assign pvcTemplates to the StatefulSet's spec.volumeClaimTemplates.
	fmt.Println("PVC template:", pvcTemplates[0].Name, pvcTemplates[0].Spec.Resources.Requests.Storage())
	// Output:
	// server: data at /data, readOnly=false
	// server: tls at /data/tls, readOnly=true
	// server: config at /etc/store, readOnly=true
	// exporter: config at /etc/store, readOnly=true
	// PVC template: data 1Gi
}

func ExampleSelectExtras() {
	// In an operator, the groups are a field of the custom resource.
	groups := []volumes.Extra{{
		Volumes: []corev1.Volume{{Name: "plugins", VolumeSource: corev1.VolumeSource{
			PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: "store-plugins"},
		}}},
		Mounts: []corev1.VolumeMount{{Name: "plugins", MountPath: "/tmp"}},
	}}
	extras, errs := volumes.SelectExtras(groups, field.NewPath("spec", "extraMounts"), "")
	if len(errs) > 0 {
		log.Fatal(errs.ToAggregate())
	}

	pod := corev1.PodSpec{Containers: []corev1.Container{{Name: "server", Image: "registry.example.com/store:1.0"}}}
	builtIn := []volumes.Volume{volumes.NewEmptyDirVolume("tmp").At("/tmp")}
	_, errs = volumes.Attach(&pod, "server", append(builtIn, extras...))
	fmt.Println(errs.ToAggregate())
	// Output:
	// spec.extraMounts[0].mounts[0].mountPath: Invalid value: "/tmp": conflicts with the built-in mount of volume tmp
}
