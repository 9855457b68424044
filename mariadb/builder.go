package mariadb

import "github.com/setwright/setwright/workload"

// builder builds the objects of one spec and collects its validation errors.
type builder struct {
	*workload.Builder
	spec *Spec
}

// buildResult returns the result of buildFunc, or the validation errors of spec.
func buildResult[T any](spec *Spec, buildFunc func(*builder) T) (T, error) {
	b := newBuilder(spec)
	return workload.Result(b.Builder, buildFunc(b))
}

func newBuilder(spec *Spec) *builder {
	definition := workload.Definition{
		Kind: "mariadb", SetSuffix: statefulSetSuffix, ImagePrefix: "docker.io/library/mariadb:", Replicas: 3, UserID: 999, HasStorage: true,
	}
	if spec.Launcher == workload.Kolla {
		definition.UserID = 42434
	}
	b := &builder{workload.New(definition, &spec.Spec), spec}
	b.validateSpec()
	return b
}

func (b *builder) buildObjects() []workload.Object {
	return append(b.Certificates(b.getCredentialRequirements), b.ServiceAccount(), b.buildConfigMap(), b.buildScriptsConfigMap(), b.buildPeerService(), b.buildClientService(),
		b.buildNetworkPolicy(), b.Budget(), b.buildStatefulSet(), b.buildBackupCronJob())
}
