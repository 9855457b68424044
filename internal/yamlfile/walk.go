package yamlfile

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
	yaml "sigs.k8s.io/yaml/goyaml.v3"

	"github.com/setwright/setwright/internal/jsonfields"
)

const (
	nullTag  = "!!null"
	mergeTag = "!!merge"
)

// hugeExponent matches an exponent of three or more digits. Comparing a quantity with such an
// exponent takes minutes.
var hugeExponent = regexp.MustCompile(`[eE][-+]?\d{3}`)

// DecodeMap returns the document as a map of JSON types, with int64 for integers.
func (d Document) DecodeMap() (map[string]any, error) {
	w := d.newWalker()
	fields := w.decodeMapping(d.root, nil, nil, 0)
	return fields, w.errs.ToAggregate()
}

// GetString returns the scalar under the top-level key, or "" if there is none. It reports
// only the errors that prevent decoding the document.
func (d Document) GetString(key string) (string, field.ErrorList) {
	w := d.newWalker()
	entries := w.listEntries(d.root, nil, 0)
	if entries == nil || w.isAborted {
		return "", w.errs
	}
	for _, entry := range entries {
		if entry.key == key {
			return resolveAlias(entry.value).Value, nil
		}
	}
	return "", nil
}

// Decode fills the structs that header and body point to, by their JSON tags. It reports unknown keys,
// duplicate keys and type mismatches, and decodes the other fields. A number or boolean in a string field
// is decoded as its source text.
func (d Document) Decode(header, body any) field.ErrorList {
	combinedType := reflect.StructOf([]reflect.StructField{
		{Name: "Header", Type: reflect.TypeOf(header).Elem(), Tag: `json:",inline"`},
		{Name: "Body", Type: reflect.TypeOf(body).Elem(), Tag: `json:",inline"`},
	})
	w := d.newWalker()
	if fields := w.decodeMapping(d.root, combinedType, nil, 0); !w.isAborted {
		w.unmarshalInto(fields, header, nil)
		w.unmarshalInto(fields, body, nil)
	}
	return w.errs
}

func (d Document) newWalker() walker {
	return walker{remainingBytes: d.remainingBytes, maxValues: d.maxValues}
}

type walker struct {
	remainingBytes *int
	// valueCount counts decoded nodes; decoding stops above maxValues.
	valueCount, maxValues int
	isAborted             bool
	errs                  field.ErrorList
}

func (w *walker) addError(node *yaml.Node, path *field.Path, detail string) {
	if path == nil {
		path = field.NewPath("document")
	}
	if !w.isAborted {
		w.errs = append(w.errs, field.Invalid(path, field.OmitValueType{}, fmt.Sprintf("%s (line %d)", detail, node.Line)))
	}
}

// checkLimits adds node, at nesting level depth, to the decoder's counters, and aborts
// decoding if a limit is exceeded.
func (w *walker) checkLimits(node *yaml.Node, depth int) bool {
	w.valueCount++
	switch *w.remainingBytes -= len(resolveAlias(node).Value) + 8; {
	case *w.remainingBytes < 0:
		w.addError(node, nil, fmt.Sprintf("aliases expand the file beyond %d MiB plus %d times its size", expansionBase>>20, expansionFactor))
		w.isAborted = true
	case w.valueCount > w.maxValues:
		w.addError(node, nil, fmt.Sprintf("exceeds the limit of %d values, with its aliases expanded", w.maxValues))
		w.isAborted = true
	case depth > maxDepth:
		w.addError(node, nil, fmt.Sprintf("nesting depth exceeds the limit of %d levels", maxDepth))
		w.isAborted = true
	}
	return !w.isAborted
}

func resolveAlias(node *yaml.Node) *yaml.Node {
	if node.Kind == yaml.AliasNode {
		return node.Alias
	}
	return node
}

// decodeValue converts node to a value for a field of targetType. A nil targetType accepts any
// type.
func (w *walker) decodeValue(node *yaml.Node, targetType reflect.Type, path *field.Path, depth int) any {
	if node = resolveAlias(node); !w.checkLimits(node, depth) || node.ShortTag() == nullTag {
		return nil
	}
	if targetType == nil {
		return w.decodeUntyped(node, path, depth)
	}
	if targetType.Kind() == reflect.Pointer {
		targetType = targetType.Elem()
	}
	switch {
	case reflect.PointerTo(targetType).Implements(reflect.TypeFor[json.Unmarshaler]()):
		return w.decodeUnmarshaler(node, targetType, path, depth)
	case targetType.Kind() == reflect.Struct || targetType.Kind() == reflect.Map:
		return w.decodeMapping(node, targetType, path, depth)
	case targetType.Kind() == reflect.Slice:
		return w.decodeSequence(node, targetType.Elem(), path, depth)
	}
	return w.decodeScalar(node, targetType, path)
}

func (w *walker) decodeUntyped(node *yaml.Node, path *field.Path, depth int) any {
	switch {
	case node.Kind == yaml.MappingNode:
		return w.decodeMapping(node, nil, path, depth)
	case node.Kind == yaml.SequenceNode:
		return w.decodeSequence(node, nil, path, depth)
	case node.ShortTag() == "!!bool":
		return w.decodeScalar(node, reflect.TypeFor[bool](), path)
	case node.ShortTag() == "!!int":
		return w.decodeScalar(node, reflect.TypeFor[int64](), path)
	case node.ShortTag() == "!!float":
		if number, _ := w.decodeScalar(node, reflect.TypeFor[float64](), path).(float64); !math.IsNaN(number) && !math.IsInf(number, 0) {
			return number
		}
	}
	return node.Value
}

