package plan

import (
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/setwright/setwright/internal/convert"
	"github.com/setwright/setwright/internal/jsonfields"
	"github.com/setwright/setwright/workload"
)

// fieldNode is the location and Go type of a field or list item in an object.
type fieldNode struct {
	// path is the node's location in the format of Step.Fields, and pointer is the same
	// location as a JSON pointer (RFC 6901).
	path, pointer string
	// name is the JSON field name. A list item has the name of its list, and a
	// map entry has no name.
	name string
	// field holds the node's Go type and struct tags. field.Type is nil if the type is
	// unknown.
	field reflect.StructField
}

// newRootNode resolves the Go type of a built-in kind even if object is unstructured.
func newRootNode(object workload.Object) fieldNode {
	typed, err := convert.ToTyped(object)
	if _, isUnstructured := typed.(*unstructured.Unstructured); isUnstructured || err != nil {
		return fieldNode{}
	}
	return fieldNode{field: reflect.StructField{Type: reflect.TypeOf(typed)}}
}

// getType returns the node's Go type with a pointer dereferenced, or nil if the type is
// unknown.
func (n fieldNode) getType() reflect.Type {
	if n.field.Type != nil && n.field.Type.Kind() == reflect.Pointer {
		return n.field.Type.Elem()
	}
	return n.field.Type
}

// getChild returns the node of the struct field or map entry named key.
func (n fieldNode) getChild(key string) fieldNode {
	escapedKey := strings.ReplaceAll(strings.ReplaceAll(key, "~", "~0"), "/", "~1")
	child := fieldNode{path: strings.TrimPrefix(n.path+"."+key, "."), pointer: n.pointer + "/" + escapedKey, name: key}
	goType := n.getType()
	if isMap := goType != nil && goType.Kind() == reflect.Map; isMap || n.name == "labels" || n.name == "annotations" || strings.Contains(key, ".") {
		child.path, child.name = n.path+"["+key+"]", ""
		if isMap {
			child.field.Type = goType.Elem()
		}
	} else if goType != nil && goType.Kind() == reflect.Struct {
		child.field, _ = jsonfields.FindField(goType, key)
	}
	return child
}

// getItem returns the node of a list item. Its path uses key, and its pointer uses index.
func (n fieldNode) getItem(key string, index int) fieldNode {
	item := fieldNode{path: n.path + "[" + key + "]", pointer: n.pointer + "/" + strconv.Itoa(index), name: n.name}
	if goType := n.getType(); goType != nil && goType.Kind() == reflect.Slice {
		item.field.Type = goType.Elem()
	}
	return item
}

// getMergeKeys returns the merge key of each item. It returns nil if the list is
// not merged by key, or if a key is duplicated.
func (n fieldNode) getMergeKeys(items []any) []string {
	// Admission plugins and webhooks add items to these lists, so they are merged by key even
	// if k8s.io/api declares no merge key.
	hasOtherWriters := n.name == "tolerations" || n.name == "envFrom" || strings.HasPrefix(n.path, "metadata.")
	if !hasOtherWriters && !strings.Contains(n.field.Tag.Get("patchStrategy"), "merge") {
		return nil
	}
	keyField := n.field.Tag.Get("patchMergeKey")
	keys, seen := make([]string, len(items)), make(map[string]bool, len(items))
	for i, item := range items {
		keys[i] = getMergeKey(n.name, keyField, item)
		if seen[keys[i]] {
			return nil
		}
		seen[keys[i]] = true
	}
	return keys
}

func getMergeKey(listName, keyField string, item any) string {
	fields, isMap := item.(map[string]any)
	if !isMap {
		return fmt.Sprint(item)
	}
	switch listName {
	case "tolerations":
		return getNestedString(fields, "key") + ":" + getNestedString(fields, "effect")
	case "envFrom":
		return getNestedString(fields, "configMapRef", "name") + ":" + getNestedString(fields, "secretRef", "name")
	case "ownerReferences":
		return getNestedString(fields, "uid")
	}
	key := fmt.Sprint(fields[keyField])
	if protocol := getNestedString(fields, "protocol"); protocol != "" && protocol != "TCP" {
		key += "/" + protocol
	}
	return key
}

// getNestedString returns the string at path in fields, or "" if there is none.
func getNestedString(fields map[string]any, path ...string) string {
	value, _, _ := unstructured.NestedString(fields, path...)
	return value
}

// getNestedMap returns the map at path in fields without copying it, or nil if there is none.
func getNestedMap(fields map[string]any, path ...string) map[string]any {
	for _, key := range path {
		fields, _ = fields[key].(map[string]any)
	}
	return fields
}

func isScalar(value any) bool {
	switch value.(type) {
	case map[string]any, []any:
		return false
	}
	return true
}
