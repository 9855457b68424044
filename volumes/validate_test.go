package volumes_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/validate"
	"github.com/setwright/setwright/volumes"
)

const relativePathDetail = "must be a relative path without a .. element"

func TestSelectExtrasValidatesVolumes(t *testing.T) {
	const prefix = "extra[0].volumes[0]"
	noSourceError := validate.CheckUnion(field.NewPath(prefix), &corev1.VolumeSource{})[0].ErrorBody()
	for volumeYAML, expected := range map[string]string{
		"{name: v, emptyDir: {}}":         "",
		"{emptyDir: {}}":                  ".name: Required value",
		"{name: A, emptyDir: {}}":         `.name: Invalid value: "A": ` + validation.IsDNS1123Label("A")[0],
		"{name: v}":                       ": " + noSourceError,
		"{name: v, secret: {}}":           ".secret.secretName: Required value",
		"{name: v, configMap: {name: A}}": `.configMap.name: Invalid value: "A": ` + invalidNameDetail,
		"{name: v, secret: {secretName: s, items: [{key: k, path: a/..b}]}}":   "",
		"{name: v, secret: {secretName: s, items: [{key: a b, path: a}]}}":     `.secret.items[0].key: Invalid value: "a b": ` + invalidKeyDetail,
		"{name: v, secret: {secretName: s, items: [{key: k, path: /a}]}}":      `.secret.items[0].path: Invalid value: "/a": ` + relativePathDetail,
		"{name: v, configMap: {name: c, items: [{key: k, path: a/../b}]}}":     `.configMap.items[0].path: Invalid value: "a/../b": ` + relativePathDetail,
		"{name: v, persistentVolumeClaim: {}}":                                 ".persistentVolumeClaim.claimName: Required value",
		"{name: v, nfs: {server: s, path: /a}}":                                "",
		"{name: v, nfs: {path: /a}}":                                           `.nfs: Invalid value: ":/a": must have a server and an absolute path`,
		"{name: v, nfs: {server: s, path: a}}":                                 `.nfs: Invalid value: "s:a": must have a server and an absolute path`,
		"{name: v, projected: {sources: [{downwardAPI: {}}, {}]}}":             ".projected.sources[1]: " + noSourceError,
		"{name: v, projected: {sources: [{secret: {}}]}}":                      ".projected.sources[0].secret.name: Required value",
		"{name: v, projected: {sources: [{configMap: {}}]}}":                   ".projected.sources[0].configMap.name: Required value",
		"{name: v, projected: {sources: [{serviceAccountToken: {path: ..}}]}}": `.projected.sources[0].serviceAccountToken.path: Invalid value: "..": ` + relativePathDetail,
	} {
		t.Run(volumeYAML, func(t *testing.T) { assertGroupError(t, "volumes: ["+volumeYAML+"]", prefix, expected) })
	}
}

func TestSelectExtrasValidatesMounts(t *testing.T) {
	for mountYAML, expected := range map[string]string{
		"mountPath: a":                                              `.mountPath: Invalid value: "a": must be an absolute path other than /`,
		"mountPath: /a/..":                                          `.mountPath: Invalid value: "/a/..": must be an absolute path other than /`,
		"mountPath: /a, subPath: b":                                 "",
		"mountPath: /a, subPathExpr: b":                             "",
		"mountPath: /a, subPath: ../b":                              `.subPath: Invalid value: "../b": ` + relativePathDetail,
		"mountPath: /a, subPath: b, subPathExpr: c":                 ".subPathExpr: Forbidden: may not be set together with subPath",
		"mountPath: /a, mountPropagation: Bidirectional":            "",
		"mountPath: /a, mountPropagation: Shared":                   `.mountPropagation: Unsupported value: "Shared": supported values: "None", "HostToContainer", "Bidirectional"`,
		"mountPath: /a, recursiveReadOnly: Disabled":                "",
		"mountPath: /a, recursiveReadOnly: Enabled":                 `.recursiveReadOnly: Unsupported value: "Enabled": supported values: "Disabled"`,
		"mountPath: /a, readOnly: true, recursiveReadOnly: Enabled": "",
		"mountPath: /a, readOnly: true, recursiveReadOnly: Always":  `.recursiveReadOnly: Unsupported value: "Always": supported values: "Disabled", "IfPossible", "Enabled"`,
	} {
		t.Run(mountYAML, func(t *testing.T) {
			assertGroupError(t, "mounts: [{name: tmp, "+mountYAML+"}]", "extra[0].mounts[0]", expected)
		})
	}
}

// assertGroupError checks that the group's only error is pathPrefix followed by
// expected, or that the group is valid if expected is empty.
func assertGroupError(t *testing.T, groupYAML, pathPrefix, expected string) {
	t.Helper()
	if expected != "" {
		expected = pathPrefix + expected
	}
	_, errs := attachExtraVolumeGroups(testutil.ParseYAML[volumes.Extra](t, groupYAML))
	testutil.AssertErrors(t, errs, expected)
}
