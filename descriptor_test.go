package setwright_test

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/provider"
	"github.com/setwright/setwright/workload"
)

func TestGetDescriptorMatchesBuildObjects(t *testing.T) {
	builtGVKsByKind := map[string]sets.Set[schema.GroupVersionKind]{}
	checkValidSpecs(t, 600, func(spec workload.Workload) error {
		descriptor, objects := spec.GetDescriptor(), testutil.Must(spec.BuildObjects())
		ids, gvks := sets.New[string](), sets.New[schema.GroupVersionKind]()
		for _, object := range objects {
			ids.Insert(object.GetLabels()[metadatakeys.Workload])
			gvks.Insert(object.GetObjectKind().GroupVersionKind())
		}
		builtGVKsByKind[descriptor.Kind] = gvks.Union(builtGVKsByKind[descriptor.Kind])
		if !ids.Equal(sets.New(descriptor.IDs...)) {
			return fmt.Errorf("descriptor.IDs is %v, expected the objects' workload labels %v", descriptor.IDs, sets.List(ids))
		}
		empty := testutil.Registry.NewWorkload(descriptor.Kind).GetDescriptor()
		if !slices.Equal(descriptor.ManagedGVKs, empty.ManagedGVKs) {
			return fmt.Errorf("ManagedGVKs is %v, expected that of an empty spec: %v", descriptor.ManagedGVKs, empty.ManagedGVKs)
		}
		if err := checkRBACRules(descriptor.RBACRules, empty.RBACRules, objects); err != nil {
			return err
		}
		return checkEndpoints(spec.GetSharedSpec(), descriptor.Endpoints, objects)
	})
	// Random specs rarely combine certManager with the other spec fields that it requires.
	for kind, fields := range map[string]string{"etcd": "", "glance": "", "mariadb": "", "provider": "", "infinispan": "memberTLS: {issuerName: members}"} {
		spec := testutil.ParseSpecs(t, testutil.LoadCases(t, kind+"/minimal")[0].Text+"certManager: {issuerName: clients}\n"+fields)[0]
		for _, object := range testutil.Must(spec.BuildObjects()) {
			builtGVKsByKind[kind].Insert(object.GetObjectKind().GroupVersionKind())
		}
	}
	for _, kind := range testutil.Registry.GetKinds() {
		declared, built := sets.New(testutil.Registry.NewWorkload(kind).GetDescriptor().ManagedGVKs...), builtGVKsByKind[kind]
		if !declared.Equal(built) {
			t.Errorf("%s: ManagedGVKs is %v, expected the kinds of the built objects %v", kind, declared, built)
		}
	}
}

// checkRBACRules requires that actual ends in the rules of the Roles in objects, and that
// its other rules are those of an empty spec. Without a Role, it must equal emptySpecRules.
func checkRBACRules(actual, emptySpecRules []rbacv1.PolicyRule, objects []workload.Object) error {
	var roleRules []rbacv1.PolicyRule
	for _, role := range workload.Select[*rbacv1.Role](objects) {
		roleRules = append(roleRules, role.Rules...)
	}
	sharedRuleCount := len(emptySpecRules)
	if len(roleRules) > 0 {
		defaultRole := testutil.Must(provider.Role(provider.Spec{Spec: workload.Spec{Name: "a", Namespace: "demo", Image: "a:1"}}))
		sharedRuleCount -= len(defaultRole.Rules)
	}
	if expected := slices.Concat(emptySpecRules[:sharedRuleCount], roleRules); !reflect.DeepEqual(actual, expected) {
		return fmt.Errorf("RBACRules is %v, expected %v", actual, expected)
	}
	return nil
}

func checkEndpoints(spec *workload.Spec, endpoints []workload.Endpoint, objects []workload.Object) error {
	if len(endpoints) == 0 {
		return errors.New("descriptor.Endpoints is empty, expected at least one endpoint")
	}
	for _, endpoint := range endpoints {
		service := workload.Named[*corev1.Service](objects, endpoint.ServiceName)
		if service == nil || service.Spec.ClusterIP == corev1.ClusterIPNone || service.Spec.Ports[0].Port != endpoint.Port {
			return fmt.Errorf("endpoint %+v matches no Service, expected it to match a client Service", endpoint)
		}
		if expected := service.Name + "." + service.Namespace + ".svc." + cmp.Or(spec.ClusterDomain, "cluster.local"); endpoint.Host != expected {
			return fmt.Errorf("endpoint %+v: expected the host %s", endpoint, expected)
		}
	}
	return nil
}

func TestGetDescriptorReturnsEndpoints(t *testing.T) {
	const glance = "kind: glance\nimage: a:1\nnoAuthentication: true\ndatabase: {host: db, password: {secretName: db}, plaintext: true}\n"
	for name, c := range map[string]struct {
		spec     string
		expected []string
	}{
		"etcd":                   {"kind: etcd\nversion: 3.6.17", []string{"https://a-client:2379"}},
		"mariadb":                {"kind: mariadb\nversion: 11.4.14", []string{"mysql://a:3306"}},
		"provider":               {"kind: provider\nimage: a:1", []string{"https://a:50051"}},
		"infinispan":             {"kind: infinispan\nversion: 16.0.7", []string{"https://a:11222"}},
		"infinispan without TLS": {"kind: infinispan\nversion: 16.0.7\ntls: {disabled: true}", []string{"http://a:11222"}},
		"glance":                 {glance, []string{"https://a-internal:9292", "https://a-public:9292"}},
		"glance without TLS":     {glance + "tls: {disabled: true}", []string{"http://a-internal:9292", "http://a-public:9292"}},
		"glance with kolla":      {"kind: glance\nimage: a:1\nlauncher: kolla", []string{"http://a-internal:9292", "http://a-public:9292"}},
		"invalid etcd":           {"kind: etcd", nil},
		"invalid glance":         {"kind: glance", nil},
	} {
		t.Run(name, func(t *testing.T) {
			var actual []string
			for _, endpoint := range testutil.ParseSpecs(t, "name: a\nnamespace: demo\n"+c.spec)[0].GetDescriptor().Endpoints {
				actual = append(actual, fmt.Sprintf("%s://%s:%d", endpoint.Scheme, endpoint.ServiceName, endpoint.Port))
			}
			if !slices.Equal(actual, c.expected) {
				t.Errorf("descriptor endpoints: actual %q, expected %q", actual, c.expected)
			}
		})
	}
}
