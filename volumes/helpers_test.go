package volumes_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/volumes"
)

// These constants are the detail texts of apimachinery's errors, which depend on its version.
var (
	invalidNameDetail = validation.IsDNS1123Subdomain("A")[0]
	invalidKeyDetail  = validation.IsConfigMapKey("a b")[0]
)

// assertVolume checks that volume has the name "v" and has the source in expectedYAML.
func assertVolume(t *testing.T, volume volumes.Volume, expectedYAML string) {
	t.Helper()
	testutil.AssertEqual(t, volume.Name, "v")
	testutil.AssertEqual(t, volume.PVCTemplate, nil)
	testutil.AssertEqual(t, volume.Source, testutil.ParseYAML[*corev1.VolumeSource](t, expectedYAML))
}

// attachVolumesToServerPod calls volumes.Attach with attached on a pod with one container, "server", and
// returns the pod and the errors.
func attachVolumesToServerPod(attached ...volumes.Volume) (corev1.PodSpec, field.ErrorList) {
	pod := corev1.PodSpec{Containers: []corev1.Container{{Name: "server"}}}
	_, errs := volumes.Attach(&pod, "server", attached)
	return pod, errs
}

func buildSecretGroup(volumeName, secretName, mountPath string, tags ...string) volumes.Extra {
	return volumes.Extra{
		Propagation: tags,
		Volumes:     []corev1.Volume{{Name: volumeName, VolumeSource: corev1.VolumeSource{Secret: &corev1.SecretVolumeSource{SecretName: secretName}}}},
		Mounts:      []corev1.VolumeMount{{Name: volumeName, MountPath: mountPath}},
	}
}

// attachExtraVolumeGroups selects the extra volumes in groups, and attaches them and the built-in volume
// "tmp" to a pod. It returns the pod and the errors.
func attachExtraVolumeGroups(groups ...volumes.Extra) (corev1.PodSpec, field.ErrorList) {
	extras, selectErrs := volumes.SelectExtras(groups, field.NewPath("extra"), "", "Glance", "GlanceAPI")
	pod, attachErrs := attachVolumesToServerPod(append([]volumes.Volume{volumes.NewEmptyDirVolume("tmp").At("/tmp")}, extras...)...)
	return pod, append(selectErrs, attachErrs...)
}
