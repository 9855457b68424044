package workload

import (
	"cmp"
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/env"
	"github.com/setwright/setwright/internal/podvalidation"
	"github.com/setwright/setwright/validate"
)

// normalizePatchedTemplate restores the deterministic order of a patched template's lists, and
// validates its names, references and duplicates.
func (b *Builder) normalizePatchedTemplate(template, before *corev1.PodTemplateSpec, pvcTemplates []corev1.PersistentVolumeClaim, path *field.Path) field.ErrorList {
	spec, fieldPath := &template.Spec, path.Child("spec")
	errs := slices.Concat(
		podvalidation.ValidateTolerations(fieldPath.Child("tolerations"), spec.Tolerations),
		validate.CheckEnum(fieldPath.Child("restartPolicy").String(), spec.RestartPolicy, corev1.RestartPolicyAlways),
	)
	// Fields that the patch did not change were validated under their spec paths.
	if !maps.Equal(template.Labels, before.Labels) {
		errs = append(errs, metav1validation.ValidateLabels(template.Labels, path.Child("metadata", "labels"))...)
	}
	if !maps.Equal(template.Annotations, before.Annotations) {
		errs = append(errs, validateAnnotations(template.Annotations, path.Child("metadata", "annotations"))...)
	}
	if !equality.Semantic.DeepEqual(spec.Affinity, before.Spec.Affinity) {
		errs = append(errs, podvalidation.ValidateAffinity(fieldPath.Child("affinity"), spec.Affinity)...)
	}
	for key, value := range b.selector {
		if actual, found := template.Labels[key]; !found || actual != value {
			errs = append(errs, field.Forbidden(path.Child("metadata", "labels").Key(key), "must keep the value "+strconv.Quote(value)+", which the selector requires"))
		}
	}
	for i, constraint := range spec.TopologySpreadConstraints {
		key := fieldPath.Child("topologySpreadConstraints").Index(i).Child("topologyKey")
		errs = append(errs, validate.CheckRequiredString(key, constraint.TopologyKey, podvalidation.IsTopologyKey)...)
	}
	if len(spec.Containers) == 0 {
		errs = append(errs, field.Required(fieldPath.Child("containers"), ""))
	}

	pod := podValidator{volumes: sets.New[string](), containers: sets.New[string](), errs: errs}
	for i := range pvcTemplates {
		pod.volumes.Insert(pvcTemplates[i].Name)
	}
	slices.SortStableFunc(spec.Volumes, compareVolumeNames)
	for i := range spec.Volumes {
		volume := &spec.Volumes[i]
		pod.validateUniqueName(pod.volumes, fieldPath.Child("volumes").Key(volume.Name), volume.Name)
		pod.addErrors(validate.CheckUnion(fieldPath.Child("volumes").Key(volume.Name), &volume.VolumeSource)...)
	}
	pod.normalizeContainers(spec.InitContainers, before.Spec.InitContainers, fieldPath.Child("initContainers"))
	pod.normalizeContainers(spec.Containers, before.Spec.Containers, fieldPath.Child("containers"))
	return pod.errs
}

type podValidator struct {
	volumes, containers sets.Set[string]
	errs                field.ErrorList
}

func (p *podValidator) addErrors(errs ...*field.Error) { p.errs = append(p.errs, errs...) }

func (p *podValidator) validateUniqueName(usedNames sets.Set[string], path *field.Path, name string) {
	p.addErrors(validate.CheckRequiredString(path.Child("name"), name, validation.IsDNS1123Label)...)
	if usedNames.Has(name) {
		p.addErrors(field.Duplicate(path.Child("name"), name))
	}
	usedNames.Insert(name)
}

func (p *podValidator) normalizeContainers(containers, before []corev1.Container, path *field.Path) {
	restoreItemOrder(containers, before, getContainerName)
	for i := range containers {
		container := &containers[i]
		if index := slices.IndexFunc(before, func(c corev1.Container) bool { return c.Name == container.Name }); index >= 0 {
			restoreItemOrder(container.Env, before[index].Env, getVariableName)
		} else {
			container.SecurityContext = cmp.Or(container.SecurityContext, buildRestrictedSecurityContext())
		}
		p.normalizeContainer(container, path.Key(container.Name))
	}
}

func (p *podValidator) normalizeContainer(container *corev1.Container, path *field.Path) {
	p.validateUniqueName(p.containers, path, container.Name)
	p.addErrors(validate.CheckRequiredString(path.Child("image"), container.Image, validate.IsImageReference)...)
	p.addErrors(podvalidation.ValidateResources(path.Child("resources"), &container.Resources)...)
	var errs field.ErrorList
	container.Env, errs = env.Merge(nil, container.Env, path.Child("env"))
	p.addErrors(errs...)

	slices.SortStableFunc(container.VolumeMounts, compareMountPaths)
	for i, mount := range container.VolumeMounts {
		fieldPath := path.Child("volumeMounts").Key(mount.MountPath)
		if !p.volumes.Has(mount.Name) {
			p.addErrors(field.NotFound(fieldPath.Child("name"), mount.Name))
		}
		if i > 0 && container.VolumeMounts[i-1].MountPath == mount.MountPath {
			p.addErrors(field.Duplicate(fieldPath.Child("mountPath"), mount.MountPath))
		}
	}
	for name, probe := range map[string]*corev1.Probe{
		"startupProbe": container.StartupProbe, "livenessProbe": container.LivenessProbe, "readinessProbe": container.ReadinessProbe,
	} {
		if probe != nil {
			p.addErrors(podvalidation.ValidateProbe(path.Child(name), probe, container.Ports)...)
		}
	}
}
