package probes

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/podvalidation"
)

// Override modifies one probe. Each field that is set replaces the corresponding field of the
// default probe. A handler replaces the entire default handler.
// +kubebuilder:object:generate=true
type Override struct {
	corev1.Probe `json:",inline"`
	// Disabled, if true, removes the probe from the container.
	Disabled bool `json:"disabled,omitempty"`
}

// Overrides modifies the probes of a container. A change restarts pods.
// +kubebuilder:object:generate=true
type Overrides struct {
	// Startup overrides the startup probe.
	Startup *Override `json:"startup,omitempty"`
	// Liveness overrides the liveness probe.
	Liveness *Override `json:"liveness,omitempty"`
	// Readiness overrides the readiness probe.
	Readiness *Override `json:"readiness,omitempty"`
}

// ApplyTo replaces the probes of container with overridden copies, and returns their
// validation errors. path is the field path of o in the caller's spec.
func (o Overrides) ApplyTo(container *corev1.Container, path *field.Path) field.ErrorList {
	return slices.Concat(
		o.Startup.applyToProbe(&container.StartupProbe, container.Ports, path.Child("startup"), true),
		o.Liveness.applyToProbe(&container.LivenessProbe, container.Ports, path.Child("liveness"), true),
		o.Readiness.applyToProbe(&container.ReadinessProbe, container.Ports, path.Child("readiness"), false),
	)
}

// applyToProbe replaces *probe with its overridden copy and validates the result.
// restartsContainer is true for startup and liveness probes.
func (o *Override) applyToProbe(probe **corev1.Probe, ports []corev1.ContainerPort, path *field.Path, restartsContainer bool) field.ErrorList {
	if o == nil {
		return nil
	}
	if o.Disabled {
		*probe = nil
		return nil
	}
	*probe = mergeProbes(cmp.Or(*probe, &corev1.Probe{}), &o.Probe)
	return append(podvalidation.ValidateProbe(path, *probe, ports), validateRestartFields(path, *probe, restartsContainer)...)
}

// mergeProbes returns a copy of override whose unset fields are copied from base.
func mergeProbes(base, override *corev1.Probe) *corev1.Probe {
	base, merged := base.DeepCopy(), override.DeepCopy()
	merged.ProbeHandler = cmp.Or(merged.ProbeHandler, base.ProbeHandler)
	merged.InitialDelaySeconds = cmp.Or(merged.InitialDelaySeconds, base.InitialDelaySeconds)
	merged.PeriodSeconds = cmp.Or(merged.PeriodSeconds, base.PeriodSeconds)
	merged.TimeoutSeconds = cmp.Or(merged.TimeoutSeconds, base.TimeoutSeconds)
	merged.SuccessThreshold = cmp.Or(merged.SuccessThreshold, base.SuccessThreshold)
	merged.FailureThreshold = cmp.Or(merged.FailureThreshold, base.FailureThreshold)
	merged.TerminationGracePeriodSeconds = cmp.Or(merged.TerminationGracePeriodSeconds, base.TerminationGracePeriodSeconds)
	return merged
}

// validateRestartFields checks the fields whose valid values depend on whether a
// failure of the probe restarts the container.
func validateRestartFields(path *field.Path, probe *corev1.Probe, restartsContainer bool) field.ErrorList {
	var errs field.ErrorList
	if restartsContainer && probe.SuccessThreshold > 1 {
		errs = append(errs, field.Invalid(path.Child("successThreshold"), probe.SuccessThreshold, "must be 1 for startup and liveness probes"))
	}
	if gracePeriod := probe.TerminationGracePeriodSeconds; gracePeriod != nil && (!restartsContainer || *gracePeriod < 1) {
		errs = append(errs, field.Invalid(path.Child("terminationGracePeriodSeconds"), *gracePeriod,
			"must be positive, and may be set only for startup and liveness probes"))
	}
	return errs
}
