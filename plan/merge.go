package plan

import (
	"maps"
	"reflect"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/internal/oneof"
)

// patchOperation is one operation of a JSON patch (RFC 6902).
type patchOperation struct {
	Op    string `json:"op"`
	From  string `json:"from,omitempty"`
	Path  string `json:"path"`
	Value any    `json:"value,omitempty"`
}

// merger merges desired fields into live fields in place, and records each
// modification as a patch operation. It removes a live field only if that field
// is owned.
//
// In its methods, ownedFields is the set of fields below node that earlier
// writes set, and ownsAll means that every field below node counts as owned.
type merger struct {
	// ignoredPaths matches the paths in Options.Ignore. It is nil if there are none.
	ignoredPaths *regexp.Regexp
	// isAdopting is true if the live object has no record of owned fields. Its
	// pod specs and list items then count as fully owned.
	isAdopting   bool
	operations   []patchOperation
	changedPaths []string
}

func compileIgnorePattern(paths []string) *regexp.Regexp {
	if len(paths) == 0 {
		return nil
	}
	patterns := make([]string, len(paths))
	for i, path := range paths {
		patterns[i] = strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(path, "")), `\[\*\]`, `\[[^\]]*\]`)
	}
	return regexp.MustCompile(`^(` + strings.Join(patterns, "|") + `)$`)
}

func (m *merger) isIgnored(node fieldNode) bool {
	return m.ignoredPaths != nil && m.ignoredPaths.MatchString(node.path)
}

func (m *merger) addOperation(op string, node fieldNode, value any) {
	m.operations = append(m.operations, patchOperation{Op: op, Path: node.pointer, Value: value})
	m.changedPaths = append(m.changedPaths, node.path)
}

// mergeValue returns the result of merging desired into live.
func (m *merger) mergeValue(node fieldNode, desired, live any, ownedFields fieldSet, ownsAll bool) any {
	if m.isIgnored(node) {
		return live
	}
	switch desired := desired.(type) {
	case map[string]any:
		if live, isMap := live.(map[string]any); isMap {
			m.mergeMap(node, desired, live, ownedFields, ownsAll)
			return live
		}
	case []any:
		if live, isList := live.([]any); isList {
			return m.mergeList(node, desired, live, ownedFields, ownsAll)
		}
	default:
		if areScalarsEqual(node, desired, live) {
			return live
		}
	}
	m.addOperation("replace", node, desired)
	return desired
}

// areScalarsEqual compares numbers and resource quantities by numeric value.
func areScalarsEqual(node fieldNode, desired, live any) bool {
	if integer, isInteger := live.(int64); isInteger && desired == any(float64(integer)) {
		return true
	}
	if node.getType() != reflect.TypeFor[resource.Quantity]() {
		return reflect.DeepEqual(desired, live)
	}
	desiredText, _ := desired.(string)
	liveText, _ := live.(string)
	desiredQuantity, desiredErr := resource.ParseQuantity(desiredText)
	liveQuantity, liveErr := resource.ParseQuantity(liveText)
	return desiredErr == nil && liveErr == nil && areQuantitiesEqual(desiredQuantity, liveQuantity)
}

func (m *merger) mergeMap(node fieldNode, desired, live map[string]any, ownedFields fieldSet, ownsAll bool) {
	ownsAll = ownsAll || isSelectorType(node.getType()) || (m.isAdopting && node.getType() == reflect.TypeFor[corev1.PodSpec]())
	// An additional key in a label selector changes which objects the selector matches.
	isLabelSelector := node.name == "matchLabels" || (node.name == "selector" && node.getType() == reflect.TypeFor[map[string]string]())
	var staleKeys []string
	for key := range live {
		if _, isDesired := desired[key]; !isDesired && (isLabelSelector || isStaleField(node, desired, live, key, ownedFields, ownsAll)) {
			staleKeys = append(staleKeys, key)
		}
	}
	slices.Sort(staleKeys)
	for _, key := range staleKeys {
		m.removeOwnedField(node.getChild(key), live, key, ownedFields[key], ownsAll)
	}
	for _, key := range slices.Sorted(maps.Keys(desired)) {
		desiredValue := desired[key]
		liveValue, exists := live[key]
		if exists && isScalar(liveValue) && isScalar(desiredValue) && liveValue == desiredValue {
			continue // The common case skips getChild, which allocates.
		}
		child := node.getChild(key)
		if exists {
			live[key] = m.mergeValue(child, desiredValue, liveValue, ownedFields[key], ownsAll)
		} else if desiredValue != nil && !m.isIgnored(child) {
			live[key] = desiredValue
			m.addOperation("add", child, desiredValue)
		}
	}
}

// isSelectorType reports whether any additional field in a value of goType
// changes which objects it matches.
func isSelectorType(goType reflect.Type) bool {
	return goType == reflect.TypeFor[metav1.LabelSelector]() || goType == reflect.TypeFor[networkingv1.NetworkPolicyPeer]()
}

// isStaleField reports whether live[key], which desired does not set, must be removed.
func isStaleField(parent fieldNode, desired, live map[string]any, key string, ownedFields fieldSet, ownsAll bool) bool {
	if parent.path == "spec" && key == "replicas" {
		// Leave spec.replicas to the autoscaler, unless an earlier plan scaled to
		// zero: a HorizontalPodAutoscaler does not scale up from zero.
		return ownedFields.hasField(key) && live[key] == any(int64(0))
	}
	isOwned := ownsAll || ownedFields.hasField(key)
	if goType := parent.getType(); goType == nil || goType.Kind() != reflect.Struct || !strings.HasPrefix(goType.PkgPath(), "k8s.io/") {
		return isOwned
	}
	switch key {
	case "nodePort":
		return false
	case "clusterIP", "clusterIPs":
		if live["clusterIP"] != corev1.ClusterIPNone {
			return false
		}
	case "rollingUpdate":
		if desired["type"] != nil && desired["type"] != "RollingUpdate" {
			return true
		}
	case "serviceAccount": // The API server copies this deprecated field to an empty serviceAccountName.
		return desired["serviceAccountName"] == nil && (ownsAll || ownedFields.hasField("serviceAccountName"))
	case "imagePullPolicy":
		if desired["image"] != nil {
			return isOwned && live[key] != getDefaultPullPolicy(getNestedString(desired, "image"))
		}
	}
	return oneof.IsReplacedMember(parent.name, key, desired) || (isOwned && !isServerDefault(parent.name, live, key))
}

// removeOwnedField removes parent[key]. From metadata and from lists with a merge key it
// removes only the owned entries, because other clients add entries to those fields.
func (m *merger) removeOwnedField(node fieldNode, parent map[string]any, key string, ownedFields fieldSet, ownsAll bool) {
	if m.isIgnored(node) {
		return
	}
	switch live := parent[key].(type) {
	case map[string]any:
		if node.name == "labels" || node.name == "annotations" || node.name == "metadata" {
			m.mergeMap(node, nil, live, ownedFields, ownsAll)
			return
		}
	case []any:
		if node.getMergeKeys(live) != nil {
			parent[key] = m.mergeList(node, nil, live, ownedFields, ownsAll)
			return
		}
	}
	delete(parent, key)
	m.addOperation("remove", node, nil)
}
