package validate

import (
	"cmp"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"
)

// CheckUnion validates that exactly one field is set in the struct that union points to, such
// as a VolumeSource or a ProbeHandler. It panics if union is not a pointer to a struct.
func CheckUnion(path *field.Path, union any) field.ErrorList {
	value, setFieldCount := reflect.ValueOf(union).Elem(), 0
	for i := range value.NumField() {
		if !value.Field(i).IsZero() {
			setFieldCount++
		}
	}
	switch setFieldCount {
	case 0:
		return field.ErrorList{field.Required(path, "exactly one of its mutually exclusive fields must be set, but none is")}
	case 1:
		return nil
	}
	return field.ErrorList{field.Forbidden(path, "only one of these mutually exclusive fields may be set: "+formatSetFields(value))}
}

// formatSetFields returns the comma-separated JSON names of the non-zero fields of structValue.
func formatSetFields(structValue reflect.Value) string {
	var names []string
	for i := range structValue.NumField() {
		if structField := structValue.Type().Field(i); !structValue.Field(i).IsZero() {
			name, _, _ := strings.Cut(structField.Tag.Get("json"), ",")
			names = append(names, cmp.Or(name, structField.Name))
		}
	}
	return strings.Join(names, ", ")
}
