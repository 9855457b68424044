package validate_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

func TestCheckUnionRequiresExactlyOneField(t *testing.T) {
	fieldPath, exec := field.NewPath("f"), &corev1.ExecAction{}
	assertErrors(t, map[string]errorCase{
		"none": {validate.CheckUnion(fieldPath, &corev1.ProbeHandler{}), "f: Required value: exactly one of its mutually exclusive fields must be set, but none is"},
		"one":  {validate.CheckUnion(fieldPath, &corev1.ProbeHandler{Exec: exec}), ""},
		"two":  {validate.CheckUnion(fieldPath, &corev1.ProbeHandler{Exec: exec, GRPC: &corev1.GRPCAction{}}), "f: Forbidden: only one of these mutually exclusive fields may be set: exec, grpc"},
	})
}
