package podvalidation

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/selection"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

var nodeOperators = map[corev1.NodeSelectorOperator]selection.Operator{
	corev1.NodeSelectorOpIn: selection.In, corev1.NodeSelectorOpNotIn: selection.NotIn,
	corev1.NodeSelectorOpExists: selection.Exists, corev1.NodeSelectorOpDoesNotExist: selection.DoesNotExist,
	corev1.NodeSelectorOpGt: selection.GreaterThan, corev1.NodeSelectorOpLt: selection.LessThan,
}

func validateNodeAffinity(path *field.Path, affinity *corev1.NodeAffinity) (errs field.ErrorList) {
	if required := affinity.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
		elementPath := path.Child(requiredField, "nodeSelectorTerms")
		if len(required.NodeSelectorTerms) == 0 {
			errs = append(errs, field.Required(elementPath, "must have at least one term"))
		}
		for i, term := range required.NodeSelectorTerms {
			errs = append(errs, validateNodeSelectorTerm(elementPath.Index(i), term)...)
		}
	}
	for i, preferred := range affinity.PreferredDuringSchedulingIgnoredDuringExecution {
		elementPath := path.Child(preferredField).Index(i)
		errs = append(append(errs, validateWeight(elementPath, preferred.Weight)...), validateNodeSelectorTerm(elementPath.Child("preference"), preferred.Preference)...)
	}
	return errs
}

func validateNodeSelectorTerm(path *field.Path, term corev1.NodeSelectorTerm) (errs field.ErrorList) {
	for i, r := range term.MatchExpressions {
		elementPath := path.Child("matchExpressions").Index(i)
		if operator, known := nodeOperators[r.Operator]; !known {
			errs = append(errs, field.Invalid(elementPath.Child("operator"), r.Operator, "must be In, NotIn, Exists, DoesNotExist, Gt or Lt"))
		} else if _, err := labels.NewRequirement(r.Key, operator, r.Values); err != nil {
			errs = append(errs, field.Invalid(elementPath, r.Key, err.Error()))
		}
	}
	for i, r := range term.MatchFields {
		elementPath := path.Child("matchFields").Index(i)
		if r.Key != "metadata.name" || len(r.Values) != 1 || (r.Operator != corev1.NodeSelectorOpIn && r.Operator != corev1.NodeSelectorOpNotIn) {
			errs = append(errs, field.Invalid(elementPath, fmt.Sprintf("key=%s operator=%s values=%v", r.Key, r.Operator, r.Values),
				"key must be metadata.name, operator must be In or NotIn, and values must have exactly one element"))
		}
		errs = append(errs, validate.CheckElements(elementPath.Child("values"), r.Values, validation.IsDNS1123Subdomain)...)
	}
	return errs
}
