package glance

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/kolla"
	"github.com/setwright/setwright/validate"
	"github.com/setwright/setwright/workload"
)

// Validate returns all validation errors of the spec, with field paths under path.
func (s Spec) Validate(path *field.Path) field.ErrorList {
	builder, _ := buildForEachAPI(&s, (*apiBuilder).buildObjects)
	return builder.Errors(path)
}

// Warnings returns a message for each setting that is valid but not recommended.
func (s Spec) Warnings() []string {
	return slices.Concat(s.Spec.Warnings(), s.listConfigBackendWarnings(), validate.SelectWarnings(map[string]bool{
		kolla.PodSecurityWarning: s.Launcher == workload.Kolla,
		"noAuthentication: any client that can connect to the API can read and delete every image": s.NoAuthentication,
		"tls.disabled: tokens and images are transmitted unencrypted":                              s.TLS.Disabled,
		"database.plaintext: database traffic is transmitted unencrypted":                          s.Database != nil && s.Database.Plaintext,
		"keystone.url: the Keystone password is transmitted unencrypted over http":                 s.Keystone != nil && strings.HasPrefix(s.Keystone.URL, "http:"),
		"privileged: the API container has full access to its node":                                s.Privileged,
	}))
}

func (a *apiBuilder) validateSpec() {
	s := a.spec
	a.Refuse(validate.CheckEnum("launcher", s.Launcher, workload.Direct, workload.Kolla)...)
	a.Refuse(validate.CheckEnum("apiType", s.APIType, Single, External, Internal, Edge, Split)...)
	if s.EndpointPrefix != "" {
		a.Refuse(validate.CheckOptionalString("endpointPrefix", s.EndpointPrefix+"-internal", validation.IsDNS1035Label)...)
	}
	if s.APIType == Single && s.EndpointPrefix != "" && slices.Contains([]string{a.getServiceName(public), a.getServiceName(internal)}, s.Name) {
		a.Refuse(field.Invalid(field.NewPath("endpointPrefix"), s.EndpointPrefix, "makes an endpoint's Service name equal to the headless Service's name"))
	}
	for i, name := range s.ConfigSecrets {
		a.Refuse(validate.CheckObjectName(field.NewPath("configSecrets").Index(i), name)...)
	}
	if cache := s.ImageCache; cache != nil {
		a.Refuse(validate.CheckByteSize("imageCache.size", &cache.Size)...)
		a.Refuse(validate.CheckRange("imageCache.cleanSeconds", cache.CleanSeconds, 1, 1<<24)...)
	}
	a.Refuse(validate.CheckOptionalString("purge.schedule", s.Purge.Schedule, validate.IsCronSchedule)...)
	a.Refuse(validate.CheckRange("purge.ageDays", s.Purge.AgeDays, 1, 10000)...)
	if s.TLS != (TLS{}) {
		a.validateTLS(field.NewPath("tls"))
	}
	if s.Launcher == workload.Kolla {
		a.validateKolla()
	} else {
		a.validateDirect()
	}
	a.validateImageStorage()
}

func (a *apiBuilder) validateTLS(path *field.Path) {
	t := a.spec.TLS
	a.Refuse(t.Public.Validate(path.Child("public"))...)
	a.Refuse(t.Internal.Validate(path.Child("internal"))...)
	if t.CABundle != nil {
		a.Refuse(t.CABundle.Validate(path.Child("caBundle"))...)
	}
	if t.Disabled && (t.Public != nil || t.Internal != nil) {
		a.Refuse(field.Forbidden(path.Child("disabled"), "may not be set together with tls.public or tls.internal"))
	}
}

// validateImageStorage rejects the storage configurations that would lose images.
func (a *apiBuilder) validateImageStorage() {
	s := a.spec
	if s.ExternalStorage && s.Storage.Size != nil {
		a.Refuse(field.Forbidden(field.NewPath("storage", "size"), "may not be set together with externalStorage, which omits the PersistentVolumeClaim"))
	}
	if !s.storesImagesLocally() {
		return
	}
	remedy := "use another backend, or mount a shared volume at " + imagesDir
	if s.Launcher != workload.Kolla {
		remedy += "; the field backends declares the backends"
	}
	if a.Replicas() > 1 {
		a.Refuse(field.Invalid(field.NewPath("replicas"), a.Replicas(), "with a file backend, each image would be stored on only one replica; "+remedy))
	}
	if s.ExternalStorage && !s.Storage.Ephemeral && s.Launcher != workload.Kolla {
		a.Refuse(field.Forbidden(field.NewPath("externalStorage"), "with a file backend, the images would be deleted with the pod; "+remedy))
	}
}

// validateSplit checks the constraints of apiType split, which cannot be checked on the
// two derived specs.
func (a *apiBuilder) validateSplit(splitSpec *Spec) {
	if len(splitSpec.Name) > MaxSplitNameLength || splitSpec.Name == "" {
		a.Refuse(field.Invalid(field.NewPath("name"), splitSpec.Name, "must have 1 to 34 characters with apiType split"))
	}
	if len(splitSpec.Selector) > 0 {
		a.Refuse(field.Forbidden(field.NewPath("selector"), "would match the pods of both APIs of apiType split; use a separate spec for each API"))
	}
	if splitSpec.storesImagesLocally() {
		a.Refuse(field.Forbidden(field.NewPath("apiType"), "split requires shared image storage, but each API would have its own file backend"))
	}
}

