package infinispan

import (
	"github.com/setwright/setwright/workload"
)

// clusterBuilder builds and validates the objects of one Infinispan cluster.
type clusterBuilder struct {
	*workload.Builder
	spec *Spec
}

// buildObject validates spec and returns the result of build.
func buildObject[T any](spec *Spec, build func(*clusterBuilder) T) (T, error) {
	b := newClusterBuilder(spec)
	return workload.Result(b.Builder, build(b))
}

func newClusterBuilder(spec *Spec) *clusterBuilder {
	shared := spec.Spec
	shared.Resources = spec.getResources()
	if shared.Image == "" {
		shared.Version = getImageTag(shared.Version)
	}
	b := &clusterBuilder{workload.New(workload.Definition{
		Kind: "infinispan", ImagePrefix: "quay.io/infinispan/server:", Replicas: 3, UserID: 65532, HasStorage: true, HasMetrics: true,
	}, &shared), spec}
	b.validateSpec()
	return b
}

func (b *clusterBuilder) buildObjects() []workload.Object {
	return append(b.Certificates(b.listRequiredCredentials), b.ServiceAccount(), b.buildConfigMap(), b.buildPingService(), b.buildClientService(), b.buildAdminService(),
		b.buildExternalService(), b.buildSiteService(), b.buildIngress(), b.buildRoute(), b.buildNetworkPolicy(), b.Budget(), b.buildServiceMonitor(), b.buildStatefulSet())
}
