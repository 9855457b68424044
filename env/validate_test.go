package env_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/env"
	"github.com/setwright/setwright/validate"
)

func TestMergeValidatesOverrides(t *testing.T) {
	source := env.NewFieldVariable("A", "metadata.name").ValueFrom
	for name, c := range map[string]struct {
		override corev1.EnvVar
		expected string
	}{
		"valid field":     {env.NewFieldVariable("A", "metadata.name"), ""},
		"valid Secret":    {env.NewSecretVariable("A", "secret", "key"), ""},
		"valid ConfigMap": {env.ConfigMap("A", "settings", "key"), ""},
		"missing name":    {corev1.EnvVar{}, "env[0].name: Required value"},
		"invalid name":    {corev1.EnvVar{Name: "1A"}, `env[0].name: Invalid value: "1A": ` + validation.IsEnvVarName("1A")[0]},
		"value and valueFrom": {
			corev1.EnvVar{Name: "A", Value: "1", ValueFrom: source}, "env[0].valueFrom: Forbidden: may not be set together with value",
		},
		"empty valueFrom": {
			corev1.EnvVar{Name: "A", ValueFrom: &corev1.EnvVarSource{}},
			validate.CheckUnion(field.NewPath("env[0].valueFrom"), &corev1.EnvVarSource{})[0].Error(),
		},
		"missing Secret name":    {env.NewSecretVariable("A", "", "key"), "env[0].valueFrom.secretKeyRef.name: Required value"},
		"missing Secret key":     {env.NewSecretVariable("A", "secret", ""), "env[0].valueFrom.secretKeyRef.key: Required value"},
		"missing ConfigMap name": {env.ConfigMap("A", "", "key"), "env[0].valueFrom.configMapKeyRef.name: Required value"},
		"invalid ConfigMap key": {
			env.ConfigMap("A", "settings", "a b"), `env[0].valueFrom.configMapKeyRef.key: Invalid value: "a b": ` + validation.IsConfigMapKey("a b")[0],
		},
	} {
		t.Run(name, func(t *testing.T) {
			_, errs := env.Merge(nil, []corev1.EnvVar{c.override}, field.NewPath("env"))
			if actual := fmt.Sprint(errs); actual != "["+c.expected+"]" {
				t.Errorf("validation errors: actual %s, expected [%s]", actual, c.expected)
			}
		})
	}
}
