package env_test

import (
	"reflect"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/env"
)

// expandReferences expands value as the kubelet does, using variables, which holds the
// variables defined before value.
func expandReferences(value string, variables map[string]string) string {
	var expanded strings.Builder
	for i := 0; i < len(value); i++ {
		end := strings.IndexByte(value[i:], ')')
		switch {
		case strings.HasPrefix(value[i:], "$$"):
			expanded.WriteByte('$')
			i++
		case strings.HasPrefix(value[i:], "$(") && end > 0:
			if replacement, found := variables[value[i+2:i+end]]; found {
				expanded.WriteString(replacement)
			} else {
				expanded.WriteString(value[i : i+end+1])
			}
			i += end
		default:
			expanded.WriteByte(value[i])
		}
	}
	return expanded.String()
}

func FuzzTextPreventsExpansion(f *testing.F) {
	f.Add("$(A) $$(A) $$$ $(")
	f.Fuzz(func(t *testing.T, text string) {
		if actual := expandReferences(env.Text("B", text).Value, map[string]string{"A": "x"}); actual != text {
			t.Errorf("the value of Text expands to %q, expected %q", actual, text)
		}
	})
}

func TestConstructorsSetValueSource(t *testing.T) {
	object := corev1.LocalObjectReference{Name: "settings"}
	for name, c := range map[string]struct {
		actual corev1.EnvVar
		source corev1.EnvVarSource
	}{
		"Field":     {env.NewFieldVariable("A", "status.podIP"), corev1.EnvVarSource{FieldRef: &corev1.ObjectFieldSelector{APIVersion: "v1", FieldPath: "status.podIP"}}},
		"Secret":    {env.NewSecretVariable("A", "settings", "key"), corev1.EnvVarSource{SecretKeyRef: &corev1.SecretKeySelector{LocalObjectReference: object, Key: "key"}}},
		"ConfigMap": {env.ConfigMap("A", "settings", "key"), corev1.EnvVarSource{ConfigMapKeyRef: &corev1.ConfigMapKeySelector{LocalObjectReference: object, Key: "key"}}},
	} {
		t.Run(name, func(t *testing.T) {
			if expected := (corev1.EnvVar{Name: "A", ValueFrom: &c.source}); !reflect.DeepEqual(c.actual, expected) {
				t.Errorf("environment variable: actual %v, expected %v", c.actual, expected)
			}
		})
	}
}
