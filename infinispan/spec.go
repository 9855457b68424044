package infinispan

import (
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

// MaxNameLength is the maximum length of the spec's name, which is also the StatefulSet's
// name.
const MaxNameLength = workload.MaxSetNameLength

// Spec describes an Infinispan cluster. The defaults are 3 replicas, 1Gi of storage and
// 1Gi of memory.
// +kubebuilder:object:generate=true
type Spec struct {
	workload.Spec `json:",inline"`

	// Cache configures the servers as a single cache that evicts entries when it is full.
	// Unset means a data grid with user-defined caches.
	Cache *Cache `json:"cache,omitempty"`
	// JavaOptions are space-separated JVM options, appended to the generated ones.
	JavaOptions string `json:"javaOptions,omitempty"`
	// Config is server configuration in XML, JSON or YAML, applied as an overlay on the
	// generated configuration.
	Config string `json:"config,omitempty"`
	// Logging maps log categories to levels. Changing it restarts no pod.
	Logging map[string]string `json:"logging,omitempty"`

	// Users lists the accounts on the client port. The default is developer, with the role
	// admin and a password in the Secret NAME-generated-secret.
	Users []User `json:"users,omitempty"`
	// NoAuthentication allows unauthenticated access to the client port.
	NoAuthentication bool `json:"noAuthentication,omitempty"`
	// NoAuthorization grants every user all permissions, regardless of roles.
	NoAuthorization bool `json:"noAuthorization,omitempty"`
	// TLS configures TLS for the client port.
	TLS TLS `json:"tls,omitempty"`
	// MemberTLS configures TLS for the traffic between members and sites, and the admin port.
	MemberTLS MemberTLS `json:"memberTLS,omitempty"`

	// Expose makes the client port reachable from outside Kubernetes, through the object
	// NAME-external.
	Expose *Expose `json:"expose,omitempty"`
	// Sites configures cross-site replication with other Infinispan clusters.
	Sites *Sites `json:"sites,omitempty"`
	// Dependencies adds libraries to the servers.
	Dependencies Dependencies `json:"dependencies,omitempty"`
	// LegacyVolumeName names the data volume NAME instead of data-volume, as early releases of
	// the upstream operator did. The field is immutable.
	LegacyVolumeName bool `json:"legacyVolumeName,omitempty"`
}

// Cache is an off-heap cache named default. It uses all memory that the server does not
// require.
type Cache struct {
	// Owners is the number of copies of each cache entry. The default is 2.
	Owners int32 `json:"owners,omitempty"`
}

// User is an account on the client port.
// +kubebuilder:object:generate=true
type User struct {
	// Name is the user name. It consists of letters, digits and . _ -, and starts with a
	// letter or digit.
	Name string `json:"name"`
	// Roles lists the user's roles: admin, deployer, application, observer, monitor or custom
	// roles. The default is application.
	Roles []string `json:"roles,omitempty"`
	// Password references a user-supplied password; its default key is password. Unset means
	// that a password is generated in the Secret NAME-user-USER.
	Password *volumes.SecretKey `json:"password,omitempty"`
}

// ClientCertificates selects how client certificates are used. Empty means that no client
// certificate is required.
// +kubebuilder:validation:Enum=validate;authenticate
type ClientCertificates string

const (
	// Validate is the mode that requires a trusted client certificate in addition to a
	// password.
	Validate ClientCertificates = "validate"
	// Authenticate is the mode that authenticates a client by its certificate, and uses the
	// common name as the role. The truststore must contain the client certificate itself.
	Authenticate ClientCertificates = "authenticate"
)

// TLS configures TLS for the client port. Without Server, Keystore, OpenShift or Disabled, the
// certificate is generated into the Secret NAME-cert-secret.
// +kubebuilder:object:generate=true
type TLS struct {
	// Server references a user-supplied PEM certificate.
	Server *volumes.KeyPair `json:"server,omitempty"`
	// Keystore references a user-supplied Secret with the keys keystore.p12 and password.
	Keystore *Keystore `json:"keystore,omitempty"`
	// OpenShift requests the Secret NAME-cert-secret from OpenShift's service CA.
	OpenShift bool `json:"openShift,omitempty"`
	// Disabled disables TLS on the client port.
	Disabled bool `json:"disabled,omitempty"`
	// ClientCertificates selects how client certificates are checked: "validate" or
	// "authenticate". Empty means that no client certificate is required.
	ClientCertificates ClientCertificates `json:"clientCertificates,omitempty"`
	// Trust references the trusted client certificates. Unset means that a certificate for the
	// client admin is generated in the Secret NAME-client-tls.
	Trust *Trust `json:"trust,omitempty"`
}

// Keystore is a PKCS12 key store in a Secret.
type Keystore struct {
	// SecretName is the Secret's name.
	SecretName string `json:"secretName"`
	// Alias selects the private key if the keystore contains several keys.
	Alias string `json:"alias,omitempty"`
}

// Trust references a Secret whose values are the PEM certificates to trust.
type Trust struct {
	// SecretName is the Secret's name.
	SecretName string `json:"secretName"`
	// PKCS12 means that the Secret has the keys truststore.p12 and truststore-password instead
	// of PEM certificates.
	PKCS12 bool `json:"pkcs12,omitempty"`
}

// MemberTLS configures TLS for the traffic between members and between sites. By default the
// certificate is generated in the Secret NAME-member-tls, signed by a dedicated CA.
// +kubebuilder:object:generate=true
type MemberTLS struct {
	// Pair references a user-supplied certificate. Any holder of a certificate from its CA can
	// join the cluster.
	Pair *volumes.KeyPair `json:"pair,omitempty"`
	// CASecretName names the Secret of the CA that signs the member certificate. The default
	// is NAME-member-ca. All sites must use the same CA.
	CASecretName string `json:"caSecretName,omitempty"`
	// IssuerName names the cert-manager issuer of the member certificate, and is used instead
	// of CASecretName if certManager is set. Its kind is certManager.issuerKind. It is
	// required if certManager's issuer also signs client certificates.
	IssuerName string `json:"issuerName,omitempty"`
	// Disabled disables TLS between members, between sites and on the admin port.
	Disabled bool `json:"disabled,omitempty"`
}

// Expose configures external access. Set exactly one field.
// +kubebuilder:object:generate=true
type Expose struct {
	// Service exposes the cluster through a NodePort or LoadBalancer Service.
	Service *Endpoint `json:"service,omitempty"`
	// Ingress exposes REST and the console, but not Hot Rod.
	Ingress *Ingress `json:"ingress,omitempty"`
	// Route exposes the cluster through an OpenShift Route with TLS passthrough.
	Route *Route `json:"route,omitempty"`
}

// Endpoint holds the options of a Service with a configurable port.
// +kubebuilder:object:generate=true
type Endpoint struct {
	workload.Service `json:",inline"`
	// Port is the Service's port. The default is the container port.
	Port int32 `json:"port,omitempty"`
}

// Ingress holds the options of an Ingress.
// +kubebuilder:object:generate=true
type Ingress struct {
	// Host is the host name of the Ingress rule. It is required.
	Host string `json:"host"`
	// ClassName is the IngressClass. Unset means the cluster's default.
	ClassName string `json:"className,omitempty"`
	// SecretName names the Secret with the certificate that the Ingress presents. The default
	// is the server's certificate.
	SecretName string `json:"secretName,omitempty"`
	// Annotations are added to the Ingress.
	Annotations map[string]string `json:"annotations,omitempty"`
}

// Route holds the options of a Route.
type Route struct {
	// Host is the Route's host name. If unset, OpenShift generates a host name, which a
	// generated certificate does not cover.
	Host string `json:"host,omitempty"`
}

// Sites describes the local site and the remote sites of cross-site replication.
// +kubebuilder:object:generate=true
type Sites struct {
	// Name is the local site's name.
	Name string `json:"name"`
	// Remotes lists the remote sites.
	Remotes []Remote `json:"remotes"`
	// Service holds the options of the Service NAME-site, which selects the pod with the label
	// coordinator=true.
	Service Endpoint `json:"service,omitempty"`
	// Address is the HOST:PORT at which remote sites reach the Service NAME-site. Unset means
	// that all sites are in this Kubernetes cluster, where pods connect directly and need no
	// coordinator label.
	Address string `json:"address,omitempty"`
}

// Remote is a remote site, identified by a URL or by its name and namespace in this
// Kubernetes cluster.
type Remote struct {
	// Name is the remote site's name.
	Name string `json:"name"`
	// URL is the remote site's address, as infinispan+xsite://HOST[:PORT], with 7900 as the
	// default port.
	URL string `json:"url,omitempty"`
	// ClusterName is the name in the remote site's spec. The default is the local spec's name.
	ClusterName string `json:"clusterName,omitempty"`
	// Namespace is the remote site's namespace. The default is the local spec's namespace.
	Namespace string `json:"namespace,omitempty"`
}

// Dependencies adds libraries to the servers.
// +kubebuilder:object:generate=true
type Dependencies struct {
	// ClaimName names a PersistentVolumeClaim with JAR files, which every pod mounts.
	ClaimName string `json:"claimName,omitempty"`
	// Artifacts lists the files that each pod downloads at startup.
	Artifacts []Artifact `json:"artifacts,omitempty"`
	// CA references the CA certificates that verify the TLS certificates of the download
	// servers, instead of the image's CA bundle.
	CA *volumes.SecretKey `json:"ca,omitempty"`
}

// Artifact is a file to download.
type Artifact struct {
	// URL is the file's http or https URL.
	URL string `json:"url"`
	// Hash is the file's required checksum, as sha256:HEX or sha512:HEX.
	Hash string `json:"hash"`
	// Type is the file format: file, zip or tgz. The default is derived from the URL's
	// extension.
	// +kubebuilder:validation:Enum=file;zip;tgz
	Type string `json:"type,omitempty"`
}
