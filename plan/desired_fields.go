package plan

import (
	"encoding/base64"
	"maps"
	"reflect"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/setwright/setwright/internal/convert"
	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/workload"
)

// extractDesiredFields returns the fields that desired sets, in the form in
// which the API server stores them.
func extractDesiredFields(desired workload.Object) (map[string]any, error) {
	typed, err := convert.ToTyped(desired)
	if err != nil {
		return nil, err
	}
	fields, err := convert.ToMap(typed)
	if err != nil {
		return nil, err
	}
	if typed != desired {
		original, err := convert.ToMap(desired)
		if err != nil {
			return nil, err
		}
		restoreUnknownFields(fields, original)
	}
	removeServerFields(fields)
	// The API server replaces an empty roleRef.apiGroup with a default.
	if roleRef := getNestedMap(fields, "roleRef"); roleRef["apiGroup"] == "" {
		delete(roleRef, "apiGroup")
	}
	switch typed.(type) {
	case *corev1.Secret:
		convertStringData(fields)
	case *corev1.Service:
		removeUnsetTargetPorts(fields)
	}
	return fields, nil
}

// restoreUnknownFields copies to converted the non-zero fields of original that
// the conversion to a Go type dropped.
func restoreUnknownFields(converted, original any) {
	switch original := original.(type) {
	case map[string]any:
		convertedMap, _ := converted.(map[string]any)
		for key, value := range original {
			if child, found := convertedMap[key]; found {
				restoreUnknownFields(child, value)
			} else if convertedMap != nil && !isZeroValue(value) {
				convertedMap[key] = value
			}
		}
	case []any:
		convertedList, _ := converted.([]any)
		for i := range min(len(convertedList), len(original)) {
			restoreUnknownFields(convertedList[i], original[i])
		}
	}
}

// isZeroValue reports whether value is a zero scalar, an empty list or a map of zero values.
func isZeroValue(value any) bool {
	switch value := value.(type) {
	case map[string]any:
		for _, child := range value {
			if !isZeroValue(child) {
				return false
			}
		}
		return true
	case []any:
		return len(value) == 0
	}
	return value == nil || reflect.ValueOf(value).IsZero()
}

// removeServerFields removes the status, the metadata that a client cannot set,
// and the annotations that track owned fields.
func removeServerFields(fields map[string]any) {
	delete(fields, "status")
	metadata := getNestedMap(fields, "metadata")
	maps.DeleteFunc(metadata, func(key string, _ any) bool {
		return key != "name" && key != "namespace" && key != "labels" && key != "annotations" && key != "ownerReferences" && key != "finalizers"
	})
	annotations := getNestedMap(metadata, "annotations")
	delete(annotations, metadatakeys.OwnedFields)
	delete(annotations, corev1.LastAppliedConfigAnnotation)
	if len(annotations) == 0 {
		delete(metadata, "annotations")
	}
}

// convertStringData moves a Secret's stringData into data, as the API server does.
func convertStringData(secret map[string]any) {
	for key, value := range getNestedMap(secret, "stringData") {
		encoded := base64.StdEncoding.EncodeToString([]byte(value.(string)))
		_ = unstructured.SetNestedField(secret, encoded, "data", key) // Cannot fail: data is a map or absent.
	}
	delete(secret, "stringData")
}

// removeUnsetTargetPorts removes the 0 that the Go type encodes for an unset
// targetPort, which the API server replaces with a default.
func removeUnsetTargetPorts(service map[string]any) {
	ports, _ := getNestedMap(service, "spec")["ports"].([]any)
	for _, port := range ports {
		if port, _ := port.(map[string]any); isZeroValue(port["targetPort"]) {
			delete(port, "targetPort")
		}
	}
}
