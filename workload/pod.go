package workload

import (
	"cmp"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/digest"
	"github.com/setwright/setwright/env"
	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/probes"
	"github.com/setwright/setwright/volumes"
)

const defaultContainerAnnotation = "kubectl.kubernetes.io/default-container"

// Pod holds the workload-specific parts of a pod. The Builder adds the spec's shared fields,
// and defaults each container's image, resource requests and restricted security context.
type Pod struct {
	// Containers lists the pod's containers, and must not be empty. Their volume mounts come
	// from Volumes.
	Containers []corev1.Container
	// InitContainers lists the pod's init containers, in execution order.
	InitContainers []corev1.Container
	// MainContainer names the container that receives the spec's resources, environment
	// variables, probes and extra mounts. The default is the first container.
	MainContainer string
	// Volumes are the workload's volumes with their mounts, in any order.
	Volumes []volumes.Volume
	// Tags are the propagation tags that select the extraMounts groups for this pod.
	Tags []string
	// Config is the generated configuration that the servers read only at
	// start. Its hash is stored in the pod template, so a change restarts the pods.
	Config []string
	// GracePeriod is terminationGracePeriodSeconds. Zero selects the Kubernetes default.
	GracePeriod int64
	// APIToken, if true, mounts the ServiceAccount's token in the pod.
	APIToken bool
	// HostPID, if true, shares the node's PID namespace, which the Pod Security baseline level
	// forbids.
	HostPID bool
}

// Port returns a named TCP port, for containers and Services.
func Port(name string, number int32) corev1.ContainerPort {
	return corev1.ContainerPort{Name: name, ContainerPort: number, Protocol: corev1.ProtocolTCP}
}

// BuildResourceList returns a ResourceList of CPU in millicores and memory in MiB. It omits a zero milliCPU.
func BuildResourceList(milliCPU, memoryMiB int64) corev1.ResourceList {
	list := corev1.ResourceList{corev1.ResourceMemory: *resource.NewQuantity(memoryMiB<<20, resource.BinarySI)}
	if milliCPU != 0 {
		list[corev1.ResourceCPU] = *resource.NewMilliQuantity(milliCPU, resource.DecimalSI)
	}
	return list
}

// populateServerTemplate fills template for the server pods, and returns the PVC templates.
func (b *Builder) populateServerTemplate(controllerMeta *metav1.ObjectMeta, template *corev1.PodTemplateSpec, pod *Pod) []corev1.PersistentVolumeClaim {
	s := b.spec
	main := b.requireMainContainer(pod)
	if main == nil {
		return nil
	}
	b.applyContainerOverrides(main)
	if s.Resources != nil {
		setAnnotation(&controllerMeta.Annotations, metadatakeys.OwnResources, main.Name)
	}
	pod.Tags = append(pod.Tags, "")
	pvcTemplates := b.populatePodTemplate(template, pod)
	template.Labels = mergeMaps(b.selector, s.PodLabels)
	if len(pod.Config) > 0 {
		setAnnotation(&template.Annotations, metadatakeys.Config, digest.HashStrings(pod.Config...))
	}
	if len(s.Checksums) > 0 {
		setAnnotation(&template.Annotations, metadatakeys.Checksum, digest.HashMap("", s.Checksums))
	}
	if len(pod.Containers)+len(pod.InitContainers) > 1 && s.PodAnnotations[defaultContainerAnnotation] == "" {
		setAnnotation(&template.Annotations, defaultContainerAnnotation, main.Name)
	}
	template.Spec.Affinity = s.Spread.BuildAffinity(s.Affinity, b.selector)
	template.Spec.TopologySpreadConstraints = s.Spread.BuildTopologySpreadConstraints(b.selector)
	if s.PodTemplatePatch != nil {
		b.applyPodTemplatePatch(template, pvcTemplates)
	}
	return pvcTemplates
}

// GetMainContainer returns the element of Containers that MainContainer selects, or nil.
func (p *Pod) GetMainContainer() *corev1.Container {
	for i := range p.Containers {
		if p.MainContainer == "" || p.Containers[i].Name == p.MainContainer {
			return &p.Containers[i]
		}
	}
	return nil
}

// requireMainContainer records a validation error and returns nil if pod has no main container.
func (b *Builder) requireMainContainer(pod *Pod) *corev1.Container {
	main := pod.GetMainContainer()
	if main == nil {
		b.Refuse(field.Invalid(field.NewPath("Pod", "MainContainer"), pod.MainContainer, "matches no container in Pod.Containers"))
	}
	return main
}

// rejectPVCTemplates records an error for each PVC template, which only a StatefulSet supports.
func (b *Builder) rejectPVCTemplates(pvcTemplates []corev1.PersistentVolumeClaim) {
	for i := range pvcTemplates {
		b.Refuse(field.Invalid(field.NewPath("Pod", "Volumes"), pvcTemplates[i].Name, "only a StatefulSet can have a PVC template"))
	}
}

