package provider_test

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/provider"
	"github.com/setwright/setwright/workload"
)

func Example() {
	spec := provider.Spec{Spec: workload.Spec{Name: "provider", Namespace: "demo", Image: "example.com/ocs:1"}}
	decision, err := provider.Decide(spec, provider.Observed{Enabled: true})
	if err != nil {
		panic(err)
	}
	fmt.Println(len(decision.Apply), "objects;", decision.Wait)
	// Output: 7 objects; Service provider has no address yet
}

func ExampleReferences() {
	spec := provider.Spec{Spec: workload.Spec{Name: "provider", Namespace: "demo", Image: "example.com/ocs:1"}}
	reconcile := func(secrets []*corev1.Secret, configMaps []*corev1.ConfigMap) error {
		references, err := provider.References(spec)
		if err != nil {
			return err
		}
		spec.Checksums = references.Checksums(secrets, configMaps)
		return nil
	}
	secrets, _ := provider.Credentials(spec, nil, time.Now())
	fmt.Println(reconcile(secrets, nil), len(spec.Checksums), len(spec.Checksums["secret/provider-cert"]))
	// Output: <nil> 1 32
}

func ExampleDNSNames() {
	spec := provider.Spec{Spec: workload.Spec{Name: "provider", Namespace: "demo", Image: "example.com/ocs:1"}}
	spec.Service.Hosts = []string{"192.0.2.7"}
	fmt.Println(provider.DNSNames(spec))
	// Output: [provider provider.demo provider.demo.svc provider.demo.svc.cluster.local 192.0.2.7] <nil>
}
