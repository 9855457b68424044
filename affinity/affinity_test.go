package affinity_test

import (
	"fmt"
	"reflect"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/affinity"
)

func TestBuildAffinityAddsTermsForEachStrength(t *testing.T) {
	podLabels := map[string]string{"app": "store"}
	host := corev1.PodAffinityTerm{TopologyKey: "kubernetes.io/hostname", LabelSelector: &metav1.LabelSelector{MatchLabels: podLabels}}
	zone := corev1.PodAffinityTerm{TopologyKey: "topology.kubernetes.io/zone", LabelSelector: host.LabelSelector}
	buildExpected := func(required []corev1.PodAffinityTerm, preferred ...corev1.PodAffinityTerm) *corev1.Affinity {
		terms := &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: required}
		for _, term := range preferred {
			terms.PreferredDuringSchedulingIgnoredDuringExecution = append(terms.PreferredDuringSchedulingIgnoredDuringExecution,
				corev1.WeightedPodAffinityTerm{Weight: 100, PodAffinityTerm: term})
		}
		return &corev1.Affinity{PodAntiAffinity: terms}
	}
	for spread, expected := range map[affinity.Spread]*corev1.Affinity{
		{}: buildExpected(nil, host, zone),
		{Hosts: affinity.Soft, Zones: affinity.Soft}: buildExpected(nil, host, zone),
		{Hosts: affinity.Hard}:                       buildExpected([]corev1.PodAffinityTerm{host}, zone),
		{Hosts: affinity.None}:                       buildExpected(nil, zone),
		{Zones: affinity.Hard}:                       buildExpected(nil, host),
		{Hosts: affinity.None, Zones: affinity.Hard}: nil,
		{Hosts: affinity.None, Zones: affinity.None}: nil,
	} {
		t.Run(fmt.Sprintf("%+v", spread), func(t *testing.T) {
			if actual := spread.BuildAffinity(nil, podLabels); !reflect.DeepEqual(actual, expected) {
				t.Errorf("BuildAffinity: actual %v, expected %v", actual, expected)
			}
		})
	}
}

func TestBuildAffinityAppendsToCopyOfBase(t *testing.T) {
	base := &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
		PreferredDuringSchedulingIgnoredDuringExecution: []corev1.WeightedPodAffinityTerm{{Weight: 7}},
	}}
	original := base.DeepCopy()
	terms := affinity.Spread{}.BuildAffinity(base, nil).PodAntiAffinity.PreferredDuringSchedulingIgnoredDuringExecution
	if len(terms) != 3 || terms[0].Weight != 7 {
		t.Errorf("anti-affinity terms: actual %+v, expected the base term and two appended terms", terms)
	}
	if !reflect.DeepEqual(base, original) {
		t.Errorf("base after BuildAffinity: actual %v, expected the unmodified %v", base, original)
	}
}

func TestBuildTopologySpreadConstraintsRequiresHardZones(t *testing.T) {
	podLabels := map[string]string{"app": "store"}
	for zones, expected := range map[affinity.Strength][]corev1.TopologySpreadConstraint{
		"": nil, affinity.Soft: nil, affinity.None: nil,
		affinity.Hard: {{
			MaxSkew: 1, TopologyKey: "topology.kubernetes.io/zone", WhenUnsatisfiable: corev1.DoNotSchedule,
			LabelSelector: &metav1.LabelSelector{MatchLabels: podLabels},
		}},
	} {
		t.Run("zones="+string(zones), func(t *testing.T) {
			if actual := (affinity.Spread{Zones: zones}).BuildTopologySpreadConstraints(podLabels); !reflect.DeepEqual(actual, expected) {
				t.Errorf("BuildTopologySpreadConstraints: actual %v, expected %v", actual, expected)
			}
		})
	}
}

func TestValidateRejectsUnknownStrengths(t *testing.T) {
	const expected = `[spread.hosts: Unsupported value: "Hard": supported values: "soft", "hard", "none" ` +
		`spread.zones: Unsupported value: "off": supported values: "soft", "hard", "none"]`
	if actual := fmt.Sprint(affinity.Spread{Hosts: "Hard", Zones: "off"}.Validate(field.NewPath("spread"))); actual != expected {
		t.Errorf("validation errors: actual %s, expected %s", actual, expected)
	}
}
