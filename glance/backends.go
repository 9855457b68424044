package glance

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/setwright/setwright/digest"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

// Backend is one image store. Set exactly one of File, S3, RBD, Swift and Cinder.
// +kubebuilder:object:generate=true
type Backend struct {
	// Name is the store's ID. Glance's database stores this ID with each image.
	Name string `json:"name"`
	// File stores images in /var/lib/glance/images.
	File *FileBackend `json:"file,omitempty"`
	// S3 stores images in an S3 bucket.
	S3 *S3Backend `json:"s3,omitempty"`
	// RBD stores images in a Ceph pool.
	RBD *RBDBackend `json:"rbd,omitempty"`
	// Swift stores images in a Swift container, using the Keystone account.
	Swift *SwiftBackend `json:"swift,omitempty"`
	// Cinder stores images in Cinder volumes, using the Keystone account. It requires
	// Spec.Privileged.
	Cinder *CinderBackend `json:"cinder,omitempty"`
}

// FileBackend selects the file system store. It has no options.
type FileBackend struct{}

// S3Backend is an S3 bucket. Glance creates it if it does not exist.
type S3Backend struct {
	// URL is the URL of the S3 endpoint.
	URL string `json:"url"`
	// Bucket is the bucket's name.
	Bucket string `json:"bucket"`
	// Region is the bucket's region, which some S3 servers require.
	Region string `json:"region,omitempty"`
	// AccessKey references the access key ID. Its default key is AWS_ACCESS_KEY_ID.
	AccessKey volumes.SecretKey `json:"accessKey"`
	// SecretKey references the secret access key. Its default key is AWS_SECRET_ACCESS_KEY.
	SecretKey volumes.SecretKey `json:"secretKey"`
}

// RBDBackend is a Ceph pool. Supply ceph.conf and the keyring through extraMounts.
type RBDBackend struct {
	// Pool is the name of the Ceph pool. The default is "images".
	Pool string `json:"pool,omitempty"`
	// User is the name of the Ceph user. The default is "openstack".
	User string `json:"user,omitempty"`
	// ConfigPath is the path of the Ceph configuration file. The default is
	// /etc/ceph/ceph.conf.
	ConfigPath string `json:"configPath,omitempty"`
}

// SwiftBackend is a Swift container. Glance creates it if it does not exist.
type SwiftBackend struct {
	// Container is the name of the Swift container. The default is "glance".
	Container string `json:"container,omitempty"`
}

// CinderBackend stores each image in a Cinder volume.
type CinderBackend struct {
	// VolumeType is the Cinder volume type of the image volumes. Unset means Cinder's default
	// type.
	VolumeType string `json:"volumeType,omitempty"`
}

// getSortedBackends returns s.Backends sorted by name, or the default file backend.
func (s *Spec) getSortedBackends() []Backend {
	if len(s.Backends) == 0 {
		return []Backend{{Name: "default_backend", File: &FileBackend{}}}
	}
	return slices.SortedFunc(slices.Values(s.Backends), func(a, b Backend) int { return strings.Compare(a.Name, b.Name) })
}

// getDriverAndLocation returns the glance_store driver and the bucket, pool, container or
// directory that stores the images.
func (b Backend) getDriverAndLocation() (driver, location string) {
	switch {
	case b.S3 != nil:
		return "s3", b.S3.Bucket
	case b.RBD != nil:
		return "rbd", cmp.Or(b.RBD.Pool, "images")
	case b.Swift != nil:
		return "swift", cmp.Or(b.Swift.Container, "glance")
	case b.Cinder != nil:
		return "cinder", ""
	}
	return "file", imagesDir
}

func (b Backend) writeConfig(c *configWriter, keystone *Keystone) {
	_, location := b.getDriverAndLocation()
	c.startSection(b.Name)
	switch {
	case b.S3 != nil:
		c.setOptions("s3_store_host", b.S3.URL, "s3_store_bucket", location, "s3_store_region_name", b.S3.Region,
			"s3_store_create_bucket_on_put", "true", "s3_store_bucket_url_format", "path")
		c.setSecretOption("s3_store_access_key", b.S3.AccessKey, "AWS_ACCESS_KEY_ID")
		c.setSecretOption("s3_store_secret_key", b.S3.SecretKey, "AWS_SECRET_ACCESS_KEY")
	case b.RBD != nil:
		c.setOptions("rbd_store_pool", location, "rbd_store_user", cmp.Or(b.RBD.User, "openstack"),
			"rbd_store_ceph_conf", cmp.Or(b.RBD.ConfigPath, "/etc/ceph/ceph.conf"))
	case b.Swift != nil && keystone != nil:
		// Without swift_store_config_file, each image's location in the database would contain the password.
		c.setOptions("swift_store_container", location, "swift_store_create_container_on_put", "true", "swift_store_config_file", runDir+"/"+swiftFile,
			"swift_store_endpoint_type", "internalURL", "swift_store_region", keystone.Region, "swift_store_cacert", trustedCAFile)
	case b.Cinder != nil && keystone != nil:
		c.setOptions("cinder_store_auth_address", keystone.URL, "cinder_store_user_name", keystone.getUser(),
			"cinder_store_project_name", keystone.getProject(), "cinder_store_user_domain_name", keystone.getDomain(),
			"cinder_store_project_domain_name", keystone.getDomain(), "cinder_catalog_info", "volumev3::internalURL",
			"cinder_os_region_name", keystone.Region, "cinder_volume_type", b.Cinder.VolumeType,
			"cinder_ca_certificates_file", trustedCAFile, "rootwrap_config", "/etc/glance/rootwrap.conf")
		c.setSecretOption("cinder_store_password", keystone.Password, defaultKeystonePasswordKey)
	default:
		c.setOptions("filesystem_store_datadir", location)
	}
}

// buildBackendGuard returns the guard that makes a plan reject the removal of the backend b or
// a change of its location.
func (s *Spec) buildBackendGuard(b Backend) workload.Guard {
	driver, location := b.getDriverAndLocation()
	if b.S3 != nil {
		_, server, _ := strings.Cut(b.S3.URL, "://")
		location += " " + strings.TrimSuffix(server, "/")
	}
	if b.File != nil { // Replacing the volume at these paths also makes the images unreachable.
		for _, dir := range [...]string{imagesDir, dataDir} {
			if source := s.findExtraVolumeSource(dir); source != nil {
				sourceJSON, _ := json.Marshal(source) // Encoding a VolumeSource cannot fail.
				location += " " + dir + string(sourceJSON)
			}
		}
	}
	return workload.Guard{
		Name: "backend-" + b.Name, Value: driver + " " + digest.HashStrings(location)[:8], Rule: workload.Keep,
		Remedy: "its images would be out of reach; copy them to another backend, then remove this annotation from the live set",
	}
}
