package testutil

import (
	"math"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/setwright/setwright/workload"
)

// Generator derives random specs from the cases in testdata. It copies fields from other cases and from
// testdata/donors.yaml, and replaces values with edge cases.
type Generator struct {
	*rand.Rand
	cases, fieldSources []workload.Workload
}

// NewGenerator returns a Generator whose output is determined by seed.
func NewGenerator(t testing.TB, seed uint64) *Generator {
	g := &Generator{Rand: rand.New(rand.NewPCG(seed, 0))}
	for _, c := range LoadCases(t, "") {
		g.cases = append(g.cases, ParseSpecs(t, c.Text)[0])
	}
	g.fieldSources = append(ParseSpecs(t, string(Must(os.ReadFile(GetRepoPath("testdata", "donors.yaml"))))), g.cases...)
	return g
}

// PickCase returns a random case, which the caller must not modify.
func (g *Generator) PickCase() workload.Workload { return pickRandomElement(g, g.cases...) }

// GenerateSpec returns a spec that may be invalid.
func (g *Generator) GenerateSpec() workload.Workload {
	spec := g.ReplaceFields(g.PickCase(), g.IntN(8))
	for range g.IntN(3) {
		mutate := pickRandomElement(g, g.listMutations(reflect.ValueOf(spec).Elem())...)
		mutate()
	}
	return spec
}

// GenerateValidSpec calls generate until it returns a valid spec.
func GenerateValidSpec(generate func() workload.Workload) workload.Workload {
	for {
		if spec := generate(); len(spec.Validate(nil)) == 0 {
			return spec
		}
	}
}

// ReplaceFields returns a copy of spec in which fieldCount fields come from other specs.
func (g *Generator) ReplaceFields(spec workload.Workload, fieldCount int) workload.Workload {
	spec = spec.DeepCopyWorkload()
	for fieldCount > 0 {
		sourceSpec := pickRandomElement(g, g.fieldSources...).DeepCopyWorkload()
		target, source := reflect.ValueOf(spec.GetSharedSpec()).Elem(), reflect.ValueOf(sourceSpec.GetSharedSpec()).Elem()
		firstIndex := 2 // Skip Name and Namespace.
		if reflect.TypeOf(sourceSpec) == reflect.TypeOf(spec) && g.IntN(2) == 0 {
			target, source = reflect.ValueOf(spec).Elem(), reflect.ValueOf(sourceSpec).Elem()
			firstIndex = 1 // Skip the embedded workload.Spec.
		}
		i := firstIndex + g.IntN(target.NumField()-firstIndex)
		if !reflect.DeepEqual(target.Field(i).Interface(), source.Field(i).Interface()) {
			target.Field(i).Set(source.Field(i))
			fieldCount--
		}
	}
	return spec
}

func pickRandomElement[T any](g *Generator, values ...T) T { return values[g.IntN(len(values))] }

func (g *Generator) pickEdgeCaseString() string {
	edgeCases := []string{
		"", "a", "A", "1", "a.b", "a-", "-a", "a_b", "a b", "a/b", "/", "/a/../b", "..", "$(A)", "a\nb", "é", "a\x00", "*", "'\"", "a:1", "::1",
		"10.0.0.1", "https://a", "data", "tmp", "None", "Exists",
	}
	for _, length := range []int{15, 34, 42, 43, 45, 52, 53, 54, 63, 64, 253, 254} {
		edgeCases = append(edgeCases, strings.Repeat("x", length))
	}
	return pickRandomElement(g, edgeCases...)
}

// listMutations returns functions that each modify one value reachable from value.
func (g *Generator) listMutations(value reflect.Value) (mutations []func()) {
	addMutation := func(mutate ...func()) { mutations = append(mutations, mutate...) }
	switch value.Interface().(type) {
	case resource.Quantity:
		addMutation(func() {
			value.Set(reflect.ValueOf(resource.MustParse(pickRandomElement(g, "0", "-1", "1m", "1", "1.5Gi", "7Ei"))))
		})
		return mutations
	case map[string]string:
		addMutation(func() { value.Set(reflect.ValueOf(map[string]string{g.pickEdgeCaseString(): g.pickEdgeCaseString()})) })
		return mutations
	case runtime.RawExtension:
		return nil
	}
	switch value.Kind() {
	case reflect.String:
		addMutation(func() { value.SetString(g.pickEdgeCaseString()) })
	case reflect.Bool:
		addMutation(func() { value.SetBool(!value.Bool()) })
	case reflect.Int32, reflect.Int64:
		addMutation(func() { value.SetInt(pickRandomElement[int64](g, -1, 0, 1, 2, 7, 101, 65536, math.MaxInt32)) })
	case reflect.Pointer:
		addMutation(func() { value.Set(reflect.New(value.Type().Elem())) })
		if !value.IsNil() {
			addMutation(g.listMutations(value.Elem())...)
		}
	case reflect.Slice:
		addMutation(func() { value.Set(reflect.Append(value, reflect.Zero(value.Type().Elem()))) })
		for i := range value.Len() {
			addMutation(func() { value.Set(reflect.Append(value, value.Index(i))) })
			addMutation(g.listMutations(value.Index(i))...)
		}
	case reflect.Struct:
		for i := range value.NumField() {
			addMutation(g.listMutations(value.Field(i))...)
		}
	}
	return mutations
}
