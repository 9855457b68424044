package mariadb

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
	"github.com/setwright/setwright/volumes"
)

func (b *builder) validateDatabases() {
	passwordByUser := map[string]volumes.SecretKey{}
	userBySecretName := map[string]string{}
	for i, database := range b.spec.Databases {
		path, a := field.NewPath("databases").Index(i), b.getUserAccount(database)
		b.Refuse(validate.CheckRequiredString(path.Child("name"), database.Name, validate.NewCharsetValidator(64, "_-"))...)
		b.Refuse(validate.CheckRequiredString(path.Child("user"), a.user, validate.NewCharsetValidator(80, "_-"))...)
		if len(database.Name)+strings.Count(database.Name, "_") > 64 {
			b.Refuse(field.Invalid(path.Child("name"), database.Name, "must be at most 64 characters, with each _ counted twice"))
		}
		if slices.Contains([]string{"mysql", "sys", "information_schema", "performance_schema"}, strings.ToLower(database.Name)) {
			b.Refuse(field.Invalid(path.Child("name"), database.Name, "is a system database"))
		}
		if slices.Contains([]string{"root", "mysql", "public", "setwright", backupUser}, strings.ToLower(a.user)) {
			b.Refuse(field.Invalid(path.Child("user"), a.user, "is a reserved account"))
		}
		if earlier, seen := passwordByUser[a.user]; seen && earlier != a.password {
			b.Refuse(field.Invalid(path.Child("password"), a.password.SecretName, "must match the password in the other entries for the user "+a.user))
		}
		passwordByUser[a.user] = a.password
		if !a.isGenerated {
			b.Refuse(database.Password.Validate(path.Child("password"))...)
		} else if otherUser, exists := userBySecretName[a.password.SecretName]; (exists && otherUser != a.user) || strings.HasSuffix(a.password.SecretName, "-") {
			b.Refuse(field.Required(path.Child("password"), "the generated Secret name "+a.password.SecretName+" is invalid or belongs to another user"))
		} else {
			userBySecretName[a.password.SecretName] = a.user
		}
	}
}
