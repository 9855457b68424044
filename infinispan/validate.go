package infinispan

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
	"github.com/setwright/setwright/workload"
)

// Validate returns all validation errors of the spec, with field paths under path.
func (s Spec) Validate(path *field.Path) field.ErrorList {
	b := newClusterBuilder(&s)
	b.buildObjects()
	return b.Errors(path)
}

// Warnings returns a message for each setting that is valid but not recommended.
func (s Spec) Warnings() []string {
	usesFileStore := strings.Contains(s.Config, "file-store") || strings.Contains(s.Config, "fileStore")
	hasRoute := s.Expose != nil && s.Expose.Route != nil
	return append(s.Spec.Warnings(), validate.SelectWarnings(map[string]bool{
		"expose.route.host: the generated certificate lacks the host that OpenShift chooses, so clients cannot verify it; set the host":      hasRoute && s.Expose.Route.Host == "" && s.TLS.isCertificateGenerated(),
		"expose.route: the certificate of tls.openShift lacks the Route's host, so clients cannot verify it; use another certificate source": hasRoute && s.TLS.OpenShift,
		"noAuthentication: any client that can connect to the client port can read and modify all data":                                      s.NoAuthentication,
		"tls.disabled: passwords and entries are transmitted unencrypted":                                                                    s.TLS.Disabled,
		"memberTLS.disabled: any client that can connect to the member ports can join the cluster and read all data":                         s.MemberTLS.Disabled,
		"config: a distributed cache in a file store loses entries if all pods are killed":                                                   strings.Contains(s.Config, "distributed") && usesFileStore,
		"storage.size: the volume is smaller than the memory, so a persistent cache may not fit":                                             s.Storage.Size != nil && s.Storage.Size.Value() < s.getMemoryBytes(),
	})...)
}

func (b *clusterBuilder) validateSpec() {
	s := b.spec
	if v := b.Version(); v != (workload.Version{}) && v.Major != 15 && v.Major != 16 {
		b.Refuse(field.Invalid(field.NewPath("version"), s.Version, "must have the major version 15 or 16"))
	}
	if s.LegacyVolumeName && slices.Contains([]string{"conf", "log", "tmp"}, s.Name) {
		b.Refuse(field.Invalid(field.NewPath("legacyVolumeName"), s.LegacyVolumeName,
			"would name the data volume "+s.Name+", which conflicts with a built-in volume; name must not be conf, log or tmp"))
	}
	b.Refuse(validate.CheckConfigFile("config", s.Config)...)
	// The image's entrypoint passes javaOptions to a shell, which would interpret special
	// characters.
	b.Refuse(validate.CheckOptionalString("javaOptions", s.JavaOptions, validate.NewCharsetValidator(4096, " -+=:,./_@%"))...)
	for category, level := range s.Logging {
		path := field.NewPath("logging").Key(category)
		b.Refuse(validate.CheckRequiredString(path, category, validate.NewCharsetValidator(256, "._-"))...)
		if levels := []string{"trace", "debug", "info", "warn", "error", "fatal", "off"}; !slices.Contains(levels, strings.ToLower(level)) {
			b.Refuse(field.NotSupported(path, level, levels))
		}
	}
	b.validateSizing()
	b.validateUsers()
	if s.TLS != (TLS{}) || s.MemberTLS != (MemberTLS{}) {
		b.validateTLS(field.NewPath("tls"))
		b.validateMemberTLS(field.NewPath("memberTLS"))
	}
	if s.Expose != nil {
		b.validateExpose(field.NewPath("expose"))
	}
	if s.Sites != nil {
		b.validateSites(field.NewPath("sites"))
	}
	b.validateDependencies()
}

func (b *clusterBuilder) validateTLS(path *field.Path) {
	t := b.spec.TLS
	b.Refuse(t.Server.Validate(path.Child("server"))...)
	if !t.isCertificateGenerated() {
		sources := struct{ server, keystore, openShift, disabled bool }{t.Server != nil, t.Keystore != nil, t.OpenShift, t.Disabled}
		b.Refuse(validate.CheckUnion(path, &sources)...)
	}
	if t.Keystore != nil {
		b.Refuse(validate.CheckObjectName(path.Child("keystore", "secretName"), t.Keystore.SecretName)...)
		b.Refuse(validate.CheckOptionalString("tls.keystore.alias", t.Keystore.Alias, validate.NewCharsetValidator(256, " ._-"))...)
	}
	b.Refuse(validate.CheckEnum("tls.clientCertificates", t.ClientCertificates, Validate, Authenticate)...)
	switch {
	case t.ClientCertificates != "" && t.Disabled:
		b.Refuse(field.Forbidden(path.Child("clientCertificates"), "may not be set together with tls.disabled"))
	case t.ClientCertificates == "" && t.Trust != nil:
		b.Refuse(field.Forbidden(path.Child("trust"), "requires tls.clientCertificates"))
	case t.Trust != nil:
		b.Refuse(validate.CheckObjectName(path.Child("trust", "secretName"), t.Trust.SecretName)...)
	}
}

func (b *clusterBuilder) validateMemberTLS(path *field.Path) {
	member, issuer := b.spec.MemberTLS, b.spec.CertManager
	b.Refuse(member.Pair.Validate(path.Child("pair"))...)
	b.Refuse(validate.CheckOptionalObjectName("memberTLS.caSecretName", member.CASecretName)...)
	b.Refuse(validate.CheckOptionalObjectName("memberTLS.issuerName", member.IssuerName)...)
	if member != (MemberTLS{}) {
		b.Refuse(validate.CheckUnion(path, &member)...)
	}
	issuesClientCertificates := b.spec.TLS.ClientCertificates != "" && b.spec.TLS.Trust == nil
	switch {
	case issuer == nil && member.IssuerName != "":
		b.Refuse(field.Forbidden(path.Child("issuerName"), "requires certManager"))
	case issuer != nil && member.CASecretName != "":
		b.Refuse(field.Forbidden(path.Child("caSecretName"), "may not be set together with certManager; use issuerName"))
	case issuer != nil && issuesClientCertificates && (member == MemberTLS{} || member.IssuerName == issuer.IssuerName):
		b.Refuse(field.Required(path.Child("issuerName"), "must differ from certManager.issuerName, or a client certificate could be used to join the cluster"))
	}
}