func (b *Builder) applyContainerOverrides(main *corev1.Container) {
	s := b.spec
	if s.Resources != nil {
		s.Resources.DeepCopyInto(&main.Resources)
	}
	if len(s.Env) > 0 {
		var errs field.ErrorList
		main.Env, errs = env.Merge(main.Env, s.Env, field.NewPath("env"))
		b.Refuse(errs...)
	}
	if s.Probes != (probes.Overrides{}) {
		b.Refuse(s.Probes.ApplyTo(main, field.NewPath("probes"))...)
	}
}

// populateJobTemplate fills template for a Job. Its labels exclude the selector's keys, so
// that no Service or PodDisruptionBudget selects the pod.
func (b *Builder) populateJobTemplate(template *corev1.PodTemplateSpec, pod *Pod) {
	if b.requireMainContainer(pod) == nil {
		return
	}
	b.rejectPVCTemplates(b.populatePodTemplate(template, pod))
	template.Labels = mergeMaps(map[string]string{metadatakeys.Job: b.id}, b.spec.PodLabels)
	maps.DeleteFunc(template.Labels, func(key, _ string) bool { _, isInSelector := b.selector[key]; return isInSelector })
	template.Spec.RestartPolicy = corev1.RestartPolicyNever
	if a := b.spec.Affinity; a != nil && a.NodeAffinity != nil {
		template.Spec.Affinity = &corev1.Affinity{NodeAffinity: a.NodeAffinity.DeepCopy()}
	}
}

// populatePodTemplate sets the fields common to server and Job pods, and returns the PVC templates.
func (b *Builder) populatePodTemplate(template *corev1.PodTemplateSpec, pod *Pod) []corev1.PersistentVolumeClaim {
	s, spec, main := b.spec, &template.Spec, pod.GetMainContainer()
	template.Annotations = mergeMaps(s.PodAnnotations)
	spec.InitContainers, spec.Containers = pod.InitContainers, pod.Containers
	spec.ServiceAccountName = b.GetServiceAccountName()
	spec.AutomountServiceAccountToken = ptr.To(pod.APIToken)
	// With enableServiceLinks, a Service named "etcd" would add ETCD_* environment variables.
	spec.EnableServiceLinks = ptr.To(false)
	spec.SecurityContext = b.buildPodSecurityContext()
	spec.HostPID = pod.HostPID
	spec.NodeSelector = mergeMaps(s.NodeSelector)
	spec.PriorityClassName = s.PriorityClassName
	spec.ImagePullSecrets = slices.Clone(s.ImagePullSecrets)
	for i := range s.Tolerations {
		spec.Tolerations = append(spec.Tolerations, *s.Tolerations[i].DeepCopy())
	}
	if pod.GracePeriod != 0 {
		spec.TerminationGracePeriodSeconds = ptr.To(pod.GracePeriod)
	}
	for i := range spec.InitContainers {
		b.setContainerDefaults(&spec.InitContainers[i], false)
	}
	for i := range spec.Containers {
		b.setContainerDefaults(&spec.Containers[i], &spec.Containers[i] == main && s.Resources != nil)
	}
	if len(s.ExtraMounts) > 0 {
		extra, errs := volumes.SelectExtras(s.ExtraMounts, field.NewPath("extraMounts"), pod.Tags...)
		pod.Volumes = append(pod.Volumes, extra...)
		b.Refuse(errs...)
	}
	pvcTemplates, errs := volumes.Attach(spec, main.Name, pod.Volumes)
	b.Refuse(errs...)
	return pvcTemplates
}

func (b *Builder) setContainerDefaults(container *corev1.Container, keepResources bool) {
	container.Image = cmp.Or(container.Image, b.image)
	container.ImagePullPolicy = b.spec.ImagePullPolicy
	if !keepResources && container.Resources.Requests == nil && container.Resources.Limits == nil {
		container.Resources.Requests = BuildResourceList(10, 32)
	}
	if container.SecurityContext == nil {
		container.SecurityContext = buildRestrictedSecurityContext()
	}
}

func buildRestrictedSecurityContext() *corev1.SecurityContext {
	return &corev1.SecurityContext{
		AllowPrivilegeEscalation: ptr.To(false),
		ReadOnlyRootFilesystem:   ptr.To(true),
		Capabilities:             &corev1.Capabilities{Drop: []corev1.Capability{"ALL"}},
	}
}

func (b *Builder) buildPodSecurityContext() *corev1.PodSecurityContext {
	security := &corev1.PodSecurityContext{
		RunAsNonRoot:   ptr.To(true),
		SeccompProfile: &corev1.SeccompProfile{Type: corev1.SeccompProfileTypeRuntimeDefault},
		// Without OnRootMismatch, the kubelet changes the ownership of every file at each start.
		FSGroupChangePolicy: ptr.To(corev1.FSGroupChangeOnRootMismatch),
	}
	if id := b.definition.UserID; !b.spec.PlatformUserIDs && id != 0 {
		security.RunAsUser, security.RunAsGroup, security.FSGroup = ptr.To(id), ptr.To(id), ptr.To(id)
	}
	return security
}

func setAnnotation(annotations *map[string]string, key, value string) {
	if *annotations == nil {
		*annotations = map[string]string{}
	}
	(*annotations)[key] = value
}
