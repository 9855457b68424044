package plan

import (
	"bytes"
	"reflect"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/workload"
)

// isUpToDate is the fast path for a no-op reconcile. It returns true only if
// computeDiff would find no change: live has every value that desired sets, and
// desired sets the same fields as at the last write. A false result means that
// the full merge is required.
func isUpToDate(desired, live workload.Object) bool {
	annotations := live.GetAnnotations()
	if reflect.TypeOf(desired) != reflect.TypeOf(live) || annotations[vpaAnnotation] != "" || annotations[corev1.LastAppliedConfigAnnotation] != "" {
		return false
	}
	var c comparator
	if !c.compareObject(desired, live) {
		return false
	}
	encoded, _, hasAnnotation := strings.Cut(annotations[metadatakeys.OwnedFields], " ")
	if !hasAnnotation {
		return !c.hasExtraFields
	}
	storedFingerprint, err := strconv.ParseUint(encoded, 16, 64)
	return err == nil && storedFingerprint == c.fingerprint
}

// computeFingerprint returns a hash of which fields of object are set. A new
// version of k8s.io/api can change it, which only disables the fast path until
// the object's next update.
func computeFingerprint(object workload.Object) string {
	var c comparator
	c.compareObject(object, object)
	return strconv.FormatUint(c.fingerprint, 16)
}

// comparator traverses a desired and a live value of the same Go type. Its compare
// methods return false if the values differ, or if their type is unsupported.
type comparator struct {
	// fingerprint is a hash of which fields are set in desired.
	fingerprint uint64
	// hasExtraFields is true if live sets a field that desired does not.
	hasExtraFields bool
}

const fnvPrime = 1099511628211

func (c *comparator) updateFingerprint(value uint64) {
	c.fingerprint = (c.fingerprint ^ (value + 1)) * fnvPrime
}

func hashKey(key string) uint64 {
	var hash uint64
	for i := range len(key) {
		hash = (hash ^ uint64(key[i])) * fnvPrime
	}
	return hash
}

func (c *comparator) compareObject(desired, live workload.Object) bool {
	if content, isUnstructured := desired.(runtime.Unstructured); isUnstructured {
		c.hasExtraFields = true // A live object always has server-assigned metadata.
		return newRootNode(desired).getType() == nil && c.compareUnstructured("", content.UnstructuredContent(), live.(runtime.Unstructured).UnstructuredContent())
	}
	desiredStruct, liveStruct := reflect.ValueOf(desired).Elem(), reflect.ValueOf(live).Elem()
	fieldCount := desiredStruct.NumField()
	if desiredStruct.Type().Field(fieldCount-1).Name == "Status" {
		fieldCount--
	}
	for i := range fieldCount {
		c.updateFingerprint(uint64(i))
		if field := desiredStruct.Field(i); field.Type() != reflect.TypeFor[metav1.TypeMeta]() && !c.compareValue(field, liveStruct.Field(i)) {
			return false
		}
	}
	// In a custom type, a zero value may be serialized, and so may not mean unset.
	return !c.hasExtraFields || isBuiltInType(desiredStruct.Type())
}

func (c *comparator) compareValue(desired, live reflect.Value) bool {
	switch desired.Kind() {
	case reflect.String:
		return c.compareScalar(desired.Len() == 0, desired.String() == live.String())
	case reflect.Bool:
		return c.compareScalar(!desired.Bool(), desired.Bool() == live.Bool())
	case reflect.Int, reflect.Int32, reflect.Int64:
		return c.compareScalar(desired.Int() == 0, desired.Int() == live.Int())
	case reflect.Pointer:
		if desired.IsNil() {
			return c.compareScalar(true, live.IsNil())
		}
		return c.compareScalar(false, !live.IsNil()) && c.compareElement(desired.Elem(), live.Elem())
	case reflect.Slice:
		return c.compareSlice(desired, live)
	case reflect.Map:
		return c.compareMap(desired, live)
	case reflect.Struct:
		return c.compareStruct(desired, live)
	}
	return false
}

// compareUnstructured compares the desired and live values of the field fieldName in a custom
// resource.
func (c *comparator) compareUnstructured(fieldName string, desired, live any) bool {
	switch desired := desired.(type) {
	case map[string]any:
		live, _ := live.(map[string]any)
		var keysHash uint64
		for key, value := range desired {
			entryComparator := comparator{fingerprint: hashKey(key)}
			if liveValue, found := live[key]; !found || !entryComparator.compareUnstructured(key, value, liveValue) {
				return false
			}
			entryComparator.updateFingerprint(0)
			keysHash += entryComparator.fingerprint
		}
		c.updateFingerprint(keysHash)
		return live != nil && (fieldName != "matchLabels" || len(live) == len(desired))
	case []any:
		live, isList := live.([]any)
		c.updateFingerprint(uint64(len(desired)))
		return isList && slices.EqualFunc(desired, live, func(a, b any) bool { return c.compareUnstructured("", a, b) })
	case string, bool, int64, float64:
		return desired == live
	}
	return false
}

