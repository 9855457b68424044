package workload

import (
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/setwright/setwright/digest"
)

// References names the Secrets and ConfigMaps that a workload's server pods read and
// that are not among its objects. A controller watches and hashes them.
type References struct {
	// Namespace is the namespace of the referenced objects.
	Namespace string
	// Secrets and ConfigMaps are sorted lists of object names.
	Secrets, ConfigMaps []string
}

// FindReferences finds the references in the StatefulSets and Deployments among
// objects. It propagates err, so that it can take the results of an Objects call.
func FindReferences(objects []Object, err error) (References, error) {
	found := referenceCollector{secrets: sets.New[string](), configMaps: sets.New[string]()}
	var namespace string
	var generated []string
	for _, object := range objects {
		namespace = object.GetNamespace()
		switch object := object.(type) {
		case *appsv1.StatefulSet:
			found.addPodReferences(&object.Spec.Template.Spec)
		case *appsv1.Deployment:
			found.addPodReferences(&object.Spec.Template.Spec)
		case *corev1.ConfigMap:
			generated = append(generated, object.Name)
		}
	}
	return References{namespace, sets.List(found.secrets), sets.List(found.configMaps.Delete(generated...))}, err
}

// Checksums returns the value for a spec's Checksums: a hash of the data of each
// referenced object in secrets and configMaps. Metadata is not hashed.
func (r References) Checksums(secrets []*corev1.Secret, configMaps []*corev1.ConfigMap) map[string]string {
	checksums := map[string]string{}
	for _, secret := range secrets {
		if secret != nil && r.isReferenced(r.Secrets, secret) {
			// The salt prevents Secrets with the same data from having the same checksum.
			checksums["secret/"+secret.Name] = digest.HashMap(r.Namespace+"/"+secret.Name, secret.Data)
		}
	}
	for _, configMap := range configMaps {
		if configMap != nil && r.isReferenced(r.ConfigMaps, configMap) {
			checksums["configmap/"+configMap.Name] = digest.HashMap(digest.HashMap("", configMap.BinaryData), configMap.Data)
		}
	}
	return checksums
}

func (r References) isReferenced(names []string, object Object) bool {
	_, found := slices.BinarySearch(names, object.GetName())
	return found && (object.GetNamespace() == r.Namespace || object.GetNamespace() == "")
}

type referenceCollector struct{ secrets, configMaps sets.Set[string] }

func (f referenceCollector) addPodReferences(pod *corev1.PodSpec) {
	for i := range pod.Volumes {
		f.addVolumeReferences(&pod.Volumes[i])
	}
	for _, container := range slices.Concat(pod.InitContainers, pod.Containers) {
		for _, variable := range container.Env {
			if from := variable.ValueFrom; from != nil && from.SecretKeyRef != nil {
				f.secrets.Insert(from.SecretKeyRef.Name)
			} else if from != nil && from.ConfigMapKeyRef != nil {
				f.configMaps.Insert(from.ConfigMapKeyRef.Name)
			}
		}
		for _, from := range container.EnvFrom {
			if from.SecretRef != nil {
				f.secrets.Insert(from.SecretRef.Name)
			} else if from.ConfigMapRef != nil {
				f.configMaps.Insert(from.ConfigMapRef.Name)
			}
		}
	}
}

func (f referenceCollector) addVolumeReferences(volume *corev1.Volume) {
	switch {
	case volume.Secret != nil:
		f.secrets.Insert(volume.Secret.SecretName)
	case volume.ConfigMap != nil:
		f.configMaps.Insert(volume.ConfigMap.Name)
	case volume.Projected != nil:
		for _, source := range volume.Projected.Sources {
			if source.Secret != nil {
				f.secrets.Insert(source.Secret.Name)
			} else if source.ConfigMap != nil {
				f.configMaps.Insert(source.ConfigMap.Name)
			}
		}
	}
}
