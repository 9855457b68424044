package affinity

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

// Strength selects whether a spread is preferred, required or disabled. Empty means Soft.
// +kubebuilder:validation:Enum=soft;hard;none
type Strength string

const (
	// Soft is a scheduling preference: the pod is scheduled even if it violates the spread.
	Soft Strength = "soft"
	// Hard is a scheduling requirement: a pod that would violate the spread stays Pending.
	Hard Strength = "hard"
	// None disables the spread.
	None Strength = "none"
)

// Spread configures pod anti-affinity and topology spread among one workload's pods.
// +kubebuilder:object:generate=true
type Spread struct {
	// Hosts is the strength of the spread over nodes. Hard requires one node for each pod.
	Hosts Strength `json:"hosts,omitempty"`
	// Zones is the strength of the spread over zones. Hard is a topology spread constraint
	// with maxSkew 1, so five pods fit in three zones; it requires nodes with a zone label.
	Zones Strength `json:"zones,omitempty"`
}

// Validate returns an error, under path, for each unsupported Strength.
func (s Spread) Validate(path *field.Path) field.ErrorList {
	return append(
		validate.CheckEnum(path.Child("hosts").String(), s.Hosts, Soft, Hard, None),
		validate.CheckEnum(path.Child("zones").String(), s.Zones, Soft, Hard, None)...)
}

// BuildAffinity returns a copy of base, which may be nil, with pod anti-affinity terms
// appended for the pods that match podLabels.
func (s Spread) BuildAffinity(base *corev1.Affinity, podLabels map[string]string) *corev1.Affinity {
	result := base.DeepCopy()
	if s.Hosts == None && !s.Zones.isSoftStrength() {
		return result
	}
	if result == nil {
		result = &corev1.Affinity{}
	}
	if result.PodAntiAffinity == nil {
		result.PodAntiAffinity = &corev1.PodAntiAffinity{}
	}
	required := &result.PodAntiAffinity.RequiredDuringSchedulingIgnoredDuringExecution
	preferred := &result.PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution
	if s.Hosts == Hard {
		*required = append(*required, buildTerm(corev1.LabelHostname, podLabels))
	}
	if s.Hosts.isSoftStrength() {
		*preferred = append(*preferred, buildWeightedTerm(corev1.LabelHostname, podLabels))
	}
	if s.Zones.isSoftStrength() {
		*preferred = append(*preferred, buildWeightedTerm(corev1.LabelTopologyZone, podLabels))
	}
	return result
}

// BuildTopologySpreadConstraints returns the constraints for the pods that match
// podLabels. It returns nil unless Zones is Hard.
func (s Spread) BuildTopologySpreadConstraints(podLabels map[string]string) []corev1.TopologySpreadConstraint {
	if s.Zones != Hard {
		return nil
	}
	return []corev1.TopologySpreadConstraint{{
		MaxSkew:           1,
		TopologyKey:       corev1.LabelTopologyZone,
		WhenUnsatisfiable: corev1.DoNotSchedule,
		LabelSelector:     &metav1.LabelSelector{MatchLabels: maps.Clone(podLabels)},
	}}
}

func (s Strength) isSoftStrength() bool { return s == "" || s == Soft }

func buildWeightedTerm(topologyKey string, podLabels map[string]string) corev1.WeightedPodAffinityTerm {
	return corev1.WeightedPodAffinityTerm{Weight: 100, PodAffinityTerm: buildTerm(topologyKey, podLabels)}
}

func buildTerm(topologyKey string, podLabels map[string]string) corev1.PodAffinityTerm {
	return corev1.PodAffinityTerm{
		TopologyKey:   topologyKey,
		LabelSelector: &metav1.LabelSelector{MatchLabels: maps.Clone(podLabels)},
	}
}