func (w *walker) decodeScalar(node *yaml.Node, targetType reflect.Type, path *field.Path) any {
	if targetType.Kind() == reflect.String && node.Kind == yaml.ScalarNode {
		return node.Value
	}
	target := reflect.New(targetType)
	// The YAML decoder would truncate a float such as 2.5 to fit an integer field.
	hasFraction := node.ShortTag() == "!!float" && target.Elem().CanInt()
	if node.Kind == yaml.ScalarNode && !hasFraction && node.Decode(target.Interface()) == nil {
		return target.Elem().Interface()
	}
	w.addError(node, path, "must be of type "+targetType.Kind().String())
	return nil
}

// decodeUnmarshaler decodes node for a targetType that implements json.Unmarshaler, such as
// resource.Quantity.
func (w *walker) decodeUnmarshaler(node *yaml.Node, targetType reflect.Type, path *field.Path, depth int) any {
	if targetType == reflect.TypeFor[resource.Quantity]() {
		if !hugeExponent.MatchString(node.Value) {
			if _, err := resource.ParseQuantity(node.Value); err == nil {
				return node.Value
			}
		}
		w.addError(node, path, fmt.Sprintf("%.40q is not a quantity such as 10Gi, 10G or 500m", node.Value))
		return nil
	}
	value := w.decodeUntyped(node, path, depth)
	if !w.unmarshalInto(value, reflect.New(targetType).Interface(), path) {
		return nil
	}
	return value
}

func (w *walker) unmarshalInto(value, target any, path *field.Path) bool {
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, target)
	}
	if err != nil {
		w.errs = append(w.errs, field.Invalid(path, field.OmitValueType{}, err.Error()))
	}
	return err == nil
}

func (w *walker) decodeSequence(node *yaml.Node, itemType reflect.Type, path *field.Path, depth int) []any {
	if node.Kind != yaml.SequenceNode {
		w.addError(node, path, "must be a list")
		return nil
	}
	items := make([]any, len(node.Content))
	for i, child := range node.Content {
		items[i] = w.decodeValue(child, itemType, path.Index(i), depth+1)
	}
	return items
}

func (w *walker) decodeMapping(node *yaml.Node, targetType reflect.Type, path *field.Path, depth int) map[string]any {
	entries := w.listEntries(node, path, depth)
	if entries == nil {
		return nil
	}
	fields := map[string]any{}
	for _, entry := range entries {
		switch {
		case targetType == nil:
			fields[entry.key] = w.decodeValue(entry.value, nil, path.Child(entry.key), depth+1)
		case targetType.Kind() == reflect.Map:
			fields[entry.key] = w.decodeValue(entry.value, targetType.Elem(), path.Key(entry.key), depth+1)
		default:
			if structField, found := jsonfields.FindField(targetType, entry.key); found {
				fields[entry.key] = w.decodeValue(entry.value, structField.Type, path.Child(entry.key), depth+1)
			} else if !w.isAborted {
				w.errs = append(w.errs, field.Forbidden(path.Child(entry.key), formatUnknownKey(targetType, entry)))
			}
		}
	}
	return fields
}

func formatUnknownKey(targetType reflect.Type, entry mappingEntry) string {
	hint := ""
	for name := range jsonfields.All(targetType) {
		if strings.EqualFold(name, entry.key) {
			hint = "; did you mean " + name + "?"
		}
	}
	return fmt.Sprintf("unknown key (line %d)%s", entry.line, hint)
}

type mappingEntry struct {
	key   string
	line  int
	value *yaml.Node
}

// listEntries returns the entries of the mapping node, followed by the entries that it merges
// with the key "<<".
func (w *walker) listEntries(node *yaml.Node, path *field.Path, depth int) []mappingEntry {
	if node = resolveAlias(node); !w.checkLimits(node, depth) || node.Kind != yaml.MappingNode {
		w.addError(node, path, "must be a mapping of keys to values")
		return nil
	}
	entries := []mappingEntry{}
	lines := map[string]int{}
	var merged []*yaml.Node
	for i := 0; i < len(node.Content) && w.checkLimits(node.Content[i], depth); i += 2 {
		key, value := resolveAlias(node.Content[i]), node.Content[i+1]
		first, isDuplicate := lines[key.Value]
		switch {
		case key.Kind != yaml.ScalarNode:
			w.addError(key, path, "keys must be strings")
		case key.ShortTag() == mergeTag && value.Kind == yaml.SequenceNode:
			merged = append(merged, value.Content...)
		case key.ShortTag() == mergeTag:
			merged = append(merged, value)
		case isDuplicate:
			w.errs = append(w.errs, field.Forbidden(path.Child(key.Value), fmt.Sprintf("repeated key (lines %d and %d)", first, key.Line)))
		default:
			lines[key.Value] = key.Line
			entries = append(entries, mappingEntry{key.Value, key.Line, value})
		}
	}
	for _, source := range merged {
		for _, inherited := range w.listEntries(source, path, depth+1) {
			if _, isOverridden := lines[inherited.key]; !isOverridden {
				lines[inherited.key] = inherited.line
				entries = append(entries, inherited)
			}
		}
	}
	return entries
}