func (a *apiBuilder) validateKolla() {
	s := a.spec
	a.Refuse(validate.CheckOptionalObjectName("kolla.configSecretName", s.Kolla.ConfigSecretName)...)
	a.Refuse(validate.CheckOptionalObjectName("kolla.scriptsSecretName", s.Kolla.ScriptsSecretName)...)
	a.Refuse(validate.CheckForbiddenFields(kolla.UnusedFieldDetail, map[string]bool{
		"database": s.Database != nil, "keystone": s.Keystone != nil, "noAuthentication": s.NoAuthentication,
		"backends": len(s.Backends) > 0, "defaultBackend": s.DefaultBackend != "", "workers": s.Workers != 0,
		"config": s.Config != "", "certManager": s.CertManager != nil,
	})...)
	if s.APIType == Single && (s.TLS.Public == nil) != (s.TLS.Internal == nil) {
		a.Refuse(field.Required(field.NewPath("tls"), "apiType single serves both endpoints on one port; set both tls.public and tls.internal, or neither"))
	}
}

func (a *apiBuilder) validateDirect() {
	s := a.spec
	if s.Kolla != (KollaSecrets{}) {
		a.Refuse(field.Forbidden(field.NewPath("kolla"), "requires launcher kolla"))
	}
	a.Refuse(validate.CheckRange("workers", s.Workers, 1, 256)...)
	a.Refuse(validate.CheckConfigFile("config", s.Config)...)
	a.validateDatabase(field.NewPath("database"))
	a.validateKeystone(field.NewPath("keystone"))
	a.validateBackends()
}

func (a *apiBuilder) validateDatabase(path *field.Path) {
	d := a.spec.Database
	if d == nil {
		a.Refuse(field.Required(path, ""))
		return
	}
	a.Refuse(validate.CheckRequiredString(path.Child("host"), d.Host, validate.IsHost)...)
	a.Refuse(validate.CheckRange("database.port", d.Port, 1, 65535)...)
	a.Refuse(validate.CheckOptionalString("database.name", d.Name, validate.NewCharsetValidator(64, "_-"))...)
	a.Refuse(validate.CheckOptionalString("database.user", d.User, validate.NewCharsetValidator(80, "_-."))...)
	a.Refuse(d.Password.Validate(path.Child("password"))...)
	switch {
	case d.CA != nil && d.Plaintext:
		a.Refuse(field.Forbidden(path.Child("plaintext"), "may not be set together with ca"))
	case d.CA != nil:
		a.Refuse(d.CA.Validate(path.Child("ca"))...)
	case !d.Plaintext && a.spec.TLS.CABundle == nil:
		a.Refuse(field.Required(path.Child("ca"), "set database.ca or tls.caBundle to verify the server, or set database.plaintext"))
	}
}

func (a *apiBuilder) validateKeystone(path *field.Path) {
	k := a.spec.Keystone
	switch {
	case k == nil && !a.spec.NoAuthentication:
		a.Refuse(field.Required(path, "set keystone, or set noAuthentication to allow unauthenticated access"))
	case k != nil && a.spec.NoAuthentication:
		a.Refuse(field.Forbidden(field.NewPath("noAuthentication"), "may not be set together with keystone"))
	}
	if k == nil {
		return
	}
	a.validateURL(path.Child("url"), k.URL)
	if k.PublicURL != "" {
		a.validateURL(path.Child("publicURL"), k.PublicURL)
	}
	a.Refuse(k.Password.Validate(path.Child("password"))...)
	a.validateINIValues(path, "user", k.User, "project", k.Project, "domain", k.Domain, "region", k.Region)
	a.Refuse(validate.CheckElements(path.Child("memcachedServers"), k.MemcachedServers, validate.IsHostPort)...)
}

func (a *apiBuilder) validateURL(path *field.Path, url string) {
	if errs := validate.CheckURL(path, url); len(errs) > 0 {
		a.Refuse(errs...)
	} else {
		a.Refuse(validate.CheckRequiredString(path, url, isINIValue)...)
	}
}

// validateINIValues checks optional configuration values under path, given as
// alternating field names and values.
func (a *apiBuilder) validateINIValues(path *field.Path, namesAndValues ...string) {
	for pair := range slices.Chunk(namesAndValues, 2) {
		if name, value := pair[0], pair[1]; value != "" {
			a.Refuse(validate.CheckRequiredString(path.Child(name), value, isINIValue)...)
		}
	}
}

func isINIValue(text string) []string {
	switch {
	case len(text) > 2048:
		return []string{validation.MaxLenError(2048)}
	case strings.Contains(text, `\$`):
		return []string{"must not contain a backslash before a dollar sign, which Glance's configuration cannot express"}
	}
	return validate.IsSingleLine(text)
}
