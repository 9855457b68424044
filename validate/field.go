package validate

import (
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// CheckRequiredString returns an Invalid error for each message that validator returns for value,
// or a Required error if value is empty.
func CheckRequiredString(path *field.Path, value string, validator func(string) []string) field.ErrorList {
	if value == "" {
		return field.ErrorList{field.Required(path, "")}
	}
	var errs field.ErrorList
	for _, message := range validator(value) {
		errs = append(errs, field.Invalid(path, value, message))
	}
	return errs
}

// CheckElements applies [CheckRequiredString] to every element of values, and adds its index to path.
func CheckElements(path *field.Path, values []string, validator func(string) []string) (errs field.ErrorList) {
	for i, value := range values {
		errs = append(errs, CheckRequiredString(path.Index(i), value, validator)...)
	}
	return errs
}

// CheckOptionalString is like [CheckRequiredString], but accepts an empty value.
func CheckOptionalString(path, value string, validator func(string) []string) field.ErrorList {
	if value == "" {
		return nil
	}
	return CheckRequiredString(field.NewPath(path), value, validator)
}

// CheckObjectName validates the required name of an object such as a Secret, ConfigMap or
// PersistentVolumeClaim, which is a DNS subdomain.
func CheckObjectName(path *field.Path, name string) field.ErrorList {
	return CheckRequiredString(path, name, validation.IsDNS1123Subdomain)
}

// CheckOptionalObjectName is like [CheckObjectName], but accepts an empty name.
func CheckOptionalObjectName(path, name string) field.ErrorList {
	return CheckOptionalString(path, name, validation.IsDNS1123Subdomain)
}

// CheckEnum validates that value is empty or an element of allowed.
func CheckEnum[T ~string](path string, value T, allowed ...T) field.ErrorList {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return field.ErrorList{field.NotSupported(field.NewPath(path), string(value), allowed)}
}

// CheckRange validates that value is 0, which means unset, or between low and high inclusive.
func CheckRange(path string, value, low, high int32) field.ErrorList {
	if value == 0 || (low <= value && value <= high) {
		return nil
	}
	return field.ErrorList{field.Invalid(field.NewPath(path), value, validation.InclusiveRangeError(int(low), int(high)))}
}

// CheckForbiddenFields returns a Forbidden error with detail for each field path whose value
// in isSetByPath is true, sorted by path.
func CheckForbiddenFields(detail string, isSetByPath map[string]bool) field.ErrorList {
	var errs field.ErrorList
	for _, path := range getKeysWithTrueValue(isSetByPath) {
		errs = append(errs, field.Forbidden(field.NewPath(path), detail))
	}
	return errs
}

// SelectWarnings returns the keys of conditionByWarning whose value is true, sorted.
func SelectWarnings(conditionByWarning map[string]bool) []string {
	return getKeysWithTrueValue(conditionByWarning)
}

func getKeysWithTrueValue(conditions map[string]bool) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(conditions)), func(key string) bool { return !conditions[key] })
}
