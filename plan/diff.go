package plan

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/setwright/setwright/internal/convert"
	"github.com/setwright/setwright/workload"
)

// objectDiff is the difference between a desired object and its live object.
type objectDiff struct {
	merger
	key           objectKey
	desired, live workload.Object
	// mergedFields is the live object after desiredFields were merged into it.
	desiredFields, mergedFields map[string]any
	// fieldsAnnotation is the owned-fields annotation for desiredFields.
	fieldsAnnotation string
	// ownedFieldsChanged is true if the field names in desiredFields differ from those that
	// the last write recorded as owned.
	ownedFieldsChanged bool
}

// computeDiff performs a three-way merge of desired, live and the fields that
// the last write set.
func (p *planner) computeDiff(key objectKey, desired, live workload.Object) (*objectDiff, error) {
	d := &objectDiff{key: key, desired: desired, live: live}
	var err error
	if d.desiredFields, err = extractDesiredFields(desired); err != nil {
		return nil, err
	}
	if d.mergedFields, err = convert.ToMap(live); err != nil {
		return nil, err
	}
	if err := applyVPARecommendations(d.desiredFields, desired, live); err != nil {
		return nil, err
	}
	root := newRootNode(desired)
	desiredSet := buildFieldSet(root, d.desiredFields)
	planned, applied := readOwnedFields(root, live)
	lastWritten := planned
	if applied != nil {
		lastWritten = applied
	}
	d.fieldsAnnotation = desiredSet.encodeAnnotation(desired)
	d.ownedFieldsChanged = lastWritten != nil && !reflect.DeepEqual(lastWritten, desiredSet)
	d.ignoredPaths = compileIgnorePattern(p.options.Ignore)
	// Adopting an existing object requires knowledge of the API server's defaults, so it is
	// limited to built-in kinds.
	d.isAdopting = lastWritten == nil && root.getType() != nil && isBuiltInType(root.getType())

	fieldsToMerge, ownedFields := maps.Clone(d.desiredFields), planned.addFields(applied)
	fieldsToMerge["apiVersion"] = d.mergedFields["apiVersion"]
	if lastWritten == nil && key.kind == secretKind && Selector(live) != nil {
		// Credential Secrets are created without a plan, but a plan must be able to remove their owner references.
		ownerReferences := getNestedMap(d.mergedFields, "metadata")["ownerReferences"]
		ownedFields = buildFieldSet(root, map[string]any{"metadata": map[string]any{"ownerReferences": ownerReferences}})
	}
	if key.kind == statefulSetKind {
		// The PVC templates are compared separately, in checkStorage, which considers their
		// effect on existing volumes.
		spec := maps.Clone(getNestedMap(fieldsToMerge, "spec"))
		delete(spec, pvcTemplatesField)
		delete(ownedFields["spec"], pvcTemplatesField)
		fieldsToMerge["spec"] = spec
	}
	d.mergeMap(root, fieldsToMerge, d.mergedFields, ownedFields, false)
	return d, nil
}

func isBuiltInType(goType reflect.Type) bool {
	return strings.HasPrefix(goType.PkgPath(), "k8s.io/api/")
}

// changesPath reports whether a field at or below any of the paths changes.
func (d *objectDiff) changesPath(paths ...string) bool {
	return slices.ContainsFunc(d.changedPaths, func(changed string) bool { return hasPathPrefix(changed, paths...) })
}

// changesImmutableSpec reports whether a spec field outside mutableFields changes.
func (d *objectDiff) changesImmutableSpec(mutableFields ...string) bool {
	return slices.ContainsFunc(d.changedPaths, func(changed string) bool {
		field, inSpec := strings.CutPrefix(changed, "spec.")
		return inSpec && !hasPathPrefix(field, mutableFields...)
	})
}

// restartsPods reports whether the diff triggers a rolling update.
func (d *objectDiff) restartsPods() bool {
	return d.key.kind.Group == "apps" && d.changesPath("spec.template") &&
		getNestedString(d.mergedFields, "spec", "updateStrategy", "type") != "OnDelete"
}

// hasPathPrefix reports whether path equals, or is nested in, one of the prefixes.
func hasPathPrefix(path string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool {
		suffix, found := strings.CutPrefix(path, prefix)
		return found && (suffix == "" || suffix[0] == '.' || suffix[0] == '[')
	})
}
