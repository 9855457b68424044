package mariadb

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/kolla"
	"github.com/setwright/setwright/validate"
	"github.com/setwright/setwright/workload"
)

// Validate returns all validation errors of the spec, with field paths relative to path.
func (s Spec) Validate(path *field.Path) field.ErrorList {
	b := newBuilder(&s)
	b.buildObjects()
	return b.Errors(path)
}

func (b *builder) validateSpec() {
	s := b.spec
	b.Refuse(validate.CheckEnum("launcher", s.Launcher, workload.Direct, workload.Kolla)...)
	if b.Replicas() > maxMembers {
		b.Refuse(validate.CheckRange("replicas", b.Replicas(), 0, maxMembers)...)
	}
	if s.RootPassword != nil {
		b.Refuse(s.RootPassword.Validate(field.NewPath("rootPassword"))...)
	}
	if s.Writer != "" {
		ordinal, _ := strconv.Atoi(strings.TrimPrefix(s.Writer, b.GetControllerName()+"-"))
		if s.Writer != b.FormatPodName(ordinal) || ordinal < 0 || ordinal >= int(b.Replicas()) {
			b.Refuse(field.Invalid(field.NewPath("writer"), s.Writer, "must be a pod of StatefulSet "+b.GetControllerName()+", such as "+b.FormatPodName(0)))
		}
	}
	if s.Launcher == workload.Kolla {
		b.validateKolla()
	} else {
		b.validateDirect()
	}
}

func (b *builder) validateKolla() {
	s := b.spec
	if s.Image == "" {
		b.Refuse(field.Required(field.NewPath("image"), "must be set with launcher kolla, because the default image has no kolla_start"))
	}
	b.Refuse(validate.CheckForbiddenFields(kolla.UnusedFieldDetail, map[string]bool{
		"databases": len(s.Databases) > 0, "tls": s.TLS.Server != nil, "certManager": s.CertManager != nil,
		"config": s.Config != "", "providerOptions": len(s.ProviderOptions) > 0, "providerPath": s.ProviderPath != "",
		"backup": s.Backup != nil, "restore": s.Restore != nil,
	})...)
}

func (b *builder) validateDirect() {
	s := b.spec
	if v := b.Version(); v != (workload.Version{}) && !slices.Contains([]string{"10.11", "11.4", "11.8"}, v.FormatSeries()) {
		b.Refuse(field.Invalid(field.NewPath("version"), s.Version, "must be of the series 10.11, 11.4 or 11.8"))
	}
	b.Refuse(validate.CheckOptionalString("providerPath", s.ProviderPath, validate.NewCharsetValidator(1024, "/._-"))...)
	if s.TLS.Server != nil {
		b.Refuse(s.TLS.Server.Validate(field.NewPath("tls", "server"))...)
	}
	if s.Backup != nil {
		b.Refuse(s.Backup.Validate(field.NewPath("backup"))...)
	}
	if s.Restore != nil {
		b.Refuse(s.Restore.Validate(field.NewPath("restore"))...)
	}
	b.Refuse(b.checkServerSettings().errs...)
	b.validateDatabases()
}
