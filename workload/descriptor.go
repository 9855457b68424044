package workload

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Descriptor holds the metadata of a [Workload] that generic code uses to
// list, watch and connect to its objects. Create one with [NewDescriptor].
type Descriptor struct {
	// Kind is the workload's [Definition.Kind], and the kind in a spec file.
	Kind string
	// IDs are the values of the label setwright.io/workload on the objects.
	// A workload has one ID for each StatefulSet or Deployment.
	IDs []string
	// ManagedGVKs lists every kind that BuildObjects can return for any spec, so that
	// a caller also finds the objects of an earlier spec. Some are optional CRDs.
	ManagedGVKs []schema.GroupVersionKind
	// RBACRules are the permissions that a controller needs in the workload's namespace.
	// They exclude StorageClasses, which are cluster-scoped. They depend on the spec only
	// through the rules of the Roles that it builds, which a controller must have to grant them.
	RBACRules []rbacv1.PolicyRule
	// Endpoints are the in-cluster addresses for clients. They are omitted if the spec is invalid.
	Endpoints []Endpoint
}

// Endpoint is the in-cluster address of a Service that clients connect to.
type Endpoint struct {
	// Scheme is the URL scheme, such as https or mysql.
	Scheme string
	// ServiceName is the name of the Service.
	ServiceName string
	// Host is the fully qualified DNS name of the Service.
	Host string
	// Port is the Service's port.
	Port int32
}

// NewDescriptor returns a Descriptor with one ID for each of specNames. It already
// covers Secrets, pods, and the kinds that all workloads manage: ServiceAccount,
// Service, NetworkPolicy, PodDisruptionBudget and cert-manager's Certificate.
func NewDescriptor(kind string, specNames ...string) Descriptor {
	d := Descriptor{Kind: kind}
	for _, name := range specNames {
		d.IDs = append(d.IDs, formatWorkloadID(kind, name))
	}
	d.addRBACRule("", "secrets", "create", "patch")
	d.addRBACRule("", "pods", "update", "patch", "delete")
	d.AddManagedKinds("v1", "ServiceAccount", "Service")
	d.AddManagedKinds("networking.k8s.io/v1", "NetworkPolicy")
	d.AddManagedKinds("policy/v1", "PodDisruptionBudget")
	d.AddManagedKinds("cert-manager.io/v1", "Certificate")
	return d
}

// AddManagedKinds adds kinds to ManagedGVKs, and the permissions for them to
// RBACRules. A resource name is assumed to be the kind's regular plural.
func (d *Descriptor) AddManagedKinds(apiVersion string, kinds ...string) {
	for _, kind := range kinds {
		gvk := schema.FromAPIVersionAndKind(apiVersion, kind)
		resource, _ := meta.UnsafeGuessKindToResource(gvk)
		d.ManagedGVKs = append(d.ManagedGVKs, gvk)
		d.addRBACRule(gvk.Group, resource.Resource, "create", "patch", "delete")
		if gvk.Group == "apps" && kind == "StatefulSet" {
			// A plan expands PVCs, and stores a StatefulSet in a ConfigMap while it is recreated.
			d.addRBACRule("", "persistentvolumeclaims", "create", "update", "patch", "delete")
			d.addRBACRule("", "configmaps", "create", "patch", "delete")
		}
	}
}

// AddEndpoint adds the first port of service to Endpoints. It ignores a nil
// service, which is what a builder function returns for an invalid spec.
func (d *Descriptor) AddEndpoint(spec *Spec, scheme string, service *corev1.Service) {
	if service == nil || len(service.Spec.Ports) == 0 {
		return
	}
	d.Endpoints = append(d.Endpoints, Endpoint{
		Scheme: scheme, ServiceName: service.Name, Host: spec.getServiceHost(service.Name), Port: service.Spec.Ports[0].Port,
	})
}

// addRBACRule adds a rule that allows the read verbs and writeVerbs on resource in the API
// group, unless resource already has a rule.
func (d *Descriptor) addRBACRule(group, resource string, writeVerbs ...string) {
	for _, rule := range d.RBACRules {
		if slices.Contains(rule.APIGroups, group) && slices.Contains(rule.Resources, resource) && slices.Contains(rule.Verbs, writeVerbs[0]) {
			return
		}
	}
	d.RBACRules = append(d.RBACRules, rbacv1.PolicyRule{
		APIGroups: []string{group}, Resources: []string{resource}, Verbs: append([]string{"get", "list", "watch"}, writeVerbs...),
	})
}

func formatWorkloadID(kind, specName string) string { return kind + "." + specName }
