package workload

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/metadatakeys"
)

// MaxSetNameLength is the maximum length of a StatefulSet's or CronJob's name. Their
// controllers append 11 characters to it in a label value, which is limited to 63.
const MaxSetNameLength = 52

const (
	nameLabel      = "app.kubernetes.io/name"
	instanceLabel  = "app.kubernetes.io/instance"
	managedByLabel = "app.kubernetes.io/managed-by"
)

// Definition holds the constant properties of a kind of workload.
type Definition struct {
	// Kind is a short lower-case name, such as "etcd".
	Kind string
	// SetSuffix is appended to the spec's name to name the StatefulSet or Deployment,
	// the PodDisruptionBudget, the NetworkPolicy and the ServiceAccount.
	SetSuffix string
	// MaxNameLength is the maximum length of the spec's name. Zero means MaxSetNameLength
	// minus the length of SetSuffix.
	MaxNameLength int
	// ImagePrefix followed by the spec's version is the default image. Empty means that there
	// is no default image, so the spec must set Image and not Version.
	ImagePrefix string
	// Replicas is the default replica count. Zero leaves spec.replicas unset.
	Replicas int32
	// UserID is the user and group ID of the pods. Zero selects the image's user,
	// which must then be numeric and not root.
	UserID int64
	// HasStorage and HasMetrics specify whether a spec may set the fields storage and monitor,
	// respectively.
	HasStorage, HasMetrics bool
}

// Builder builds the objects of one workload. Its methods return no error: they record
// validation errors, and [Result] or [Builder.Objects] reports all of them.
//
// A Builder copies the values that it reads from the spec. The arguments of its
// methods become part of their results, so the caller must not reuse them.
type Builder struct {
	definition     Definition
	spec           *Spec
	id             string // KIND.NAME
	controllerName string
	image          string
	version        Version
	selector       map[string]string // read-only
	errs           field.ErrorList
}

// New returns a Builder that has validated the shared fields of spec. It never modifies spec.
func New(definition Definition, spec *Spec) *Builder {
	b := &Builder{
		definition: definition, spec: spec, id: formatWorkloadID(definition.Kind, spec.Name), controllerName: spec.Name + definition.SetSuffix,
		image: spec.Image, selector: spec.Selector,
	}
	if b.image == "" {
		b.image = definition.ImagePrefix + spec.Version
	}
	if len(b.selector) == 0 {
		b.selector = map[string]string{nameLabel: definition.Kind, instanceLabel: spec.Name}
	}
	b.validateSharedFields()
	return b
}

// Refuse records errs as validation errors. Their field paths are relative to the spec.
func (b *Builder) Refuse(errs ...*field.Error) { b.errs = append(b.errs, errs...) }

// Errors returns the recorded validation errors, sorted and deduplicated, with
// their field paths under path, which may be nil.
func (b *Builder) Errors(path *field.Path) field.ErrorList {
	var errs field.ErrorList
	for _, err := range b.errs {
		prefixed := *err
		if path != nil {
			prefixed.Field = path.String() + "." + err.Field
		}
		errs = append(errs, &prefixed)
	}
	compareErrors := func(a, b *field.Error) int {
		if a.Field != b.Field {
			return strings.Compare(a.Field, b.Field)
		}
		return strings.Compare(a.ErrorBody(), b.ErrorBody())
	}
	slices.SortFunc(errs, compareErrors)
	return slices.CompactFunc(errs, func(a, b *field.Error) bool { return compareErrors(a, b) == 0 })
}

// Result returns built or, if b has validation errors, the zero value and an
// Aggregate of *field.Error.
func Result[T any](b *Builder, built T) (T, error) {
	if len(b.errs) > 0 {
		var zero T
		return zero, b.Errors(nil).ToAggregate()
	}
	return built, nil
}

// Objects returns the non-nil elements of objects or, like [Result], the validation errors
// that b has recorded.
func (b *Builder) Objects(objects ...Object) ([]Object, error) {
	return Result(b, slices.DeleteFunc(objects, func(o Object) bool { return o == nil || reflect.ValueOf(o).IsNil() }))
}

// Meta returns the metadata of the workload's object called name.
func (b *Builder) Meta(name string) metav1.ObjectMeta {
	labels := map[string]string{nameLabel: b.definition.Kind, instanceLabel: b.spec.Name, managedByLabel: "setwright"}
	maps.Copy(labels, b.spec.Labels)
	labels[metadatakeys.Workload] = b.id
	meta := metav1.ObjectMeta{Name: name, Namespace: b.spec.Namespace, Labels: labels, Annotations: mergeMaps(b.spec.Annotations)}
	if b.spec.Owner != nil {
		meta.OwnerReferences = []metav1.OwnerReference{*b.spec.Owner.DeepCopy()}
	}
	return meta
}

// GetControllerName returns the name of the StatefulSet or Deployment.
func (b *Builder) GetControllerName() string { return b.controllerName }

// Selector returns a copy of the labels that identify the servers' pods.
func (b *Builder) Selector() map[string]string { return maps.Clone(b.selector) }

// Version returns the spec's version, or the zero Version if it is malformed.
func (b *Builder) Version() Version { return b.version }

// Replicas returns the spec's replica count or the default, and 0 if neither is set.
func (b *Builder) Replicas() int32 {
	if b.spec.Replicas != nil {
		return *b.spec.Replicas
	}
	return b.definition.Replicas
}

// GetServiceHost returns the fully qualified DNS name of the Service called service in the
// workload's namespace.
func (b *Builder) GetServiceHost(service string) string { return b.spec.getServiceHost(service) }

func (s *Spec) getServiceHost(service string) string {
	return service + "." + s.Namespace + ".svc." + cmp.Or(s.ClusterDomain, "cluster.local")
}

// Hosts returns every DNS name of the Service called service, for use as a certificate's
// subject alternative names.
func (b *Builder) Hosts(service string) []string {
	inNamespace := service + "." + b.spec.Namespace
	return []string{service, inNamespace, inNamespace + ".svc", b.GetServiceHost(service)}
}

// FormatPodName returns the name of the StatefulSet's pod with the given ordinal.
func (b *Builder) FormatPodName(ordinal int) string {
	return b.controllerName + "-" + strconv.Itoa(ordinal)
}

// mergeMaps returns a new map with the entries of sources, where later sources take
// precedence, or nil if there are no entries.
func mergeMaps(sources ...map[string]string) map[string]string {
	var result map[string]string
	for _, source := range sources {
		if result == nil && len(source) > 0 {
			result = maps.Clone(source)
		} else {
			maps.Copy(result, source)
		}
	}
	return result
}
