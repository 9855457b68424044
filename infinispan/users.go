package infinispan

import (
	"cmp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
	"github.com/setwright/setwright/volumes"
)

func (s *Spec) usesPasswordLogin() bool {
	return !s.NoAuthentication && s.TLS.ClientCertificates != Authenticate
}

// getSortedUsers returns the users that authenticate with a password, sorted by name.
func (s *Spec) getSortedUsers() []User {
	switch {
	case !s.usesPasswordLogin():
		return nil
	case len(s.Users) == 0:
		return []User{{Name: defaultUserName, Roles: []string{"admin"}}}
	}
	return slices.SortedFunc(slices.Values(s.Users), func(a, b User) int { return strings.Compare(a.Name, b.Name) })
}

func (s *Spec) getPasswordReference(user User) volumes.SecretKey {
	switch {
	case user.Password != nil:
		return *user.Password
	case user.Name == defaultUserName:
		return volumes.SecretKey{SecretName: s.Name + developerSecretSuffix}
	}
	return volumes.SecretKey{SecretName: s.Name + "-user-" + user.Name}
}

// formatUserList returns a line "NAME ROLES" for each user, which files/prepare.sh reads.
func (s *Spec) formatUserList() string {
	var list strings.Builder
	for _, user := range s.getSortedUsers() {
		list.WriteString(user.Name + " " + cmp.Or(strings.Join(slices.Sorted(slices.Values(user.Roles)), ","), "application") + "\n")
	}
	return list.String()
}

func (b *clusterBuilder) validateUsers() {
	s := b.spec
	if s.NoAuthentication && s.TLS.ClientCertificates == Authenticate {
		b.Refuse(field.Forbidden(field.NewPath("noAuthentication"), "may not be set together with clientCertificates: authenticate"))
	}
	if len(s.Users) > 0 && !s.usesPasswordLogin() {
		b.Refuse(field.Forbidden(field.NewPath("users"), "may not be set together with noAuthentication or clientCertificates: authenticate"))
	}
	seenNames := map[string]bool{}
	for i, user := range s.Users {
		path := field.NewPath("users").Index(i)
		b.Refuse(validate.CheckRequiredString(path.Child("name"), user.Name, validation.IsValidLabelValue)...)
		if seenNames[user.Name] {
			b.Refuse(field.Duplicate(path.Child("name"), user.Name))
		}
		seenNames[user.Name] = true
		b.Refuse(validate.CheckElements(path.Child("roles"), user.Roles, validate.NewCharsetValidator(63, "._-"))...)
		if user.Password != nil {
			b.Refuse(user.Password.Validate(path.Child("password"))...)
		} else if len(validation.IsDNS1123Subdomain(user.Name)) > 0 {
			b.Refuse(field.Required(path.Child("password"), "must be set, because the user name "+user.Name+" is not valid in the name of a generated Secret"))
		}
	}
}
