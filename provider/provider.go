package provider

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/setwright/setwright/workload"
)

const (
	grpcPort   = 50051
	portName   = "ocs-provider"
	certSuffix = "-cert"
)

// Objects returns every namespaced object except the credential Secrets, in creation order.
// From release 4.19 the server also needs [ClusterRole] and [ClusterRoleBinding].
func Objects(spec Spec) ([]workload.Object, error) {
	b := newBuilder(&spec)
	return b.Objects(b.buildObjects()...)
}

// Deployment returns the server's Deployment. The server reads its certificate only at
// startup, so set spec.Checksums to restart the pods after a renewal.
func Deployment(spec Spec) (*appsv1.Deployment, error) {
	return buildResult(&spec, (*builder).buildDeployment)
}

// Service returns the Service that consumers use.
func Service(spec Spec) (*corev1.Service, error) { return buildResult(&spec, (*builder).buildService) }

// ServiceAccount returns the pods' ServiceAccount, or nil if spec names an existing one.
func ServiceAccount(spec Spec) (*corev1.ServiceAccount, error) {
	return buildResult(&spec, (*builder).ServiceAccount)
}

// Role returns the Role with the server's permissions in its own namespace.
func Role(spec Spec) (*rbacv1.Role, error) { return buildResult(&spec, (*builder).buildRole) }

// RoleBinding returns the RoleBinding that grants the Role to the pods' ServiceAccount.
func RoleBinding(spec Spec) (*rbacv1.RoleBinding, error) {
	return buildResult(&spec, (*builder).buildRoleBinding)
}

// ClusterRole returns the server's cluster-scoped permissions, or nil before release 4.19.
// [Objects] and [Decide] return only namespaced objects, so the caller applies and deletes it.
func ClusterRole(spec Spec) (*rbacv1.ClusterRole, error) {
	return buildResult(&spec, (*builder).buildClusterRole)
}

// ClusterRoleBinding returns the binding that grants [ClusterRole] to the pods'
// ServiceAccount, or nil before release 4.19. The caller applies and deletes it.
func ClusterRoleBinding(spec Spec) (*rbacv1.ClusterRoleBinding, error) {
	return buildResult(&spec, (*builder).buildClusterRoleBinding)
}

// Budget returns the PodDisruptionBudget.
func Budget(spec Spec) (*policyv1.PodDisruptionBudget, error) {
	return buildResult(&spec, (*builder).Budget)
}

// NetworkPolicy returns the NetworkPolicy that restricts ingress to the server.
func NetworkPolicy(spec Spec) (*networkingv1.NetworkPolicy, error) {
	return buildResult(&spec, (*builder).buildNetworkPolicy)
}

// References returns the names of the Secrets and ConfigMaps that the pods use, for a
// controller to watch and to hash.
func References(spec Spec) (workload.References, error) {
	return workload.FindReferences(Objects(spec))
}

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
	b := &builder{workload.New(workload.Definition{Kind: "provider", MaxNameLength: MaxNameLength, UserID: 65534}, &spec.Spec), spec}
	b.validateSpec()
	return b
}

func (b *builder) buildObjects() []workload.Object {
	return append(b.Certificates(b.getCredentialRequirements),
		b.ServiceAccount(), b.buildRole(), b.buildRoleBinding(), b.buildService(), b.buildNetworkPolicy(), b.Budget(), b.buildDeployment())
}
