package workload

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/oneof"
)

// applyPodTemplatePatch applies spec.podTemplatePatch to template, and validates the result.
func (b *Builder) applyPodTemplatePatch(template *corev1.PodTemplateSpec, pvcTemplates []corev1.PersistentVolumeClaim) {
	path := field.NewPath("podTemplatePatch")
	result, err := decodeAndMergePatch(template, b.spec.PodTemplatePatch)
	if err != nil {
		b.Refuse(field.Invalid(path, field.OmitValueType{}, err.Error()))
		return
	}
	b.Refuse(b.normalizePatchedTemplate(result, template, pvcTemplates, path)...)
	*template = *result
}

func decodeAndMergePatch(template *corev1.PodTemplateSpec, extension *runtime.RawExtension) (result *corev1.PodTemplateSpec, err error) {
	// Strategic merge panics on some malformed patches, such as a map for a name.
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("is not a strategic merge patch: %v", cause)
		}
	}()
	text, err := extension.MarshalJSON()
	if err != nil {
		return nil, err
	}
	var patch map[string]any
	if err := json.Unmarshal(text, &patch); err != nil {
		return nil, fmt.Errorf("must be an object: %w", err)
	}
	return mergePatch(template, patch)
}

func mergePatch(template *corev1.PodTemplateSpec, patch map[string]any) (*corev1.PodTemplateSpec, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(template)
	if err != nil {
		return nil, err
	}
	removeReplacedUnionMembers("", fields, patch)
	if fields, err = strategicpatch.StrategicMergeMapPatch(fields, patch, template); err != nil {
		return nil, err
	}
	result := &corev1.PodTemplateSpec{}
	return result, runtime.DefaultUnstructuredConverter.FromUnstructuredWithValidation(fields, result, true)
}

// removeReplacedUnionMembers removes from base each union member that patch replaces with
// another member. A strategic merge would keep both.
func removeReplacedUnionMembers(parent string, base, patch any) {
	switch base := base.(type) {
	case map[string]any:
		patch, _ := patch.(map[string]any)
		for key := range base {
			if oneof.IsReplacedMember(parent, key, patch) {
				delete(base, key)
			} else if patch[key] != nil {
				removeReplacedUnionMembers(key, base[key], patch[key])
			}
		}
	case []any:
		items, _ := patch.([]any)
		byKey := make(map[string]any, len(items))
		for _, item := range items {
			byKey[getMergeKey(item)] = item
		}
		for _, item := range base {
			if key := getMergeKey(item); key != "" {
				removeReplacedUnionMembers(parent, item, byKey[key])
			}
		}
	}
}

func getMergeKey(item any) string {
	fields, _ := item.(map[string]any)
	mountPath, _ := fields["mountPath"].(string)
	name, _ := fields["name"].(string)
	return cmp.Or(mountPath, name)
}

// restoreItemOrder sorts items into the order that they have in before, followed by the items that
// before lacks. name returns an item's key. A strategic merge moves the patched items to the
// front.
func restoreItemOrder[T any](items, before []T, name func(T) string) {
	ranks := make(map[string]int, len(before))
	for i := range before {
		ranks[name(before[i])] = i - len(before)
	}
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(ranks[name(a)], ranks[name(b)]) })
}

func getContainerName(c corev1.Container) string    { return c.Name }
func getVariableName(v corev1.EnvVar) string        { return v.Name }
func compareVolumeNames(a, b corev1.Volume) int     { return strings.Compare(a.Name, b.Name) }
func compareMountPaths(a, b corev1.VolumeMount) int { return strings.Compare(a.MountPath, b.MountPath) }