// compareElement compares desired and live, which are pointer targets or slice elements, for
// which the zero value does not mean unset.
func (c *comparator) compareElement(desired, live reflect.Value) bool {
	if kind := desired.Kind(); kind == reflect.String || kind <= reflect.Float64 || desired.Type() == reflect.TypeFor[intstr.IntOrString]() {
		return desired.Equal(live)
	}
	return c.compareValue(desired, live)
}

// compareScalar reports whether a scalar field matches: either it is unset in desired
// (isUnset), or its desired and live values are equal (isEqual).
func (c *comparator) compareScalar(isUnset, isEqual bool) bool {
	if isUnset {
		c.hasExtraFields = c.hasExtraFields || !isEqual
		return true
	}
	c.updateFingerprint(fnvPrime)
	return isEqual
}

func (c *comparator) compareStruct(desired, live reflect.Value) bool {
	if !desired.CanInterface() || !desired.CanAddr() {
		return false
	}
	switch desired.Type() {
	case reflect.TypeFor[resource.Quantity]():
		return c.compareScalar(false, areQuantitiesEqual(*desired.Addr().Interface().(*resource.Quantity), *live.Addr().Interface().(*resource.Quantity)))
	case reflect.TypeFor[metav1.ObjectMeta]():
		return c.compareObjectMeta(desired.Addr().Interface().(*metav1.ObjectMeta), live.Addr().Interface().(*metav1.ObjectMeta))
	}
	fieldCount, hadExtraFields := desired.NumField(), c.hasExtraFields
	c.hasExtraFields = false
	c.updateFingerprint(uint64(fieldCount))
	for i := range fieldCount {
		c.updateFingerprint(uint64(i))
		if !c.compareValue(desired.Field(i), live.Field(i)) {
			return false
		}
	}
	isSelectorModified := c.hasExtraFields && isSelectorType(desired.Type())
	c.hasExtraFields = c.hasExtraFields || hadExtraFields
	return !isSelectorModified
}

// compareObjectMeta compares the metadata desired and live, except for the fields that the API
// server assigns.
func (c *comparator) compareObjectMeta(desired, live *metav1.ObjectMeta) bool {
	return c.compareScalar(desired.Name == "", desired.Name == live.Name) &&
		c.compareStringMap(desired.Labels, live.Labels) && c.compareStringMap(desired.Annotations, live.Annotations) &&
		c.compareSlice(reflect.ValueOf(&desired.OwnerReferences).Elem(), reflect.ValueOf(&live.OwnerReferences).Elem()) &&
		c.compareSlice(reflect.ValueOf(&desired.Finalizers).Elem(), reflect.ValueOf(&live.Finalizers).Elem())
}

func (c *comparator) compareSlice(desired, live reflect.Value) bool {
	if desired.Len() == 0 {
		return c.compareScalar(true, live.Len() == 0)
	}
	c.updateFingerprint(uint64(desired.Len()))
	if desired.Len() != live.Len() {
		return false
	}
	for i := range desired.Len() {
		if !c.compareElement(desired.Index(i), live.Index(i)) {
			return false
		}
	}
	return true
}

func (c *comparator) compareMap(desired, live reflect.Value) bool {
	if desired.Len() == 0 {
		return c.compareScalar(true, live.Len() == 0)
	}
	if desired.Len() != live.Len() || !desired.CanInterface() {
		return false
	}
	switch desired := desired.Interface().(type) {
	case map[string]string:
		return c.compareStringMap(desired, live.Interface().(map[string]string))
	case map[string][]byte:
		return compareMapEntries(c, desired, live.Interface().(map[string][]byte), bytes.Equal)
	case corev1.ResourceList:
		return compareMapEntries(c, desired, live.Interface().(corev1.ResourceList), areQuantitiesEqual)
	}
	return false
}

func (c *comparator) compareStringMap(desired, live map[string]string) bool {
	return compareMapEntries(c, desired, live, func(a, b string) bool { return a == b })
}

// compareMapEntries reports whether live contains every entry of desired.
func compareMapEntries[K ~string, V any](c *comparator, desired, live map[K]V, equal func(a, b V) bool) bool {
	var keysHash uint64
	for key, value := range desired {
		if liveValue, found := live[key]; !found || !equal(value, liveValue) {
			return false
		}
		if key != metadatakeys.OwnedFields { // desired has this annotation if it is a modified copy of live.
			keysHash += hashKey(string(key))
		}
	}
	c.updateFingerprint(keysHash)
	return true
}

// areQuantitiesEqual reports whether a and b are numerically equal. It takes them by value,
// because Cmp can modify its receiver.
func areQuantitiesEqual(a, b resource.Quantity) bool { return a.Cmp(b) == 0 }
