package provider

import (
	"errors"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/workload"
)

// ErrConsumersExist is the error that [Decide] wraps when it rejects disabling a server
// that still has StorageConsumers.
var ErrConsumersExist = errors.New("storage consumers exist")

// Endpoint returns the HOST:PORT that consumers connect to, or "" if the live service
// has no address yet. nodes is used only for a NodePort Service. The generated
// certificate covers the host only if it is in Spec.Service.Hosts.
func Endpoint(service *corev1.Service, nodes []*corev1.Node) string {
	return workload.GetServiceAddress(service, nodes, corev1.NodeInternalIP)
}

// Ready reports whether the live Deployment has finished its rollout and all of
// its pods, at least one, are available.
func Ready(deployment *appsv1.Deployment) bool {
	if deployment == nil {
		return false
	}
	desiredReplicas, status := ptr.Deref(deployment.Spec.Replicas, 1), deployment.Status
	return desiredReplicas > 0 && status.ObservedGeneration >= deployment.Generation &&
		status.Replicas == desiredReplicas && status.UpdatedReplicas == desiredReplicas && status.AvailableReplicas == desiredReplicas
}

// Observed is the state that a controller passes to [Decide].
type Observed struct {
	// Enabled is true if the server should exist.
	Enabled bool
	// Uninstalling, if true, deletes the server regardless of Enabled and Consumers.
	Uninstalling bool
	// Consumers is the number of StorageConsumer resources in the namespace.
	Consumers int
	// Service and Deployment are the live objects, or nil if they do not exist.
	Service    *corev1.Service
	Deployment *appsv1.Deployment
	// Nodes lists the cluster's nodes. It is required only for a NodePort Service.
	Nodes []*corev1.Node
}

// Decision lists the objects that a controller should apply or delete.
type Decision struct {
	// Apply lists the desired objects. Apply the result of [Credentials] first.
	Apply []workload.Object
	// Delete lists the objects to delete, in order. Ignore NotFound errors. The CA and
	// certificate Secrets are retained, so that consumers still trust the server if it is
	// enabled again.
	Delete []workload.Object
	// Endpoint is the address to publish after Apply and Delete have succeeded. It is empty
	// until the Service has an address, and when the server is deleted.
	Endpoint string
	// Wait describes the object that is not ready yet. It is empty when reconciliation is
	// complete.
	Wait string
}

// Decide returns the objects to apply or delete. It returns [ErrConsumersExist] if the
// server is disabled while it has consumers. Deletion requires only a valid name and
// namespace, so that no other validation error blocks a finalizer.
func Decide(spec Spec, observed Observed) (Decision, error) {
	switch {
	case observed.Uninstalling || (!observed.Enabled && observed.Consumers == 0):
		return decideDeletion(spec)
	case !observed.Enabled:
		return Decision{}, fmt.Errorf("cannot disable the provider API server: %w (Observed.Consumers is %d); delete the StorageConsumers first", ErrConsumersExist, observed.Consumers)
	}
	objects, err := Objects(spec)
	if err != nil {
		return Decision{}, err
	}
	decision := Decision{Apply: objects, Endpoint: Endpoint(observed.Service, observed.Nodes)}
	if decision.Endpoint == "" {
		decision.Wait = "Service " + spec.Name + " has no address yet"
	} else if !Ready(observed.Deployment) {
		decision.Wait = "Deployment " + spec.Name + " is not ready yet"
	}
	return decision, nil
}

func decideDeletion(spec Spec) (Decision, error) {
	minimalBuilder := newBuilder(&Spec{Spec: workload.Spec{Name: spec.Name, Namespace: spec.Namespace, Image: "unused"}})
	objects, err := minimalBuilder.Objects(newBuilder(&spec).buildObjects()...)
	if err != nil {
		return Decision{}, err
	}
	slices.Reverse(objects)
	keySecret := &corev1.Secret{
		TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Secret"},
		ObjectMeta: metav1.ObjectMeta{Name: spec.Name, Namespace: spec.Namespace},
	}
	return Decision{Delete: append(objects, keySecret)}, nil
}
