package volumes_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/volumes"
)

func TestAttachSortsVolumesAndAssignsMounts(t *testing.T) {
	pod := testutil.ParseYAML[corev1.PodSpec](t, "{initContainers: [{name: init}], containers: [{name: sidecar}, {name: server}]}")
	data := volumes.Storage{}.Volume("data", 1<<30).At("/data")
	pvcTemplates, errs := volumes.Attach(&pod, "server", []volumes.Volume{
		volumes.NewEmptyDirVolume("b").At("/data/b").At("/b", "init", "absent"), data, volumes.NewEmptyDirVolume("c"), volumes.NewEmptyDirVolume("a").At("/z", "sidecar", "server"),
	})
	testutil.AssertErrors(t, errs)
	testutil.AssertEqual(t, pvcTemplates, []corev1.PersistentVolumeClaim{*data.PVCTemplate})
	testutil.AssertEqual(t, pod, testutil.ParseYAML[corev1.PodSpec](t, `
volumes: [{name: a, emptyDir: {}}, {name: b, emptyDir: {}}, {name: c, emptyDir: {}}]
initContainers: [{name: init, volumeMounts: [{name: b, mountPath: /b}]}]
containers:
- {name: sidecar, volumeMounts: [{name: a, mountPath: /z}]}
- {name: server, volumeMounts: [{name: data, mountPath: /data}, {name: b, mountPath: /data/b}, {name: a, mountPath: /z}]}`))
}

func TestAttachDeduplicatesIdenticalEntries(t *testing.T) {
	pod, errs := attachExtraVolumeGroups(buildSecretGroup("a", "s", "/a", "Glance", "GlanceAPI"), buildSecretGroup("a", "s", "/a/"),
		buildSecretGroup("b", "s", "/b", "All"), buildSecretGroup("c", "s", "/a", "Other"))
	testutil.AssertErrors(t, errs)
	testutil.AssertEqual(t, pod, testutil.ParseYAML[corev1.PodSpec](t, `
volumes: [{name: a, secret: {secretName: s}}, {name: b, secret: {secretName: s}}, {name: tmp, emptyDir: {}}]
containers: [{name: server, volumeMounts: [{name: a, mountPath: /a}, {name: b, mountPath: /b}, {name: tmp, mountPath: /tmp}]}]`))
}

func TestAttachValidatesUserDefinedEntries(t *testing.T) {
	for name, c := range map[string]struct {
		groups   []volumes.Extra
		expected string
	}{
		"same volume name": {
			[]volumes.Extra{buildSecretGroup("a", "s", "/a"), buildSecretGroup("a", "t", "/a")},
			`extra[1].volumes[0].name: Invalid value: "a": conflicts with the volume a at extra[0].volumes[0]`,
		},
		"same mount path": {
			[]volumes.Extra{buildSecretGroup("a", "s", "/a"), buildSecretGroup("b", "s", "/a//")},
			`extra[1].mounts[0].mountPath: Invalid value: "/a": conflicts with the mount of volume a at extra[0].mounts[0]`,
		},
		"built-in volume name": {
			[]volumes.Extra{buildSecretGroup("tmp", "s", "/a")},
			`extra[0].volumes[0].name: Invalid value: "tmp": conflicts with the built-in volume tmp`,
		},
		"built-in mount path": {
			[]volumes.Extra{buildSecretGroup("a", "s", "/tmp")},
			`extra[0].mounts[0].mountPath: Invalid value: "/tmp": conflicts with the built-in mount of volume tmp`,
		},
		"mount of an undeclared volume": {
			[]volumes.Extra{{Mounts: []corev1.VolumeMount{{Name: "absent", MountPath: "/a"}}}}, `extra[0].mounts[0].name: Not found: "absent"`,
		},
		"mount of a built-in volume": {[]volumes.Extra{{Mounts: []corev1.VolumeMount{{Name: "tmp", MountPath: "/a"}}}}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			_, errs := attachExtraVolumeGroups(c.groups...)
			testutil.AssertErrors(t, errs, c.expected)
		})
	}
}

func TestAttachRejectsDifferentPVCTemplatesWithSameName(t *testing.T) {
	_, errs := attachVolumesToServerPod(volumes.Storage{}.Volume("data", 1<<30), volumes.Storage{}.Volume("data", 2<<30))
	testutil.AssertErrors(t, errs, `volumes.name: Invalid value: "data": conflicts with the built-in volume data`)
}
