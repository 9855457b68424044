package glance_test

import (
	"fmt"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/setwright/setwright/glance"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

func Example() {
	spec := glance.Spec{
		Spec:     workload.Spec{Name: "glance", Namespace: "demo", Image: "registry.example.com/glance:2025.1"},
		APIType:  glance.Split,
		Backends: []glance.Backend{{Name: "ceph", RBD: &glance.RBDBackend{}}},
		Database: &glance.Database{
			Host: "db", Password: volumes.SecretKey{SecretName: "db-user-glance"}, CA: &volumes.SecretKey{SecretName: "db-tls"},
		},
		Keystone: &glance.Keystone{URL: "https://keystone:5000/v3", Password: volumes.SecretKey{SecretName: "users"}},
	}
	objects, err := glance.Objects(spec)
	if err != nil {
		panic(err)
	}
	for _, statefulSet := range workload.Select[*appsv1.StatefulSet](objects) {
		fmt.Println(statefulSet.Name)
	}
	// Output:
	// glance-internal-api
	// glance-external-api
}
