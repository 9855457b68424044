package env

import (
	"cmp"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Merge returns a copy of base and overrides as one list with one variable per
// name. An override replaces the entire base variable of the same name, at the same
// index; other overrides are appended. A variable moves only to precede one that
// references it as $(NAME), because the kubelet expands only earlier variables.
//
// path is the field path of overrides in the caller's spec. Merge returns nil and
// validation errors for a reference cycle, an invalid override, or two different
// overrides with the same name.
func Merge(base, overrides []corev1.EnvVar, path *field.Path) ([]corev1.EnvVar, field.ErrorList) {
	m := merger{path: path, entriesByName: map[string]*entry{}}
	for i := range base {
		m.addEntry(entry{variable: &base[i]})
	}
	for i := range overrides {
		m.errs = append(m.errs, validateVariable(&overrides[i], path.Index(i))...)
		m.addEntry(entry{variable: &overrides[i], overridePath: path.Index(i)})
	}
	for _, e := range m.entries {
		m.appendAfterDependencies(e, nil)
	}
	if len(m.errs) > 0 {
		return nil, m.errs
	}
	return m.merged, nil
}

// entry is a node of the graph of $(NAME) references.
type entry struct {
	variable     *corev1.EnvVar
	overridePath *field.Path // nil for a base variable
	// visited and appended record this entry's state in the depth-first search.
	visited, appended bool
}

// merger holds the state of one call of Merge.
type merger struct {
	path          *field.Path
	entries       []*entry
	entriesByName map[string]*entry
	merged        []corev1.EnvVar
	errs          field.ErrorList
}

// addEntry appends the entry added to the merged list, or replaces the existing entry that has
// the same name.
func (m *merger) addEntry(added entry) {
	name := added.variable.Name
	existing, found := m.entriesByName[name]
	if !found {
		m.entries, m.entriesByName[name] = append(m.entries, &added), &added
		return
	}
	if existing.overridePath != nil && !reflect.DeepEqual(existing.variable, added.variable) {
		m.errs = append(m.errs, field.Invalid(added.overridePath.Child("name"), name,
			"conflicts with the variable of the same name at "+existing.overridePath.String()))
	}
	*existing = added
}

// appendAfterDependencies appends the variables that e references, then e itself. A cycle is
// reported at lastOverridePath, the field path of the last override that the search visited.
func (m *merger) appendAfterDependencies(e *entry, lastOverridePath *field.Path) {
	if e.appended {
		return
	}
	lastOverridePath = cmp.Or(e.overridePath, lastOverridePath)
	if e.visited {
		reference := "$(" + e.variable.Name + ")"
		m.errs = append(m.errs, field.Forbidden(cmp.Or(lastOverridePath, m.path.Index(0)).Child("value"),
			reference+" is part of a reference cycle; write $"+reference+" for the literal text"))
		return
	}
	e.visited = true
	for _, name := range parseReferences(e.variable.Value) {
		if dependency, found := m.entriesByName[name]; found {
			m.appendAfterDependencies(dependency, lastOverridePath)
		}
	}
	e.appended = true
	m.merged = append(m.merged, *e.variable.DeepCopy())
}

// parseReferences returns the NAME of each $(NAME) that the kubelet expands in value.
func parseReferences(value string) []string {
	var names []string
	for {
		_, afterDollar, _ := strings.Cut(value, "$")
		if afterDollar == "" {
			return names
		}
		value = afterDollar[1:] // This also skips the second $ of the escape sequence $$.
		if afterDollar[0] != '(' {
			continue
		}
		name, remainder, isClosed := strings.Cut(value, ")")
		if !isClosed {
			return names
		}
		names, value = append(names, name), remainder
	}
}
