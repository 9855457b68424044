// Package jsonfields finds a struct's fields by their JSON names.
//
// Call [FindField] to look up one field, or range over [All]. Both include the fields of inlined
// structs.
package jsonfields
