package workload

import (
	"cmp"
	"net/netip"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metav1validation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/affinity"
	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/internal/podvalidation"
	"github.com/setwright/setwright/validate"
	"github.com/setwright/setwright/volumes"
)

// maxDomainLength reserves part of a DNS name's 253 characters for a pod's name,
// its Service, its namespace and "svc".
const maxDomainLength = 63

// validateSharedFields validates the shared fields, except those that are validated when they
// are merged into a pod.
func (b *Builder) validateSharedFields() {
	b.validateIdentity()
	b.validateImage()
	b.validateMetadata()
	b.validatePlacement()
	b.validateNetwork()
	b.validateCertificateSource()
	b.validateMonitor()
	s := b.spec
	if b.Replicas() < 0 {
		b.Refuse(field.Invalid(field.NewPath("replicas"), b.Replicas(), "must not be negative"))
	}
	if s.Resources != nil {
		b.Refuse(podvalidation.ValidateResources(field.NewPath("resources"), s.Resources)...)
	}
	switch {
	case s.Storage == volumes.Storage{}:
	case b.definition.HasStorage:
		b.Refuse(s.Storage.Validate(field.NewPath("storage"))...)
	default:
		b.Refuse(field.Forbidden(field.NewPath("storage"), b.definition.Kind+" has no storage"))
	}
}

func (b *Builder) validateIdentity() {
	s := b.spec
	// KIND.NAME must be a valid label value.
	limit := min(cmp.Or(b.definition.MaxNameLength, MaxSetNameLength-len(b.definition.SetSuffix)),
		validation.LabelValueMaxLength-len(b.definition.Kind)-1)
	if len(s.Name) > limit {
		b.Refuse(field.Invalid(field.NewPath("name"), s.Name,
			validation.MaxLenError(limit)+", so that the derived object names and label values are valid"))
	} else {
		b.Refuse(validate.CheckRequiredString(field.NewPath("name"), s.Name, validation.IsDNS1035Label)...)
	}
	b.Refuse(validate.CheckRequiredString(field.NewPath("namespace"), s.Namespace, validation.IsDNS1123Label)...)
	if s.Owner != nil {
		for _, err := range apivalidation.ValidateOwnerReferences([]metav1.OwnerReference{*s.Owner}, field.NewPath("owner")) {
			err.Field = strings.Replace(err.Field, "[0]", "", 1)
			b.Refuse(err)
		}
	}
	b.Refuse(validate.CheckOptionalObjectName("serviceAccountName", s.ServiceAccountName)...)
}

// validateObjectNameLength rejects a derived object name that exceeds limit. It is skipped after
// another validation error, which may be the cause.
func (b *Builder) validateObjectNameLength(kind, name string, limit int) {
	if len(name) > limit && len(b.errs) == 0 {
		b.Refuse(field.Invalid(field.NewPath("name"), b.spec.Name, "is too long for the "+kind+" "+name+", whose name "+validation.MaxLenError(limit)))
	}
}

func (b *Builder) validateImage() {
	s := b.spec
	var isWellFormed bool
	b.version, isWellFormed = parseVersion(s.Version)
	switch {
	case b.definition.ImagePrefix == "":
		if s.Image == "" {
			b.Refuse(field.Required(field.NewPath("image"), b.definition.Kind+" has no default image"))
		}
		if s.Version != "" {
			b.Refuse(field.Forbidden(field.NewPath("version"), b.definition.Kind+" takes its version from the image"))
		}
	case s.Version == "":
		b.Refuse(field.Required(field.NewPath("version"), "has no default, so that a library upgrade never changes the server version"))
	case !isWellFormed || len(validate.NewCharsetValidator(64, ".-")(s.Version)) > 0:
		b.Refuse(field.Invalid(field.NewPath("version"), s.Version, "must be a full version: MAJOR.MINOR.PATCH"))
	}
	b.Refuse(validate.CheckOptionalString("image", s.Image, validate.IsImageReference)...)
	b.Refuse(validate.CheckEnum("imagePullPolicy", s.ImagePullPolicy, corev1.PullAlways, corev1.PullIfNotPresent, corev1.PullNever)...)
	for i, secret := range s.ImagePullSecrets {
		b.Refuse(validate.CheckObjectName(field.NewPath("imagePullSecrets").Index(i).Child("name"), secret.Name)...)
	}
}

func (b *Builder) validateMetadata() {
	s := b.spec
	b.validateMetadataMap("labels", s.Labels, metav1validation.ValidateLabels)
	b.validateMetadataMap("podLabels", s.PodLabels, metav1validation.ValidateLabels)
	b.validateMetadataMap("selector", s.Selector, metav1validation.ValidateLabels)
	b.validateMetadataMap("annotations", s.Annotations, validateAnnotations)
	b.validateMetadataMap("podAnnotations", s.PodAnnotations, validateAnnotations)
	for key, value := range s.PodLabels {
		if selectorValue, isInSelector := b.selector[key]; isInSelector && selectorValue != value {
			b.Refuse(field.Invalid(field.NewPath("podLabels").Key(key), value, "conflicts with the selector, whose value is "+selectorValue))
		}
	}
}

