package workload

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/setwright/setwright/internal/podvalidation"
	"github.com/setwright/setwright/validate"
)

// Warnings returns a message for each shared field whose value is valid but risky.
func (s Spec) Warnings() []string {
	var warnings []string
	if s.Storage.Ephemeral {
		warnings = append(warnings, "storage.ephemeral: a pod's data is lost when the pod is deleted")
	}
	if s.Storage.DeleteWithWorkload {
		warnings = append(warnings, "storage.deleteWithWorkload: deleting the workload deletes its data")
	}
	name := s.Image[strings.LastIndexByte(s.Image, '/')+1:]
	if name != "" && (!strings.Contains(name, ":") || strings.HasSuffix(name, ":latest")) {
		warnings = append(warnings, "image: with a mutable tag, a restart can change the server's version")
	}
	return append(warnings, s.getFractionalByteWarnings()...)
}

// getFractionalByteWarnings returns a warning for each quantity with a fractional number of
// bytes, such as 1.1Gi, which Kubernetes rounds up.
func (s Spec) getFractionalByteWarnings() []string {
	var warnings []string
	checkQuantity := func(path string, quantity resource.Quantity) {
		if rounded := quantity.DeepCopy(); !rounded.RoundUp(0) {
			warnings = append(warnings, path+": "+validate.FormatQuantity(quantity)+" is not a whole number of bytes; use a smaller unit, such as Mi")
		}
	}
	if s.Storage.Size != nil {
		checkQuantity("storage.size", *s.Storage.Size)
	}
	if s.Resources != nil {
		for path, list := range map[string]corev1.ResourceList{"resources.requests": s.Resources.Requests, "resources.limits": s.Resources.Limits} {
			for name, quantity := range list {
				if podvalidation.IsByteResource(name) {
					checkQuantity(path+"["+string(name)+"]", quantity)
				}
			}
		}
	}
	slices.Sort(warnings)
	return warnings
}
