package glance

import (
	"cmp"
	"embed"
	"maps"
	"net"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/embedded"
	"github.com/setwright/setwright/quote"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

const (
	defaultKeystonePasswordKey = "GlancePassword"
	swiftFile                  = "swift.conf"
	// hostToolsScript is a script that only privileged pods mount.
	hostToolsScript = "run-on-host.sh"
	// syncScript is run only by the db-sync Job.
	syncScript = "sync_database.py"
)

var (
	//go:embed files scripts
	embeddedFS embed.FS

	staticFiles = embedded.ReadFiles(embeddedFS, "files", nil)
	// staticFilesDigest is the hash of the files that every server pod uses.
	staticFilesDigest = embedded.HashFiles(staticFiles, hostToolsScript, syncScript)
	// inlineScripts are inlined in the pod template, because launcher kolla has no generated
	// ConfigMap.
	inlineScripts = embedded.InlineScripts(embedded.ReadFiles(embeddedFS, "scripts", nil))
)

// configWriter accumulates the generated part of Glance's configuration.
type configWriter struct {
	text           strings.Builder
	currentSection string
	// secretOptions contains a line "SECTION OPTION" for each value that files/configure.py
	// reads from a Secret. secretSources has the corresponding projections.
	secretOptions strings.Builder
	secretSources []corev1.SecretProjection
}

func (c *configWriter) startSection(name string) {
	c.currentSection = name
	c.text.WriteString("\n[" + name + "]\n")
}

// setOptions writes alternating option names and values to the current section.
// It omits options whose value is empty.
func (c *configWriter) setOptions(namesAndValues ...string) {
	for pair := range slices.Chunk(namesAndValues, 2) {
		if name, value := pair[0], pair[1]; value != "" {
			c.text.WriteString(name + " = " + quote.EscapeOsloConfigValue(value) + "\n")
		}
	}
}

// setSecretOption records that the init container reads the value of option from the Secret
// key source. defaultKey applies if source.Key is empty.
func (c *configWriter) setSecretOption(option string, source volumes.SecretKey, defaultKey string) {
	c.secretOptions.WriteString(c.currentSection + " " + option + "\n")
	c.secretSources = append(c.secretSources, source.BuildProjection(c.currentSection+"."+option, defaultKey))
}

func (a *apiBuilder) buildConfigMap() *corev1.ConfigMap {
	if a.spec.Launcher == workload.Kolla {
		return nil
	}
	generated, data := a.generateConfig(), maps.Clone(staticFiles)
	data["generated.conf"], data["secrets"], data["custom.conf"] = generated.text.String(), generated.secretOptions.String(), a.buildCustomConfig()
	if k := a.spec.Keystone; k != nil && slices.ContainsFunc(a.spec.Backends, func(b Backend) bool { return b.Swift != nil }) {
		data[swiftFile] = k.buildSwiftConfig()
	}
	return a.ConfigMap(a.spec.Name+configSuffix, data)
}

func (a *apiBuilder) buildCustomConfig() string {
	return "[DEFAULT]\n" + quote.NormalizeText(a.spec.Config)
}

func (a *apiBuilder) generateConfig() *configWriter {
	s, c, backends := a.spec, &configWriter{}, a.spec.getSortedBackends()
	enabled, supportsCloning := make([]string, len(backends)), false
	for i, b := range backends {
		driver, _ := b.getDriverAndLocation()
		enabled[i], supportsCloning = b.Name+":"+driver, supportsCloning || b.RBD != nil || b.Cinder != nil
	}
	c.startSection("DEFAULT")
	c.setOptions("enabled_backends", strings.Join(enabled, ","))
	// Nova and Cinder require an image's location to clone the image. A location can contain a
	// store's password, so an API with a public endpoint does not expose it.
	if supportsCloning && !a.servesEndpoint(public) {
		c.setOptions("show_image_direct_url", "true", "show_multiple_locations", "true")
	}
	var flavor []string
	if s.Keystone != nil {
		flavor = append(flavor, "keystone")
	}
	if s.ImageCache != nil {
		flavor = append(flavor, "cachemanagement")
		c.setOptions("image_cache_dir", cacheDir, "image_cache_max_size", strconv.FormatInt(s.ImageCache.Size.Value()/10*9, 10))
	}
	c.startSection("paste_deploy")
	c.setOptions("flavor", strings.Join(flavor, "+"))
	if s.Keystone != nil {
		s.Keystone.writeConfig(c)
	}
	c.startSection("glance_store")
	c.setOptions("default_backend", cmp.Or(s.DefaultBackend, backends[0].Name))
	for _, b := range backends {
		b.writeConfig(c, s.Keystone)
	}
	if s.Privileged {
		c.startSection("os_brick")
		c.setOptions("lock_path", brickLockDir)
	}
	return c
}

func (k *Keystone) getUser() string    { return cmp.Or(k.User, "glance") }
func (k *Keystone) getProject() string { return cmp.Or(k.Project, "service") }
func (k *Keystone) getDomain() string  { return cmp.Or(k.Domain, "Default") }

func (k *Keystone) writeConfig(c *configWriter) {
	c.startSection("keystone_authtoken")
	c.setOptions("auth_type", "password", "auth_url", k.URL, "www_authenticate_uri", cmp.Or(k.PublicURL, k.URL),
		"username", k.getUser(), "project_name", k.getProject(), "user_domain_name", k.getDomain(), "project_domain_name", k.getDomain(),
		"region_name", k.Region, "memcached_servers", strings.Join(k.MemcachedServers, ","), "cafile", trustedCAFile,
		// Without service_type, application credentials with access rules receive HTTP status
		// 401.
		"service_type", "image", "service_token_roles_required", "true")
	c.setSecretOption("password", k.Password, defaultKeystonePasswordKey)
}

// buildSwiftConfig returns swift.conf without the password, which files/configure.py adds
// in the pod. The generated configuration has the same values, so a change restarts the
// pods.
func (k *Keystone) buildSwiftConfig() string {
	formatOption := func(option, value string) string {
		return option + ` = "` + strings.ReplaceAll(value, "%", "%%") + "\"\n"
	}
	return "[ref1]\nauth_version = 3\n" + formatOption("auth_address", k.URL) + formatOption("user", k.getProject()+":"+k.getUser()) +
		formatOption("user_domain_name", k.getDomain()) + formatOption("project_domain_name", k.getDomain())
}

// buildURL returns the SQLAlchemy URL without the password, which files/configure.py adds
// in the pod.
func (d *Database) buildURL() string {
	url := "mysql+pymysql://" + cmp.Or(d.User, "glance") + "@" + net.JoinHostPort(d.Host, strconv.Itoa(int(cmp.Or(d.Port, 3306)))) +
		"/" + cmp.Or(d.Name, "glance")
	if d.Plaintext {
		return url
	}
	return url + "?ssl_ca=" + tlsDir + "/database/" + volumes.CAFile
}
