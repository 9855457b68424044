package volumes

import (
	"path"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

// validateVolume checks the name of volume and the common source types, with errors under
// specPath. The API server validates the other source types.
func validateVolume(volume *corev1.Volume, specPath *field.Path) field.ErrorList {
	errs := append(validate.CheckRequiredString(specPath.Child("name"), volume.Name, validation.IsDNS1123Label),
		validate.CheckUnion(specPath, &volume.VolumeSource)...)
	switch {
	case volume.Secret != nil:
		return append(errs, validateNameAndItems(specPath.Child("secret"), "secretName", volume.Secret.SecretName, volume.Secret.Items)...)
	case volume.ConfigMap != nil:
		return append(errs, validateNameAndItems(specPath.Child("configMap"), "name", volume.ConfigMap.Name, volume.ConfigMap.Items)...)
	case volume.PersistentVolumeClaim != nil:
		return append(errs, validate.CheckObjectName(specPath.Child("persistentVolumeClaim", "claimName"), volume.PersistentVolumeClaim.ClaimName)...)
	case volume.NFS != nil && (volume.NFS.Server == "" || !path.IsAbs(volume.NFS.Path)):
		return append(errs, field.Invalid(specPath.Child("nfs"), volume.NFS.Server+":"+volume.NFS.Path, "must have a server and an absolute path"))
	case volume.Projected != nil:
		for i := range volume.Projected.Sources {
			errs = append(errs, validateProjection(&volume.Projected.Sources[i], specPath.Child("projected", "sources").Index(i))...)
		}
	}
	return errs
}

func validateProjection(source *corev1.VolumeProjection, specPath *field.Path) field.ErrorList {
	errs := validate.CheckUnion(specPath, source)
	switch {
	case source.Secret != nil:
		return append(errs, validateNameAndItems(specPath.Child("secret"), "name", source.Secret.Name, source.Secret.Items)...)
	case source.ConfigMap != nil:
		return append(errs, validateNameAndItems(specPath.Child("configMap"), "name", source.ConfigMap.Name, source.ConfigMap.Items)...)
	case source.ServiceAccountToken != nil:
		return append(errs, validate.CheckRequiredString(specPath.Child("serviceAccountToken", "path"), source.ServiceAccountToken.Path, isRelativePath)...)
	}
	return errs
}

// validateNameAndItems checks a Secret or ConfigMap source. nameField is the JSON field
// that holds name.
func validateNameAndItems(specPath *field.Path, nameField, name string, items []corev1.KeyToPath) field.ErrorList {
	errs := validate.CheckObjectName(specPath.Child(nameField), name)
	for i, item := range items {
		errs = append(errs, validate.CheckRequiredString(specPath.Child("items").Index(i).Child("key"), item.Key, validation.IsConfigMapKey)...)
		errs = append(errs, validate.CheckRequiredString(specPath.Child("items").Index(i).Child("path"), item.Path, isRelativePath)...)
	}
	return errs
}

func isRelativePath(text string) []string {
	if text == "" || path.IsAbs(text) || slices.Contains(strings.Split(text, "/"), "..") {
		return []string{"must be a relative path without a .. element"}
	}
	return nil
}

func validateMount(volumeMount *corev1.VolumeMount, specPath *field.Path) field.ErrorList {
	var errs field.ErrorList
	if !path.IsAbs(volumeMount.MountPath) || path.Clean(volumeMount.MountPath) == "/" {
		errs = append(errs, field.Invalid(specPath.Child("mountPath"), volumeMount.MountPath, "must be an absolute path other than /"))
	}
	if volumeMount.SubPath != "" {
		errs = append(errs, validate.CheckRequiredString(specPath.Child("subPath"), volumeMount.SubPath, isRelativePath)...)
	}
	if volumeMount.SubPath != "" && volumeMount.SubPathExpr != "" {
		errs = append(errs, field.Forbidden(specPath.Child("subPathExpr"), "may not be set together with subPath"))
	}
	errs = append(errs, validateOptionalEnum(specPath, "mountPropagation", volumeMount.MountPropagation,
		corev1.MountPropagationNone, corev1.MountPropagationHostToContainer, corev1.MountPropagationBidirectional)...)
	if volumeMount.ReadOnly {
		return append(errs, validateOptionalEnum(specPath, "recursiveReadOnly", volumeMount.RecursiveReadOnly,
			corev1.RecursiveReadOnlyDisabled, corev1.RecursiveReadOnlyIfPossible, corev1.RecursiveReadOnlyEnabled)...)
	}
	return append(errs, validateOptionalEnum(specPath, "recursiveReadOnly", volumeMount.RecursiveReadOnly, corev1.RecursiveReadOnlyDisabled)...)
}

func validateOptionalEnum[T ~string](specPath *field.Path, fieldName string, value *T, allowed ...T) field.ErrorList {
	if value != nil && !slices.Contains(allowed, *value) {
		return field.ErrorList{field.NotSupported(specPath.Child(fieldName), *value, allowed)}
	}
	return nil
}
