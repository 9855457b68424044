package env_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/env"
)

// parseVariables parses NAME=VALUE pairs in text, which are separated by spaces.
func parseVariables(text string) []corev1.EnvVar {
	var list []corev1.EnvVar
	for _, entry := range strings.Fields(text) {
		name, value, _ := strings.Cut(entry, "=")
		list = append(list, corev1.EnvVar{Name: name, Value: value})
	}
	return list
}

func TestMergeOrdersVariables(t *testing.T) {
	for name, c := range map[string]struct{ base, overrides, expected string }{
		"no variables":                       {"", "", ""},
		"override keeps the index":           {"Z=1 A=2", "Z=3 B=4", "Z=3 A=2 B=4"},
		"last base variable is kept":         {"A=1 B=2 A=3", "", "A=3 B=2"},
		"transitive dependencies":            {"A=1 B=2", "A=$(C) C=$(B)", "B=2 C=$(B) A=$(C)"},
		"two references":                     {"A=$(C)$(B) B=2 C=3", "", "C=3 B=2 A=$(C)$(B)"},
		"shared dependency":                  {"A=$(C) B=$(C) C=3", "", "C=3 A=$(C) B=$(C)"},
		"escaped reference":                  {"A=1 B=2", "A=$$(B)$$(A)", "A=$$(B)$$(A) B=2"},
		"reference after an escape":          {"A=1 B=2", "A=$$$(B)", "B=2 A=$$$(B)"},
		"reference after a single dollar":    {"A=$x$(B)$ B=2", "", "B=2 A=$x$(B)$"},
		"unknown and unclosed references":    {"A=1 B=2", "A=$(X)$(B", "A=$(X)$(B B=2"},
		"reference before an unclosed one":   {"A=$(B)$(C B=2 C=3", "", "B=2 A=$(B)$(C C=3"},
		"reference nested in an unknown one": {"A=$($(B)) B=2", "", "A=$($(B)) B=2"},
		"identical overrides":                {"", "A=1 A=1", "A=1"},
	} {
		t.Run(name, func(t *testing.T) {
			actual, errs := env.Merge(parseVariables(c.base), parseVariables(c.overrides), field.NewPath("env"))
			if len(errs) > 0 || !slices.Equal(actual, parseVariables(c.expected)) {
				t.Errorf("Merge: actual %v with errors %v, expected %s", actual, errs, c.expected)
			}
		})
	}
}

func TestMergeRejectsConflictsAndCycles(t *testing.T) {
	const cycleDetail = ".value: Forbidden: $(A) is part of a reference cycle; write $$(A) for the literal text"
	for name, c := range map[string]struct{ base, overrides, expected string }{
		"different overrides":                    {"", "A=1 A=2", `env[1].name: Invalid value: "A": conflicts with the variable of the same name at env[0]`},
		"different overrides of a base variable": {"A=0", "X=0 A=1 A=2", `env[2].name: Invalid value: "A": conflicts with the variable of the same name at env[1]`},
		"cycle through an override":              {"A=$(B)", "X=1 B=$(A)", "env[1]" + cycleDetail},
		"cycle of overrides":                     {"", "X=1 A=$(B) B=$(A)", "env[1]" + cycleDetail},
		"cycle in base":                          {"A=$(B) B=$(A)", "", "env[0]" + cycleDetail},
		"self-reference":                         {"A=1", "A=$(A):x", "env[0]" + cycleDetail},
	} {
		t.Run(name, func(t *testing.T) {
			merged, errs := env.Merge(parseVariables(c.base), parseVariables(c.overrides), field.NewPath("env"))
			if actual := fmt.Sprint(errs); actual != "["+c.expected+"]" || merged != nil {
				t.Errorf("Merge: actual %v with errors %s, expected only the error %s", merged, actual, c.expected)
			}
		})
	}
}

func TestMergeReplacesValueSource(t *testing.T) {
	actual, _ := env.Merge([]corev1.EnvVar{env.NewSecretVariable("A", "secret", "key")}, parseVariables("A=1"), nil)
	if !slices.Equal(actual, parseVariables("A=1")) {
		t.Errorf("Merge: actual %v, expected A=1 without valueFrom", actual)
	}
}

func TestMergeCopiesValueSources(t *testing.T) {
	base := []corev1.EnvVar{env.NewSecretVariable("A", "secret", "key")}
	merged, _ := env.Merge(base, nil, nil)
	if merged[0].ValueFrom.SecretKeyRef == base[0].ValueFrom.SecretKeyRef {
		t.Error("the result of Merge has the same secretKeyRef pointer as base, expected a deep copy")
	}
}

func FuzzMergeOrdersDependenciesFirst(f *testing.F) {
	f.Add("A=$(B) B=1", "C=$(A)$(D) D=$$(C) B=$(D)")
	f.Fuzz(func(t *testing.T, base, overrides string) {
		merged, _ := env.Merge(parseVariables(base), parseVariables(overrides), field.NewPath("env"))
		allVariables, earlierVariables := map[string]string{}, map[string]string{}
		for _, variable := range merged {
			allVariables[variable.Name] = "!"
		}
		for _, variable := range merged {
			if _, repeated := earlierVariables[variable.Name]; repeated || expandReferences(variable.Value, earlierVariables) != expandReferences(variable.Value, allVariables) {
				t.Fatalf("Merge returned %v, expected %s exactly once and after the variables that it references", merged, variable.Name)
			}
			earlierVariables[variable.Name] = "!"
		}
	})
}
