package glance

import (
	"cmp"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

const (
	// MaxNameLength is the maximum length of the spec's name. It reserves the suffix
	// "-db-purge" in the CronJob's name.
	MaxNameLength = workload.MaxSetNameLength - len(purgeSuffix)
	// MaxSplitNameLength is the maximum length of the spec's name with apiType split.
	MaxSplitNameLength = MaxNameLength - len("-internal")
)

// APIType selects the endpoints that an API serves. Empty means Single.
// +kubebuilder:validation:Enum=single;external;internal;edge;split
type APIType string

const (
	// Single serves the internal and the public endpoint from the StatefulSet NAME.
	Single APIType = "single"
	// External serves the public endpoint from the StatefulSet NAME-api.
	External APIType = "external"
	// Internal serves the internal endpoint from the StatefulSet NAME-api.
	Internal APIType = "internal"
	// Edge serves the internal endpoint from the StatefulSet NAME-api, for a remote site.
	// Unlike Internal, it has no database Jobs.
	Edge APIType = "edge"
	// Split deploys two APIs, one of type External and one of type Internal: see [Spec.Split].
	Split APIType = "split"
)

// Spec describes a Glance API. Image is required. Database and Keystone are required if
// Launcher is direct. The default storage size is 10Gi.
// +kubebuilder:object:generate=true
type Spec struct {
	workload.Spec `json:",inline"`

	// Launcher selects how the server starts. The default is direct. With kolla, the caller
	// supplies the configuration in Secrets.
	Launcher workload.Launcher `json:"launcher,omitempty"`
	// APIType selects the endpoints that the API serves. The default is single.
	APIType APIType `json:"apiType,omitempty"`
	// APIName is an additional propagation tag for extraMounts.
	APIName string `json:"apiName,omitempty"`
	// EndpointPrefix is the PREFIX in the Service names PREFIX-public and PREFIX-internal. The
	// default is the spec's name.
	EndpointPrefix string `json:"endpointPrefix,omitempty"`
	// TLS references user-supplied certificates and CA bundles.
	TLS TLS `json:"tls,omitempty"`

	// Database configures the connection to Glance's database.
	Database *Database `json:"database,omitempty"`
	// Keystone is the identity service that validates tokens.
	Keystone *Keystone `json:"keystone,omitempty"`
	// NoAuthentication disables Keystone authentication and grants every client full access.
	NoAuthentication bool `json:"noAuthentication,omitempty"`
	// Backends lists the image stores. The default is a file backend named default_backend. A
	// plan rejects the removal of a backend or a change of its location.
	Backends []Backend `json:"backends,omitempty"`
	// DefaultBackend names the backend for new images. It is required if Backends has more
	// than one entry.
	DefaultBackend string `json:"defaultBackend,omitempty"`
	// Workers is the number of server processes, each with 32 threads. The default is 3.
	Workers int32 `json:"workers,omitempty"`
	// Config is INI text that overrides the generated configuration. Its initial section is
	// [DEFAULT]. Declare backends in Backends: a plan rejects a change of the options here that
	// declare or move one.
	Config string `json:"config,omitempty"`
	// ConfigSecrets names Secrets with additional INI files. They are read after Config, in
	// list order, and sorted by key within a Secret.
	ConfigSecrets []string `json:"configSecrets,omitempty"`

	// ExternalStorage, if true, omits the PersistentVolumeClaim (PVC) template glance. Uploads
	// are staged in an emptyDir.
	ExternalStorage bool `json:"externalStorage,omitempty"`
	// ImageCache enables an image cache for each replica, stored in a PVC from the template
	// glance-cache.
	ImageCache *ImageCache `json:"imageCache,omitempty"`
	// Privileged gives the API pods access to the node's PID namespace and storage devices,
	// which a Cinder backend requires. The pod then requires the Pod Security level
	// privileged.
	Privileged bool `json:"privileged,omitempty"`

	// SkipDatabaseJobs omits the db-sync Job and the purge CronJob, for an API that shares its
	// database with another API.
	SkipDatabaseJobs bool `json:"skipDatabaseJobs,omitempty"`
	// Purge configures the CronJob that removes soft-deleted rows from the database.
	Purge Purge `json:"purge,omitempty"`
	// Kolla names the configuration Secrets for launcher kolla.
	Kolla KollaSecrets `json:"kolla,omitempty"`
}

// TLS references user-supplied certificates. For an endpoint without one, launcher direct
// generates a certificate and launcher kolla serves plain HTTP.
// +kubebuilder:object:generate=true
type TLS struct {
	// Public references the public endpoint's certificate. It is ignored if the API does not
	// serve that endpoint.
	Public *volumes.KeyPair `json:"public,omitempty"`
	// Internal references the internal endpoint's certificate.
	Internal *volumes.KeyPair `json:"internal,omitempty"`
	// CABundle references the CA certificates with which Glance verifies the TLS certificates
	// of Keystone, the backends and the other replicas. Its default key is tls-ca-bundle.pem.
	CABundle *volumes.SecretKey `json:"caBundle,omitempty"`
	// Disabled disables TLS, so that the API serves plain HTTP.
	Disabled bool `json:"disabled,omitempty"`
}

// Database is a MariaDB or MySQL database and its account.
// +kubebuilder:object:generate=true
type Database struct {
	// Host is the server's host name. It must match the server's certificate.
	Host string `json:"host"`
	// Port is the database server's TCP port. The default is 3306.
	Port int32 `json:"port,omitempty"`
	// Name is the database name. The default is "glance".
	Name string `json:"name,omitempty"`
	// User is the database user name. The default is "glance".
	User string `json:"user,omitempty"`
	// Password references the account's password. Its default key is password.
	Password volumes.SecretKey `json:"password"`
	// CA references the CA certificates with which Glance verifies the database server's
	// certificate; its default key is ca.crt. If unset, tls.caBundle is used.
	CA *volumes.SecretKey `json:"ca,omitempty"`
	// Plaintext disables TLS for the database connection.
	Plaintext bool `json:"plaintext,omitempty"`
}

// Keystone configures the identity service and Glance's service account in it.
// +kubebuilder:object:generate=true
type Keystone struct {
	// URL is the Keystone endpoint that Glance connects to.
	URL string `json:"url"`
	// PublicURL is the Keystone endpoint that is advertised to clients. The default is URL.
	PublicURL string `json:"publicURL,omitempty"`
	// User is the name of Glance's Keystone user. The default is "glance".
	User string `json:"user,omitempty"`
	// Project is the Keystone project of User. The default is "service".
	Project string `json:"project,omitempty"`
	// Domain is the domain of the user and the project. The default is "Default".
	Domain string `json:"domain,omitempty"`
	// Region selects the endpoints of one region from the service catalog.
	Region string `json:"region,omitempty"`
	// Password references the account's password. Its default key is GlancePassword.
	Password volumes.SecretKey `json:"password"`
	// MemcachedServers lists the token cache's servers, each as HOST:PORT.
	MemcachedServers []string `json:"memcachedServers,omitempty"`
}

// ImageCache configures each replica's local cache of downloaded images.
// +kubebuilder:object:generate=true
type ImageCache struct {
	// Size is the storage request of the cache's PVC, which uses the spec's StorageClass. The
	// cache is pruned to 90% of Size.
	Size resource.Quantity `json:"size"`
	// CleanSeconds is the interval at which the cache is cleaned and pruned. The default is
	// 1800.
	CleanSeconds int32 `json:"cleanSeconds,omitempty"`
}

// Purge configures the CronJob that removes deleted rows from the database.
type Purge struct {
	// Schedule is the CronJob's schedule, in cron format. The default is "1 0 * * *".
	Schedule string `json:"schedule,omitempty"`
	// AgeDays is the retention period of deleted rows, in days. The default is 30.
	AgeDays int32 `json:"ageDays,omitempty"`
}

// KollaSecrets names the Secrets that an operator renders for kolla_start.
type KollaSecrets struct {
	// ConfigSecretName names the Secret with the configuration files. The default is
	// NAME-config-data.
	ConfigSecretName string `json:"configSecretName,omitempty"`
	// ScriptsSecretName names the Secret with the scripts. The default is NAME-scripts.
	ScriptsSecretName string `json:"scriptsSecretName,omitempty"`
}

// Split returns the specs of the two APIs of apiType split, NAME-external and
// NAME-internal. They share a CA. The external API has the spec's Service options, and the
// internal API runs the database Jobs.
func (s Spec) Split() (external, internal Spec) {
	deriveSpec := func(apiType APIType) Spec {
		api := *s.DeepCopy()
		api.APIType, api.Name = apiType, s.Name+"-"+string(apiType)
		api.EndpointPrefix = cmp.Or(s.EndpointPrefix, s.Name)
		if s.CertManager == nil {
			api.CASecretName = cmp.Or(s.CASecretName, s.Name+"-ca")
		}
		return api
	}
	external, internal = deriveSpec(External), deriveSpec(Internal)
	external.SkipDatabaseJobs, internal.Service = true, workload.Service{}
	return external, internal
}
