package etcd

import (
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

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
	if v := b.Version(); v != (workload.Version{}) && (!v.IsAtLeast(3, 5, 11) || v.IsAtLeast(3, 8, 0)) {
		b.Refuse(field.Invalid(field.NewPath("version"), s.Version, "must be 3.5 (from 3.5.11, which has /readyz), 3.6 or 3.7"))
	}
	if n := b.desiredReplicas; n < 1 || n > maxMembers || n%2 == 0 {
		b.Refuse(field.NotSupported(field.NewPath("replicas"), n, []string{"1", "3", "5", "7"}))
	}
	b.Refuse(validate.CheckOptionalString("registry", s.Registry, validate.IsImageReference)...)
	if s.Registry != "" && s.Image != "" {
		b.Refuse(field.Forbidden(field.NewPath("registry"), "may not be set together with image"))
	}
	b.Refuse(s.validateStorageSize()...)
	b.Refuse(validate.CheckByteSize("quota", s.Quota)...)
	b.Refuse(validate.CheckRange("compaction.minutes", s.Compaction.Minutes, 1, 1<<24)...)
	b.Refuse(validate.CheckRange("compaction.revisions", s.Compaction.Revisions, 1, 1<<31-1)...)
	if s.Compaction.Minutes != 0 && s.Compaction.Revisions != 0 {
		b.Refuse(field.Forbidden(field.NewPath("compaction", "revisions"), "may not be set together with minutes"))
	}
	b.Refuse(validate.CheckOptionalString("defrag.schedule", s.Defrag.Schedule, validate.IsCronSchedule)...)
	if s.TLS != (TLS{}) {
		b.Refuse(s.TLS.validateFields(field.NewPath("tls"))...)
	}
	b.Refuse(validate.CheckOptionalString("toolsImage", s.ToolsImage, validate.IsImageReference)...)
	if s.Backup != nil {
		b.Refuse(s.Backup.Validate(field.NewPath("backup"))...)
	}
	if s.Restore != nil {
		b.Refuse(s.Restore.validateFields(field.NewPath("restore"))...)
	}
	if s.Membership != nil {
		b.Refuse(s.Membership.validateFields(field.NewPath("membership", "members"))...)
	}
}

func (t TLS) validateFields(path *field.Path) field.ErrorList {
	errs := slices.Concat(t.Server.Validate(path.Child("server")), t.Client.Validate(path.Child("client")), t.Peer.Validate(path.Child("peer")))
	if (t.Server == nil) != (t.Client == nil) {
		errs = append(errs, field.Required(path, "server and client must be set together, because they must share a CA"))
	}
	return errs
}

func (m *Membership) validateFields(path *field.Path) field.ErrorList {
	if len(m.Members) == 0 {
		return field.ErrorList{field.Required(path, "")}
	}
	var errs field.ErrorList
	var seen [maxMembers]bool
	for i, ordinal := range m.Members {
		switch {
		case ordinal < 0 || ordinal >= maxMembers:
			errs = append(errs, field.Invalid(path.Index(i), ordinal, "must be an ordinal from 0 to 6"))
		case seen[ordinal]:
			errs = append(errs, field.Duplicate(path.Index(i), ordinal))
		default:
			seen[ordinal] = true
		}
	}
	return errs
}
