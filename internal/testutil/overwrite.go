package testutil

import "reflect"

// OverwriteFields overwrites every value reachable from pointer, to reveal shared memory.
func OverwriteFields(pointer any) { overwriteValue(reflect.ValueOf(pointer)) }

func overwriteValue(value reflect.Value) {
	switch value.Kind() {
	case reflect.Pointer, reflect.Interface:
		overwriteValue(value.Elem())
	case reflect.Slice:
		for i := range value.Cap() { // An append could write to the unused capacity too.
			overwriteValue(value.Slice(0, value.Cap()).Index(i))
		}
	case reflect.Map:
		for _, key := range value.MapKeys() {
			overwriteValue(value.MapIndex(key))
			value.SetMapIndex(key, reflect.Value{})
		}
	case reflect.Struct:
		for i := range value.NumField() {
			if value.Type().Field(i).IsExported() {
				overwriteValue(value.Field(i))
			}
		}
	}
	if !value.CanSet() {
		return
	}
	switch value.Kind() {
	case reflect.String:
		value.SetString("overwritten")
	case reflect.Int32, reflect.Int64:
		value.SetInt(-7)
	default:
		value.SetZero()
	}
}
