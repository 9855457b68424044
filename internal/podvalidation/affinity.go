package podvalidation

import (
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

const (
	requiredField  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferredField = "preferredDuringSchedulingIgnoredDuringExecution"
)

// ValidateAffinity validates the weights, selectors and topology keys of the terms in
// affinity.
func ValidateAffinity(path *field.Path, affinity *corev1.Affinity) field.ErrorList {
	var errs field.ErrorList
	if affinity == nil {
		return nil
	}
	if affinity.NodeAffinity != nil {
		errs = validateNodeAffinity(path.Child("nodeAffinity"), affinity.NodeAffinity)
	}
	if a := affinity.PodAffinity; a != nil {
		errs = append(errs, validatePodAffinityTerms(path.Child("podAffinity"),
			a.RequiredDuringSchedulingIgnoredDuringExecution, a.PreferredDuringSchedulingIgnoredDuringExecution)...)
	}
	if a := affinity.PodAntiAffinity; a != nil {
		errs = append(errs, validatePodAffinityTerms(path.Child("podAntiAffinity"),
			a.RequiredDuringSchedulingIgnoredDuringExecution, a.PreferredDuringSchedulingIgnoredDuringExecution)...)
	}
	return errs
}

func validatePodAffinityTerms(path *field.Path, required []corev1.PodAffinityTerm, preferred []corev1.WeightedPodAffinityTerm) field.ErrorList {
	var errs field.ErrorList
	for i := range required {
		errs = append(errs, validatePodAffinityTerm(path.Child(requiredField).Index(i), &required[i])...)
	}
	for i := range preferred {
		elementPath := path.Child(preferredField).Index(i)
		errs = append(errs, validateWeight(elementPath, preferred[i].Weight)...)
		errs = append(errs, validatePodAffinityTerm(elementPath.Child("podAffinityTerm"), &preferred[i].PodAffinityTerm)...)
	}
	return errs
}

func validateWeight(termPath *field.Path, weight int32) field.ErrorList {
	if weight < 1 || weight > 100 {
		return field.ErrorList{field.Invalid(termPath.Child("weight"), weight, validation.InclusiveRangeError(1, 100))}
	}
	return nil
}

func validatePodAffinityTerm(path *field.Path, term *corev1.PodAffinityTerm) field.ErrorList {
	var options metav1validation.LabelSelectorValidationOptions
	errs := slices.Concat(
		metav1validation.ValidateLabelSelector(term.LabelSelector, options, path.Child("labelSelector")),
		metav1validation.ValidateLabelSelector(term.NamespaceSelector, options, path.Child("namespaceSelector")),
		validate.CheckElements(path.Child("namespaces"), term.Namespaces, validation.IsDNS1123Label),
		validate.CheckElements(path.Child("matchLabelKeys"), term.MatchLabelKeys, validation.IsQualifiedName),
		validate.CheckElements(path.Child("mismatchLabelKeys"), term.MismatchLabelKeys, validation.IsQualifiedName))
	if keys := slices.Concat(term.MatchLabelKeys, term.MismatchLabelKeys); len(keys) > 0 {
		count := len(keys)
		if slices.Sort(keys); term.LabelSelector == nil || len(slices.Compact(keys)) < count {
			errs = append(errs, field.Forbidden(path, fmt.Sprintf(
				"matchLabelKeys %v and mismatchLabelKeys %v require a labelSelector, and must not repeat a key", term.MatchLabelKeys, term.MismatchLabelKeys)))
		}
	}
	return append(errs, validate.CheckRequiredString(path.Child("topologyKey"), term.TopologyKey, IsTopologyKey)...)
}

// IsTopologyKey validates that key is a label key, and rejects it if it is a likely
// misspelling of a well-known node label. The scheduler reports no error for a topologyKey
// that no node has.
func IsTopologyKey(key string) []string {
	standard := []string{corev1.LabelHostname, corev1.LabelTopologyZone, corev1.LabelTopologyRegion}
	if slices.Contains(standard, key) || key == corev1.LabelFailureDomainBetaZone || key == corev1.LabelFailureDomainBetaRegion {
		return nil
	}
	if messages := validation.IsQualifiedName(key); len(messages) > 0 {
		return messages
	}
	for _, known := range standard {
		name := known[strings.IndexByte(known, '/'):]
		wrongPrefix := strings.HasSuffix(key, "kubernetes.io"+name) || key == "k8s.io"+name
		if wrongPrefix || isWithinEditDistance(strings.ToLower(key), known, 2) {
			return []string{"is not a well-known node label; did you mean " + known + "?"}
		}
	}
	return nil
}

// isWithinEditDistance reports whether the Levenshtein distance of a and b is at most
// maxDistance.
func isWithinEditDistance(a, b string, maxDistance int) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	if a == "" || b == "" {
		return len(a)+len(b) <= maxDistance
	}
	return maxDistance > 0 &&
		(isWithinEditDistance(a[1:], b, maxDistance-1) || isWithinEditDistance(a, b[1:], maxDistance-1) || isWithinEditDistance(a[1:], b[1:], maxDistance-1))
}
