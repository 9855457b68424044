package podvalidation

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

// ValidateResources validates resource names and quantities, and that no request exceeds
// its limit.
func ValidateResources(path *field.Path, resources *corev1.ResourceRequirements) field.ErrorList {
	errs := append(validateResourceList(path, "requests", resources.Requests), validateResourceList(path, "limits", resources.Limits)...)
	for i, resourceClaim := range resources.Claims {
		errs = append(errs, validate.CheckRequiredString(path.Child("claims").Index(i).Child("name"), resourceClaim.Name, validation.IsDNS1123Label)...)
	}
	for name, request := range resources.Requests {
		if limit, limited := resources.Limits[name]; limited && request.Cmp(limit) > 0 {
			errs = append(errs, field.Invalid(path.Child("requests").Key(string(name)), validate.FormatQuantity(request),
				"must not exceed its limit of "+validate.FormatQuantity(limit)))
		}
	}
	return errs
}

// IsByteResource reports whether name is a container's memory or ephemeral storage.
func IsByteResource(name corev1.ResourceName) bool {
	return name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage
}

func validateResourceList(path *field.Path, child string, list corev1.ResourceList) field.ErrorList {
	var errs field.ErrorList
	for name, quantity := range list {
		if quantity.Sign() < 0 {
			errs = append(errs, field.Invalid(path.Child(child).Key(string(name)), validate.FormatQuantity(quantity), "must not be negative"))
		}
		if rounded := quantity.DeepCopy(); !rounded.RoundUp(resource.Milli) {
			errs = append(errs, field.Invalid(path.Child(child).Key(string(name)), validate.FormatQuantity(quantity), "must be a multiple of 1m; the API server rounds finer values up"))
		}
		if IsByteResource(name) && quantity.Sign() > 0 {
			errs = append(errs, validate.CheckByteSize(path.Child(child).Key(string(name)).String(), &quantity)...)
		}
		standard := name == corev1.ResourceCPU || name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage
		if !standard && !strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix) && !strings.Contains(string(name), "/") {
			errs = append(errs, field.Invalid(path.Child(child).Key(string(name)), string(name),
				"must be cpu, memory, ephemeral-storage, hugepages-SIZE or a name with a domain"))
		}
	}
	return errs
}
