package env

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

func validateVariable(variable *corev1.EnvVar, path *field.Path) field.ErrorList {
	errs := validate.CheckRequiredString(path.Child("name"), variable.Name, validation.IsEnvVarName)
	source := variable.ValueFrom
	if source == nil {
		return errs
	}
	path = path.Child("valueFrom")
	if variable.Value != "" {
		errs = append(errs, field.Forbidden(path, "may not be set together with value"))
	}
	errs = append(errs, validate.CheckUnion(path, source)...)
	if ref := source.SecretKeyRef; ref != nil {
		errs = append(errs, validateKeyRef(path.Child("secretKeyRef"), ref.Name, ref.Key)...)
	}
	if ref := source.ConfigMapKeyRef; ref != nil {
		errs = append(errs, validateKeyRef(path.Child("configMapKeyRef"), ref.Name, ref.Key)...)
	}
	return errs
}

func validateKeyRef(path *field.Path, name, key string) field.ErrorList {
	return append(validate.CheckObjectName(path.Child("name"), name), validate.CheckRequiredString(path.Child("key"), key, validation.IsConfigMapKey)...)
}
