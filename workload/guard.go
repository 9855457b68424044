package workload

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/metadatakeys"
)

// A guard is stored in up to three annotations, each keyed by a prefix and the guard's name.
// Live StatefulSets store these annotations, so the format must not change.
const (
	guardPrefix        = "guard." + metadatakeys.Domain // "RULE; VALUE; REMEDY"
	guardDetailPrefix  = metadatakeys.Domain + "guard-detail-"
	guardMinimumPrefix = metadatakeys.Domain + "guard-minimum-"
	guardSeparator     = "; "
)

// Rule specifies which changes of a [Guard]'s value a plan allows.
type Rule string

const (
	// Never rejects any change, and the adoption of a StatefulSet without the guard.
	Never Rule = "never"
	// Keep rejects a change or the guard's removal, and allows adding the guard.
	Keep Rule = "keep"
	// WhileStopped allows any change, but only while the StatefulSet has no pods.
	WhileStopped Rule = "while-stopped"
	// NextMinor parses the guard's value as MAJOR.MINOR, and allows an upgrade by one minor
	// version.
	NextMinor Rule = "next-minor"
	// NoDowngrade parses the guard's value as MAJOR.MINOR, and allows any upgrade.
	NoDowngrade Rule = "no-downgrade"
	// Managed allows any change, because the caller performs the required steps. A
	// quorum-based StatefulSet with such a guard scales down only when the removed pods are no
	// longer ready.
	Managed Rule = "managed"
)

// Guard is a StatefulSet annotation that tells a plan which changes of a setting are
// safe. The rule on the desired StatefulSet applies, or else the rule on the live one.
type Guard struct {
	// Name identifies the guard, and must be a DNS label.
	Name string
	// Value identifies the current setting. It must not contain "; ".
	Value string
	// Rule specifies how Value may change.
	Rule Rule
	// Remedy tells the user how to resolve a rejected change.
	Remedy string
	// Detail is an optional, more exact form of Value. It is stored separately,
	// so it can be added to a guard that live StatefulSets already have. With
	// Keep, a plan rejects a change from one Detail to another. With NextMinor,
	// it is the full version.
	Detail string
	// MinPreviousVersion, with NextMinor, is the lowest MAJOR.MINOR.PATCH of the
	// previous series from which an upgrade to Value is allowed.
	MinPreviousVersion string
}

// GetGuardAnnotationKey returns the key of the annotation that stores the guard called name.
func GetGuardAnnotationKey(name string) string { return guardPrefix + name }

// ParseGuards returns the guards in a StatefulSet's annotations, by name.
// Missing parts of a malformed annotation are empty, and an unknown Rule is preserved.
func ParseGuards(annotations map[string]string) map[string]Guard {
	guards := map[string]Guard{}
	for key, text := range annotations {
		name, isGuard := strings.CutPrefix(key, guardPrefix)
		if !isGuard {
			continue
		}
		rule, remainder, _ := strings.Cut(text, guardSeparator)
		value, remedy, _ := strings.Cut(remainder, guardSeparator)
		guards[name] = Guard{
			Name: name, Value: value, Rule: Rule(rule), Remedy: remedy,
			Detail: annotations[guardDetailPrefix+name], MinPreviousVersion: annotations[guardMinimumPrefix+name],
		}
	}
	return guards
}

// addGuard writes guard to the annotations in meta, in the format that [ParseGuards] reads.
func (b *Builder) addGuard(meta *metav1.ObjectMeta, guard Guard) {
	if guard.Name == "" || guard.Rule == "" || strings.Contains(guard.Value, guardSeparator) {
		b.Refuse(field.Invalid(field.NewPath("Set", "Guards"), guard.Name, `must have a Name, a Rule, and a Value without "; "`))
	}
	metav1.SetMetaDataAnnotation(meta, guardPrefix+guard.Name, strings.Join([]string{string(guard.Rule), guard.Value, guard.Remedy}, guardSeparator))
	if guard.Detail != "" {
		metav1.SetMetaDataAnnotation(meta, guardDetailPrefix+guard.Name, guard.Detail)
	}
	if guard.MinPreviousVersion != "" {
		metav1.SetMetaDataAnnotation(meta, guardMinimumPrefix+guard.Name, guard.MinPreviousVersion)
	}
}
