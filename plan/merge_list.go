package plan

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
)

// mergeList merges the list desired into live by merge key if the list has one, and otherwise
// by index. A list without a merge key is replaced if its length or a scalar differs.
func (m *merger) mergeList(node fieldNode, desired, live []any, ownedFields fieldSet, ownsAll bool) []any {
	ownsAll = ownsAll || (m.isAdopting && !strings.HasPrefix(node.path, "metadata."))
	if desiredKeys, liveKeys := node.getMergeKeys(desired), node.getMergeKeys(live); desiredKeys != nil && liveKeys != nil {
		return m.mergeKeyedList(node, newKeyedList(desiredKeys, desired), newKeyedList(liveKeys, live), ownedFields, ownsAll)
	}
	if len(desired) != len(live) || (slices.ContainsFunc(desired, isScalar) && !reflect.DeepEqual(desired, live)) {
		m.addOperation("replace", node, desired)
		return desired
	}
	for i := range desired {
		key := strconv.Itoa(i)
		live[i] = m.mergeValue(node.getItem(key, i), desired[i], live[i], ownedFields[key], ownsAll)
	}
	return live
}

// keyedList is a list whose items have unique merge keys.
type keyedList struct {
	keys       []string
	itemsByKey map[string]any
}

func newKeyedList(keys []string, items []any) keyedList {
	itemsByKey := make(map[string]any, len(keys))
	for i, key := range keys {
		itemsByKey[key] = items[i]
	}
	return keyedList{keys, itemsByKey}
}

func (l keyedList) hasKey(key string) bool { return l.itemsByKey[key] != nil }

// mergeKeyedList merges desired into live, a list to which other clients can add items. It
// reorders with move operations, which preserve fields that the caller's Go types lack.
func (m *merger) mergeKeyedList(node fieldNode, desired, live keyedList, ownedFields fieldSet, ownsAll bool) []any {
	// patchedKeys is the order of the list after the operations recorded so far.
	patchedKeys := slices.Clone(live.keys)
	for i, key := range slices.Backward(live.keys) {
		if item := node.getItem(key, i); !desired.hasKey(key) && (ownsAll || ownedFields.hasField(key)) && !m.isIgnored(item) {
			patchedKeys = slices.Delete(patchedKeys, i, i+1)
			m.addOperation("remove", item, nil)
		}
	}
	merged := []any{}
	for _, key := range orderMergedKeys(desired, live, patchedKeys) {
		index := len(merged)
		item := node.getItem(key, index)
		if !live.hasKey(key) {
			if !m.isIgnored(item) {
				patchedKeys, merged = slices.Insert(patchedKeys, index, key), append(merged, desired.itemsByKey[key])
				m.addOperation("add", item, desired.itemsByKey[key])
			}
			continue
		}
		if patchedKeys[index] != key {
			sourceIndex := slices.Index(patchedKeys, key)
			patchedKeys = slices.Insert(slices.Delete(patchedKeys, sourceIndex, sourceIndex+1), index, key)
			m.addOperation("move", item, nil)
			m.operations[len(m.operations)-1].From = node.getItem(key, sourceIndex).pointer
		}
		merged = append(merged, live.itemsByKey[key])
		if desired.hasKey(key) {
			merged[index] = m.mergeValue(item, desired.itemsByKey[key], live.itemsByKey[key], ownedFields[key], ownsAll)
		}
	}
	return merged
}

// orderMergedKeys returns the keys of the merged list. Desired keys are in the
// desired order, and other keys in retainedKeys keep their relative positions.
func orderMergedKeys(desired, live keyedList, retainedKeys []string) []string {
	var ordered []string
	pending := desired.keys
	for _, key := range retainedKeys {
		if !desired.hasKey(key) {
			ordered = append(ordered, key)
			continue
		}
		// This index receives the next existing desired item, preceded by the new items that
		// come before it in desired.
		count := slices.IndexFunc(pending, live.hasKey) + 1
		ordered, pending = append(ordered, pending[:count]...), pending[count:]
	}
	return append(ordered, pending...)
}
