package provider

import (
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

// Validate returns all validation errors of the spec, with field paths relative to path.
func (s Spec) Validate(path *field.Path) field.ErrorList {
	b := newBuilder(&s)
	b.buildObjects()
	return b.Errors(path)
}

// Warnings returns a message for each setting that is valid but risky.
func (s Spec) Warnings() []string {
	warnings := s.Spec.Warnings()
	if s.Service.IsExposed() && len(s.AllowedClients) == 0 {
		warnings = append(warnings, "service.type: the server does not require a client certificate; restrict ingress with allowedClients")
	}
	if s.WatchNamespace != "" && s.WatchNamespace != s.Namespace {
		warnings = append(warnings, "watchNamespace: the server's Role grants no permissions in the namespace "+s.WatchNamespace)
	}
	minor, _ := s.getMinorRelease()
	if s.buildClusterRules() != nil {
		warnings = append(warnings, "release: from 4.19 the server also needs a ClusterRole and a ClusterRoleBinding, which you must apply separately")
	}
	if minor >= alertsMinor && !s.TLS.OpenShift {
		warnings = append(warnings, "release: from 4.22 the server exits at startup unless it runs on OpenShift, which mounts service-ca.crt")
	}
	return warnings
}

func (b *builder) validateSpec() {
	s := b.spec
	if _, err := s.getMinorRelease(); err != nil {
		b.Refuse(err)
	}
	b.validateExtraRules()
	b.Refuse(validate.CheckOptionalString("watchNamespace", s.WatchNamespace, validation.IsDNS1123Label)...)
	if s.TLS.Server != nil {
		b.Refuse(s.TLS.Server.Validate(field.NewPath("tls", "server"))...)
		if s.TLS.OpenShift {
			b.Refuse(field.Forbidden(field.NewPath("tls", "openShift"), "may not be set together with server"))
		}
	}
}

func (b *builder) validateExtraRules() {
	for i, rule := range b.spec.ExtraRules {
		path := field.NewPath("extraRules").Index(i)
		for name, values := range map[string][]string{"apiGroups": rule.APIGroups, "resources": rule.Resources, "verbs": rule.Verbs} {
			if len(values) == 0 {
				b.Refuse(field.Required(path.Child(name), ""))
			}
		}
		if len(rule.NonResourceURLs) > 0 {
			b.Refuse(field.Forbidden(path.Child("nonResourceURLs"), "a Role cannot grant non-resource URLs"))
		}
	}
}
