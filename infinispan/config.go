package infinispan

import (
	"cmp"
	"embed"
	"fmt"
	"maps"
	"strings"
	"text/template"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/embedded"
	"github.com/setwright/setwright/quote"
)

var (
	//go:embed files templates
	embeddedFS embed.FS

	staticFiles = embedded.ReadFiles(embeddedFS, "files", nil)
	templates   = template.Must(template.ParseFS(embeddedFS, "templates/*"))
	// staticFilesDigest is the hash of the files and templates that every server pod uses.
	staticFilesDigest = embedded.HashFiles(embedded.ReadFiles(embeddedFS, "templates", staticFiles), downloadScript)
)

// settings is the input of templates/infinispan.xml. Validation accepts only values that
// need no escaping in XML or in the server's ${property} syntax.
//
// The pod template contains a hash of fmt.Sprint(settings), so adding, removing or
// reordering fields restarts pods.
type settings struct {
	Name, Series                                   string
	Keystore, Truststore                           string // "", "PEM" or "PKCS12"
	Alias                                          string
	MemberTLS                                      bool
	PasswordLogin, CertificateLogin, Authorization bool
	CacheBytes                                     int64
	CacheOwners                                    int32
	Relay                                          []relaySettings // at most one; fmt.Sprint would print a pointer as its address
}

func (b *clusterBuilder) buildSettings() settings {
	s, t := b.spec, b.spec.TLS
	result := settings{
		Name: s.Name, Series: b.Version().FormatSeries(), MemberTLS: !s.MemberTLS.Disabled,
		PasswordLogin: s.usesPasswordLogin(), CertificateLogin: t.ClientCertificates == Authenticate,
		Authorization: !s.NoAuthentication && !s.NoAuthorization,
	}
	switch {
	case t.Keystore != nil:
		result.Keystore, result.Alias = "PKCS12", t.Keystore.Alias
	case !t.Disabled:
		result.Keystore = "PEM"
	}
	switch {
	case t.Trust != nil && t.Trust.PKCS12:
		result.Truststore = "PKCS12"
	case t.ClientCertificates != "":
		result.Truststore = "PEM"
	}
	if s.Cache != nil {
		result.CacheBytes, result.CacheOwners = s.getCacheBytes(), cmp.Or(s.Cache.Owners, 2)
	}
	if s.Sites != nil {
		result.Relay = []relaySettings{b.buildRelaySettings()}
	}
	return result
}

// listConfigHashInputs returns the configuration that servers read only at startup. It
// uses the template's input, because rendering the template is much slower.
func (b *clusterBuilder) listConfigHashInputs() []string {
	return []string{staticFilesDigest, fmt.Sprint(b.buildSettings()), b.spec.formatUserList(), quote.NormalizeText(b.spec.Config)}
}

func (b *clusterBuilder) buildConfigMap() *corev1.ConfigMap {
	data := maps.Clone(staticFiles)
	data["infinispan.xml"] = b.renderTemplate("infinispan.xml", b.buildSettings())
	data["log4j2.xml"] = b.renderTemplate("log4j2.xml", b.spec.Logging)
	data["users"] = b.spec.formatUserList()
	if name := b.spec.getOverlayFileName(); name != "" {
		data[name] = quote.NormalizeText(b.spec.Config)
	}
	return b.ConfigMap(b.spec.Name+configSuffix, data)
}

func (b *clusterBuilder) renderTemplate(name string, values any) string {
	var text strings.Builder
	if err := templates.ExecuteTemplate(&text, name, values); err != nil {
		b.Refuse(field.InternalError(field.NewPath("config"), err))
	}
	return text.String()
}

// getOverlayFileName returns the file name for s.Config, or "" if it is empty. The server
// selects the parser by the extension.
func (s *Spec) getOverlayFileName() string {
	switch text := strings.TrimSpace(quote.NormalizeText(s.Config)); {
	case text == "":
		return ""
	case text[0] == '<':
		return "overlay.xml"
	case text[0] == '{':
		return "overlay.json"
	}
	return "overlay.yaml"
}
