package volumes_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/volumes"
)

func TestConstructorsSetSourceAndReadOnly(t *testing.T) {
	first, second := volumes.SecretKey{SecretName: "a"}, volumes.SecretKey{SecretName: "b", Key: "k"}
	for name, c := range map[string]struct {
		volume     volumes.Volume
		sourceYAML string
		isReadOnly bool
	}{
		"Secret": {
			volumes.NewSecretVolume("v", "s", volumes.MapKeysToPaths("a", "b")...),
			"secret: {secretName: s, defaultMode: 0440, items: [{key: a, path: a}, {key: b, path: b}]}", true,
		},
		"ProjectedSecrets": {
			volumes.NewProjectedSecretsVolume("v", first.BuildProjection("one", "default"), second.BuildProjection("two", "default")),
			"projected: {defaultMode: 0440, sources: [{secret: {name: a, items: [{key: default, path: one}]}}, {secret: {name: b, items: [{key: k, path: two}]}}]}", true,
		},
		"ConfigMap":             {volumes.ConfigMap("v", "c", volumes.MapKeysToPaths("a")...), "configMap: {name: c, items: [{key: a, path: a}]}", true},
		"EmptyDir":              {volumes.NewEmptyDirVolume("v"), "emptyDir: {}", false},
		"MemoryEmptyDir":        {volumes.NewMemoryEmptyDirVolume("v"), "emptyDir: {medium: Memory}", false},
		"PersistentVolumeClaim": {volumes.NewPVCVolume("v", "c", true), "persistentVolumeClaim: {claimName: c, readOnly: true}", false},
	} {
		t.Run(name, func(t *testing.T) {
			assertVolume(t, c.volume, c.sourceYAML)
			pod, errs := attachVolumesToServerPod(c.volume.At("/v"))
			testutil.AssertErrors(t, errs)
			testutil.AssertEqual(t, pod.Containers[0].VolumeMounts, []corev1.VolumeMount{{Name: "v", MountPath: "/v", ReadOnly: c.isReadOnly}})
		})
	}
}

func TestMountSetsNameAndKeepsOtherFields(t *testing.T) {
	pod, _ := attachVolumesToServerPod(volumes.NewEmptyDirVolume("v").Mount(corev1.VolumeMount{Name: "other", MountPath: "/v", SubPath: "a", ReadOnly: true}))
	testutil.AssertEqual(t, pod.Containers[0].VolumeMounts, []corev1.VolumeMount{{Name: "v", MountPath: "/v", SubPath: "a", ReadOnly: true}})
}

func TestAtReturnsIndependentCopies(t *testing.T) {
	base := volumes.NewEmptyDirVolume("v").At("/a").At("/b").At("/c") // A plain append would leave spare capacity here.
	for mountPath, volume := range map[string]volumes.Volume{"/d": base.At("/d"), "/e": base.At("/e")} {
		pod, _ := attachVolumesToServerPod(volume)
		testutil.AssertEqual(t, pod.Containers[0].VolumeMounts[3:], []corev1.VolumeMount{{Name: "v", MountPath: mountPath}})
	}
}

func TestDeriveNameReturnsValidDistinctNames(t *testing.T) {
	longName, names := strings.Repeat("a", 252), sets.New[string]()
	for objectName, expectedPrefix := range map[string]string{"a.b": "a-b", "a-b": "a-b", longName + "x": longName[:50], longName + "y": longName[:50]} {
		name := volumes.DeriveName(objectName)
		testutil.AssertEqual(t, name, expectedPrefix+"-"+name[len(name)-12:])
		if messages := validation.IsDNS1123Label(name); len(messages) > 0 || names.Has(name) {
			t.Errorf("DeriveName returned %q (duplicate: %v, violations: %v), expected a unique DNS label", name, names.Has(name), messages)
		}
		names.Insert(name)
	}
}
