package volumes_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/volumes"
)

func TestStorageVolumeBuildsPVCTemplate(t *testing.T) {
	for storageYAML, specYAML := range map[string]string{
		"{}":              "resources: {requests: {storage: 1Gi}}",
		"size: 5Gi":       "resources: {requests: {storage: 5Gi}}",
		"className: fast": "resources: {requests: {storage: 1Gi}}, storageClassName: fast",
		"className: ''":   "resources: {requests: {storage: 1Gi}}, storageClassName: ''",
	} {
		t.Run(storageYAML, func(t *testing.T) {
			volume := testutil.ParseYAML[volumes.Storage](t, storageYAML).Volume("v", 1<<30)
			testutil.AssertEqual(t, volume.Source, nil)
			testutil.AssertEqual(t, volume.PVCTemplate,
				testutil.ParseYAML[*corev1.PersistentVolumeClaim](t, "{metadata: {name: v}, spec: {accessModes: [ReadWriteOnce], "+specYAML+"}}"))
		})
	}
}

func TestStorageVolumeBuildsEmptyDirWhenEphemeral(t *testing.T) {
	assertVolume(t, volumes.Storage{Ephemeral: true}.Volume("v", 1<<30), "emptyDir: {sizeLimit: 1Gi}")
}

func TestStorageValidateChecksSizeAndClassName(t *testing.T) {
	for storageYAML, expected := range map[string]string{
		"{}":                           "",
		"{size: 1Mi, className: fast}": "",
		"className: ''":                "",
		"size: 0":                      `storage.size: Invalid value: "0": must be greater than zero`,
		"className: A":                 `storage.className: Invalid value: "A": ` + invalidNameDetail,
	} {
		t.Run(storageYAML, func(t *testing.T) {
			testutil.AssertErrors(t, testutil.ParseYAML[volumes.Storage](t, storageYAML).Validate(field.NewPath("storage")), expected)
		})
	}
}
