package mariadb

import (
	"cmp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/volumes"
)

const backupUser = "setwright_backup"

// account is one line of the list that scripts/accounts.sh reads.
type account struct {
	role, user, database string
	password             volumes.SecretKey
	isGenerated          bool
	// isFirstForUser is true only for the entry of a user's first database.
	isFirstForUser bool
}

func newAccount(role, user, database string, passwordRef *volumes.SecretKey, secretName, key string) account {
	a := account{role: role, user: user, database: database, isGenerated: passwordRef == nil, isFirstForUser: true}
	a.password = ptr.Deref(passwordRef, volumes.SecretKey{SecretName: secretName})
	a.password.Key = cmp.Or(a.password.Key, key)
	return a
}

func (b *builder) getRootAccount() account {
	return newAccount("root", "root", "", b.spec.RootPassword, b.spec.Name+"-root", "DbRootPassword")
}

func (b *builder) getBackupAccount() account {
	return newAccount("backup", backupUser, "", nil, b.spec.Name+"-backup", "password")
}

func (b *builder) getUserAccount(database Database) account {
	user := cmp.Or(database.User, database.Name)
	secretName := b.spec.Name + "-user-" + strings.ReplaceAll(strings.ToLower(user), "_", "-")
	return newAccount("user", user, database.Name, database.Password, secretName, "password")
}

// getAccounts returns root, the backup account, and then the users sorted by name.
func (b *builder) getAccounts() []account {
	accounts := []account{b.getRootAccount()}
	if b.spec.Backup != nil {
		accounts = append(accounts, b.getBackupAccount())
	}
	systemAccountCount := len(accounts)
	for _, database := range b.spec.Databases {
		accounts = append(accounts, b.getUserAccount(database))
	}
	users := accounts[systemAccountCount:]
	slices.SortFunc(users, func(a, b account) int {
		return cmp.Or(strings.Compare(a.user, b.user), strings.Compare(a.database, b.database))
	})
	for i := 1; i < len(users); i++ {
		users[i].isFirstForUser = users[i].user != users[i-1].user
	}
	return accounts
}

func (b *builder) formatAccountList() string {
	var list strings.Builder
	for _, a := range b.getAccounts() {
		list.WriteString(strings.TrimSpace(a.role+" "+a.user+" "+a.database) + "\n")
	}
	return list.String()
}

// buildPasswordVolume returns the volume with the accounts' passwords. It marks every Secret
// optional: a missing Secret must block only its account's creation, not the start of a
// member.
func (b *builder) buildPasswordVolume() volumes.Volume {
	var secrets []corev1.SecretProjection
	for _, a := range b.getAccounts() {
		if a.isFirstForUser {
			secret := a.password.BuildProjection(a.role+"-"+a.user, "")
			secret.Optional = ptr.To(true)
			secrets = append(secrets, secret)
		}
	}
	return volumes.NewProjectedSecretsVolume("secrets", secrets...)
}