// validateMetadataMap runs validate on entries, and rejects the keys reserved for setwright.
func (b *Builder) validateMetadataMap(path string, entries map[string]string, validate func(map[string]string, *field.Path) field.ErrorList) {
	if len(entries) == 0 {
		return
	}
	b.Refuse(validate(entries, field.NewPath(path))...)
	for key := range entries {
		if strings.HasPrefix(key, metadatakeys.Domain) || strings.HasPrefix(key, guardPrefix) {
			b.Refuse(field.Forbidden(field.NewPath(path).Key(key), "keys under "+metadatakeys.Domain+" are reserved"))
		}
	}
}

// validateAnnotations limits the total size of annotations to a quarter of the API server's
// limit for an object: an object can have two user-supplied maps, setwright's annotations, and
// kubectl's last-applied copy of them.
func validateAnnotations(annotations map[string]string, path *field.Path) field.ErrorList {
	const limit = apivalidation.TotalAnnotationSizeLimitB / 4
	size := 0
	for key, value := range annotations {
		size += len(key) + len(value)
	}
	if size > limit {
		return field.ErrorList{field.TooLong(path, "", limit)}
	}
	return apivalidation.ValidateAnnotations(annotations, path)
}

func (b *Builder) validatePlacement() {
	s := b.spec
	b.validateMetadataMap("nodeSelector", s.NodeSelector, metav1validation.ValidateLabels)
	b.Refuse(validate.CheckOptionalObjectName("priorityClassName", s.PriorityClassName)...)
	if len(s.Tolerations) > 0 {
		b.Refuse(podvalidation.ValidateTolerations(field.NewPath("tolerations"), s.Tolerations)...)
	}
	if s.Affinity != nil {
		b.Refuse(podvalidation.ValidateAffinity(field.NewPath("affinity"), s.Affinity)...)
	}
	if s.Spread != (affinity.Spread{}) {
		b.Refuse(s.Spread.Validate(field.NewPath("spread"))...)
	}
}

func (b *Builder) validateNetwork() {
	s := b.spec
	b.Refuse(validate.CheckOptionalObjectName("clusterDomain", s.ClusterDomain)...)
	if len(s.ClusterDomain) > maxDomainLength {
		b.Refuse(field.TooLong(field.NewPath("clusterDomain"), s.ClusterDomain, maxDomainLength))
	}
	b.Refuse(s.Service.Validate("service")...)
	for i, peer := range s.AllowedClients {
		b.Refuse(validatePeer(field.NewPath("allowedClients").Index(i), peer)...)
	}
}

// Validate returns an error, under path, for each invalid Service option. path is the field
// path of s.
func (s Service) Validate(path string) field.ErrorList {
	if s.Type == "" && s.NodePort == 0 && s.Annotations == nil && s.Hosts == nil {
		return nil
	}
	errs := validate.CheckEnum(path+".type", s.Type, corev1.ServiceTypeClusterIP, corev1.ServiceTypeNodePort, corev1.ServiceTypeLoadBalancer)
	errs = append(errs, validate.CheckRange(path+".nodePort", s.NodePort, 1, 65535)...)
	errs = append(errs, validateAnnotations(s.Annotations, field.NewPath(path, "annotations"))...)
	if s.NodePort != 0 && !s.IsExposed() {
		errs = append(errs, field.Forbidden(field.NewPath(path, "nodePort"), "requires the type NodePort or LoadBalancer"))
	}
	for i, host := range s.Hosts {
		errs = append(errs, validate.CheckRequiredString(field.NewPath(path, "hosts").Index(i), strings.TrimPrefix(host, "*."), validate.IsHost)...)
	}
	return errs
}

func validatePeer(path *field.Path, peer networkingv1.NetworkPolicyPeer) field.ErrorList {
	var options metav1validation.LabelSelectorValidationOptions
	errs := append(metav1validation.ValidateLabelSelector(peer.PodSelector, options, path.Child("podSelector")),
		metav1validation.ValidateLabelSelector(peer.NamespaceSelector, options, path.Child("namespaceSelector"))...)
	if hasSelector := peer.PodSelector != nil || peer.NamespaceSelector != nil; hasSelector == (peer.IPBlock != nil) {
		errs = append(errs, field.Forbidden(path, "must set either podSelector or namespaceSelector, or else only ipBlock"))
	}
	if peer.IPBlock != nil {
		block, err := netip.ParsePrefix(peer.IPBlock.CIDR)
		if err != nil {
			errs = append(errs, field.Invalid(path.Child("ipBlock", "cidr"), peer.IPBlock.CIDR, "must be a CIDR such as 10.0.0.0/8"))
		}
		for i, text := range peer.IPBlock.Except {
			if part, err := netip.ParsePrefix(text); err != nil || !block.Contains(part.Addr()) || part.Bits() <= block.Bits() {
				errs = append(errs, field.Invalid(path.Child("ipBlock", "except").Index(i), text, "must be a strict subset of cidr "+peer.IPBlock.CIDR))
			}
		}
	}
	return errs
}
