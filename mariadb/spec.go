package mariadb

import (
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

// MaxNameLength is the maximum length of Spec.Name, chosen so that NAME-galera is a valid
// StatefulSet name.
const MaxNameLength = workload.MaxSetNameLength - len(statefulSetSuffix)

const maxMembers = 15

// Spec describes a Galera cluster. Version must belong to the release series 10.11, 11.4 or
// 11.8. Replicas is up to 15, and 3 by default. The default storage size is 10Gi.
// +kubebuilder:object:generate=true
type Spec struct {
	workload.Spec `json:",inline"`

	// Launcher selects how the server starts. The default is direct. With kolla, you provide
	// the ConfigMaps NAME-config-data and NAME-scripts, and run the bootstrap election.
	Launcher workload.Launcher `json:"launcher,omitempty"`
	// RootPassword references an existing Secret with root's password; the default key is
	// DbRootPassword. If unset, the password is generated into the Secret NAME-root.
	RootPassword *volumes.SecretKey `json:"rootPassword,omitempty"`
	// Databases lists the databases to create, each with its user. Removing an entry drops
	// neither the database nor the user.
	Databases []Database `json:"databases,omitempty"`
	// TLS references an existing certificate to use instead of a generated one.
	TLS TLS `json:"tls,omitempty"`
	// Config is option-file text that overrides the default configuration. It starts in the
	// group [mysqld].
	Config string `json:"config,omitempty"`
	// ProviderOptions are Galera's wsrep_provider_options, such as gcache.size.
	ProviderOptions map[string]string `json:"providerOptions,omitempty"`
	// ProviderPath is the path of the Galera library in the image. If unset, the pod
	// searches for it.
	ProviderPath string `json:"providerPath,omitempty"`
	// Writer is the name of the only pod that the client Service selects. Unset means all
	// ready members. Changing it restarts no pod.
	Writer string `json:"writer,omitempty"`
	// Backup enables scheduled SQL dumps.
	Backup *workload.Backup `json:"backup,omitempty"`
	// Restore initializes a new cluster from a dump. It is used only if no member has data.
	Restore *workload.BackupFile `json:"restore,omitempty"`
}

// TLS references an existing certificate. If unset, the certificate is generated into
// the Secret NAME-tls.
// +kubebuilder:object:generate=true
type TLS struct {
	// Server is the certificate for client connections, replication, state transfers and the
	// election. Any certificate from its CA can authenticate as a member.
	Server *volumes.KeyPair `json:"server,omitempty"`
}

// Database is a database and a user with all privileges on it.
// +kubebuilder:object:generate=true
type Database struct {
	// Name is the database name. It consists of letters, digits, _ and -.
	Name string `json:"name"`
	// User is the user name. It consists of the same characters as Name, and defaults to Name.
	User string `json:"user,omitempty"`
	// Password references an existing Secret with the user's password; the default key is
	// password. If unset, the password is generated into the Secret NAME-user-USER, where USER
	// is the user name in lower case, with each _ replaced by -.
	Password *volumes.SecretKey `json:"password,omitempty"`
}
