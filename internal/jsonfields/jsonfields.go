package jsonfields

import (
	"iter"
	"reflect"
	"strings"
)

// All yields each field of structType that is encoded in JSON, with its JSON name.
// The fields of inlined structs are yielded in place of the struct.
func All(structType reflect.Type) iter.Seq2[string, reflect.StructField] {
	return func(yield func(string, reflect.StructField) bool) { yieldFields(structType, yield) }
}

func yieldFields(structType reflect.Type, yield func(string, reflect.StructField) bool) bool {
	for i := range structType.NumField() {
		field := structType.Field(i)
		name, options, _ := strings.Cut(field.Tag.Get("json"), ",")
		switch {
		case name == "" && (field.Anonymous || options == "inline"):
			if !yieldFields(field.Type, yield) {
				return false
			}
		case name != "" && name != "-" && !yield(name, field):
			return false
		}
	}
	return true
}

// FindField returns the field of structType whose JSON name is name.
func FindField(structType reflect.Type, name string) (reflect.StructField, bool) {
	for candidate, field := range All(structType) {
		if candidate == name {
			return field, true
		}
	}
	return reflect.StructField{}, false
}
