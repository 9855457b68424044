package plan

import (
	"encoding/json"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/workload"
)

// fieldSet is a tree of field names without values. List items are keyed by
// merge key, or else by index. Each write stores its fieldSet in the owned-fields
// annotation, which distinguishes a field that is no longer desired from a server
// default or another client's field.
type fieldSet map[string]fieldSet

func buildFieldSet(node fieldNode, value any) fieldSet {
	fields := fieldSet{}
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			if isScalar(child) {
				fields[key] = fieldSet{}
			} else {
				fields[key] = buildFieldSet(node.getChild(key), child)
			}
		}
	case []any:
		keys := node.getMergeKeys(value)
		for i, item := range value {
			if keys != nil {
				fields[keys[i]] = buildFieldSet(node.getItem(keys[i], i), item)
			} else if !isScalar(item) {
				fields[strconv.Itoa(i)] = buildFieldSet(node.getItem("", i), item)
			}
		}
	}
	return fields
}

func (s fieldSet) hasField(key string) bool { return s[key] != nil }

// addFields returns the union of s and other. It modifies s, unless s is nil.
func (s fieldSet) addFields(other fieldSet) fieldSet {
	if s == nil {
		return other
	}
	for key, child := range other {
		s[key] = s[key].addFields(child)
	}
	return s
}

// encodeAnnotation returns the owned-fields annotation for desired, in the format "FINGERPRINT
// JSON".
func (s fieldSet) encodeAnnotation(desired workload.Object) string {
	encoded, _ := json.Marshal(s) // Encoding nested maps cannot fail.
	return computeFingerprint(desired) + " " + string(encoded)
}

// readOwnedFields returns the fields that the last plan set, and those that
// kubectl apply set after it. Each is nil if its annotation is missing or invalid.
func readOwnedFields(root fieldNode, live workload.Object) (planned, applied fieldSet) {
	_, encoded, _ := strings.Cut(live.GetAnnotations()[metadatakeys.OwnedFields], " ")
	if json.Unmarshal([]byte(encoded), &planned) != nil {
		planned = nil
	}
	var lastApplied unstructured.Unstructured
	if lastApplied.UnmarshalJSON([]byte(live.GetAnnotations()[corev1.LastAppliedConfigAnnotation])) == nil {
		if fields, err := extractDesiredFields(&lastApplied); err == nil {
			applied = buildFieldSet(root, fields)
		}
	}
	return planned, applied
}
