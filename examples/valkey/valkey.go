package valkey

import (
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/probes"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

// Spec describes a Valkey server. It has only the fields of workload.Spec.
type Spec struct {
	workload.Spec `json:",inline"`
}

func newBuilder(spec *Spec) *workload.Builder {
	b := workload.New(workload.Definition{
		Kind: "valkey", ImagePrefix: "docker.io/valkey/valkey:", Replicas: 1, UserID: 999, HasStorage: true,
	}, &spec.Spec)
	if b.Replicas() > 1 {
		b.Refuse(field.Invalid(field.NewPath("replicas"), b.Replicas(), "must be at most 1, because the servers do not replicate their data"))
	}
	return b
}

func listCredentials(b *workload.Builder, spec *Spec) workload.Needs {
	name := spec.Name
	return workload.Needs{Certificates: []workload.Certificate{
		{SecretName: name + "-tls", CommonName: name, Hosts: append(b.Hosts(name), spec.Service.Hosts...)},
		{SecretName: name + "-client-tls", CommonName: "client"},
	}}
}

// Credentials returns the CA and the certificates of the server and of clients.
func Credentials(spec Spec, live []*corev1.Secret, now time.Time) ([]*corev1.Secret, error) {
	b := newBuilder(&spec)
	return b.Credentials(listCredentials(b, &spec), live, now)
}

// Objects returns every object except the credentials.
func Objects(spec Spec) ([]workload.Object, error) {
	b := newBuilder(&spec)
	return b.Objects(buildObjects(b, &spec)...)
}

func buildObjects(b *workload.Builder, spec *Spec) []workload.Object {
	port := workload.Port("valkey", 6379)
	statefulSet := b.StatefulSet(workload.Set{ServiceName: spec.Name + "-pods", Pod: workload.Pod{
		Containers: []corev1.Container{{
			Name: "valkey",
			Command: []string{
				"valkey-server", "--dir", "/data", "--appendonly", "yes", "--appendfsync", "always", "--protected-mode", "no",
				"--port", "0", "--tls-port", "6379",
				"--tls-cert-file", "/tls/tls.crt", "--tls-key-file", "/tls/tls.key", "--tls-ca-cert-file", "/tls/ca.crt",
			},
			Ports:          []corev1.ContainerPort{port},
			ReadinessProbe: probes.TCP(port.Name, probes.Timing{Period: 5}),
		}},
		Volumes: []volumes.Volume{
			spec.Storage.Volume("data", 1<<30).At("/data"),
			volumes.MutualTLS("tls", volumes.KeyPair{SecretName: spec.Name + "-tls"}).At("/tls"),
		},
	}})
	return append(b.Certificates(func() workload.Needs { return listCredentials(b, spec) }),
		b.ServiceAccount(), b.PeerService(spec.Name+"-pods", port), b.Service(spec.Name, spec.Service, port),
		b.NetworkPolicy([]int32{port.ContainerPort}, nil), b.Budget(), statefulSet)
}
