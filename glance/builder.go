package glance

import (
	"cmp"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/workload"
)

// apiBuilder builds and validates the objects of one API.
type apiBuilder struct {
	*workload.Builder
	spec *Spec
}

// buildObject validates spec, which must describe one API, and returns the result of
// build.
func buildObject[T any](spec *Spec, build func(*apiBuilder) T) (T, error) {
	a := newAPIBuilder(spec)
	if spec.APIType == Split {
		a.Refuse(field.Forbidden(field.NewPath("apiType"), "split describes two APIs; pass one of the specs that Spec.Split returns"))
	}
	return workload.Result(a.Builder, build(a))
}

// buildForEachAPI concatenates the results of build for each API in spec. The returned
// Builder has the validation errors of all of them.
func buildForEachAPI[T any](spec *Spec, build func(*apiBuilder) []T) (*workload.Builder, []T) {
	if spec.APIType != Split {
		a := newAPIBuilder(spec)
		return a.Builder, build(a)
	}
	externalSpec, internalSpec := spec.Split()
	internalAPI, externalAPI := newAPIBuilder(&internalSpec), newAPIBuilder(&externalSpec)
	results := append(build(internalAPI), build(externalAPI)...)
	internalAPI.Refuse(externalAPI.Errors(nil)...)
	internalAPI.validateSplit(spec)
	return internalAPI.Builder, results
}

// newAPIBuilder returns the builder for one API. It sets the default APIType in spec, so spec
// must point to a copy of the caller's value.
func newAPIBuilder(spec *Spec) *apiBuilder {
	spec.APIType = cmp.Or(spec.APIType, Single)
	definition := workload.Definition{Kind: "glance", MaxNameLength: MaxNameLength, UserID: 42415, HasStorage: true}
	if spec.APIType != Single {
		definition.SetSuffix = "-api"
	}
	if spec.usesFileBackend() {
		definition.Replicas = 1
	}
	a := &apiBuilder{workload.New(definition, &spec.Spec), spec}
	a.validateSpec()
	return a
}

func (a *apiBuilder) buildObjects() []workload.Object {
	return append(a.Certificates(a.listRequiredCredentials), a.ServiceAccount(), a.buildConfigMap(), a.buildPeerService(), a.buildService(internal), a.buildService(public),
		a.buildNetworkPolicy(), a.Budget(), a.buildSyncJob(), a.buildStatefulSet(), a.buildPurgeCronJob())
}
