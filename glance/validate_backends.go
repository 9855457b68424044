package glance

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

func (a *apiBuilder) validateBackends() {
	s, seenNames, fileBackendCount := a.spec, map[string]bool{}, 0
	for i, b := range s.Backends {
		path := field.NewPath("backends").Index(i)
		a.Refuse(validate.CheckRequiredString(path.Child("name"), b.Name, isBackendName)...)
		if seenNames[strings.ToLower(b.Name)] {
			a.Refuse(field.Duplicate(path.Child("name"), b.Name))
		}
		seenNames[strings.ToLower(b.Name)] = true
		if b.File != nil {
			fileBackendCount++
			if fileBackendCount > 1 {
				a.Refuse(field.Forbidden(path.Child("file"), "at most one file backend is allowed"))
			}
		}
		a.validateBackend(path, b)
	}
	switch isDefault := func(b Backend) bool { return b.Name == s.DefaultBackend }; {
	case s.DefaultBackend == "" && len(s.Backends) > 1:
		a.Refuse(field.Required(field.NewPath("defaultBackend"), "must be set if there is more than one backend"))
	case s.DefaultBackend != "" && !slices.ContainsFunc(s.getSortedBackends(), isDefault):
		a.Refuse(field.NotFound(field.NewPath("defaultBackend"), s.DefaultBackend))
	}
}

func (a *apiBuilder) validateBackend(path *field.Path, b Backend) {
	drivers := struct{ file, s3, rbd, swift, cinder bool }{b.File != nil, b.S3 != nil, b.RBD != nil, b.Swift != nil, b.Cinder != nil}
	a.Refuse(validate.CheckUnion(path, &drivers)...)
	keystone := a.spec.Keystone
	if (drivers.swift || drivers.cinder) && keystone == nil {
		a.Refuse(field.Forbidden(path, "requires keystone"))
	}
	switch {
	case drivers.s3:
		a.validateURL(path.Child("s3", "url"), b.S3.URL)
		a.Refuse(validate.CheckObjectName(path.Child("s3", "bucket"), b.S3.Bucket)...)
		a.validateINIValues(path.Child("s3"), "region", b.S3.Region)
		a.Refuse(b.S3.AccessKey.Validate(path.Child("s3", "accessKey"))...)
		a.Refuse(b.S3.SecretKey.Validate(path.Child("s3", "secretKey"))...)
	case drivers.rbd:
		a.validateINIValues(path.Child("rbd"), "pool", b.RBD.Pool, "user", b.RBD.User, "configPath", b.RBD.ConfigPath)
	case drivers.swift:
		a.validateINIValues(path.Child("swift"), "container", b.Swift.Container)
		if keystone != nil && strings.Contains(keystone.User+keystone.Project, ":") {
			a.Refuse(field.Forbidden(path.Child("swift"), "requires keystone.user and keystone.project to contain no colon"))
		}
	case drivers.cinder:
		a.validateINIValues(path.Child("cinder"), "volumeType", b.Cinder.VolumeType)
		if !a.spec.Privileged {
			a.Refuse(field.Required(field.NewPath("privileged"), "must be true, because a Cinder backend attaches volumes to the node"))
		}
	}
}

// isBackendName is a validator for a backend name, which is also an INI section name.
func isBackendName(name string) []string {
	lowerName := strings.ToLower(name)
	reservedSections := []string{"default", "database", "glance_store", "keystone_authtoken", "paste_deploy", "os_brick"}
	if slices.Contains(reservedSections, lowerName) || strings.HasPrefix(lowerName, "os_glance_") || strings.HasPrefix(lowerName, "oslo_") {
		return []string{"is reserved for a section of Glance's configuration"}
	}
	if messages := validate.NewCharsetValidator(50, "_-")(name); len(messages) > 0 {
		return messages
	}
	return validation.IsValidLabelValue(name)
}
