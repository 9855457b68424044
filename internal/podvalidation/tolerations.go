package podvalidation

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

// ValidateTolerations validates the key, value, operator and effect of each toleration.
func ValidateTolerations(path *field.Path, tolerations []corev1.Toleration) field.ErrorList {
	var errs field.ErrorList
	for i, t := range tolerations {
		elementPath := path.Index(i).String()
		errs = append(errs, validate.CheckOptionalString(elementPath+".key", t.Key, validation.IsQualifiedName)...)
		errs = append(errs, validate.CheckOptionalString(elementPath+".value", t.Value, validation.IsValidLabelValue)...)
		errs = append(errs, validate.CheckEnum(elementPath+".operator", t.Operator, corev1.TolerationOpEqual, corev1.TolerationOpExists, "Lt", "Gt")...)
		errs = append(errs, validate.CheckEnum(elementPath+".effect", t.Effect,
			corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute)...)
		switch exists := t.Operator == corev1.TolerationOpExists; {
		case exists && t.Value != "":
			errs = append(errs, field.Forbidden(path.Index(i).Child("value"), "must be empty if operator is Exists"))
		case !exists && t.Key == "":
			errs = append(errs, field.Required(path.Index(i).Child("key"), "must be set unless operator is Exists"))
		case t.TolerationSeconds != nil && t.Effect != corev1.TaintEffectNoExecute:
			errs = append(errs, field.Forbidden(path.Index(i).Child("tolerationSeconds"), "may be set only if effect is NoExecute"))
		}
	}
	return errs
}
