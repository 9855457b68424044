package setwright_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/setwright/setwright/internal/testutil"
)

// allowedImports lists the standard packages that pure code may use. A non-empty value
// lists the only names of the package that it may use.
var allowedImports = map[string]string{
	"bytes": "", "cmp": "", "embed": "", "encoding/base64": "", "encoding/binary": "", "encoding/hex": "", "encoding/json": "",
	"encoding/pem": "", "errors": "", "io": "", "iter": "", "maps": "", "math": "", "net/netip": "", "net/url": "", "path": "",
	"reflect": "", "regexp": "", "slices": "", "strconv": "", "strings": "", "unicode": "", "unicode/utf8": "",
	"crypto": "", "crypto/ecdsa": "", "crypto/elliptic": "", "crypto/sha256": "", "crypto/x509/pkix": "",
	"crypto/tls":    "Certificate Config VersionTLS12 X509KeyPair",
	"crypto/x509":   "Certificate CreateCertificate ExtKeyUsage ExtKeyUsageClientAuth ExtKeyUsageServerAuth KeyUsageCertSign KeyUsageCRLSign KeyUsageDigitalSignature MarshalPKCS8PrivateKey NewCertPool ParseCertificate",
	"fmt":           "Errorf Sprint Sprintf Sscanf",
	"net":           "JoinHostPort ParseIP SplitHostPort",
	"text/template": "Must ParseFS",
	"time":          "DateOnly Hour ParseDuration Second Time",
}

// findImpureUses returns the imports and identifiers in the Go file source that can access a
// clock, the environment, a file, the network or randomness.
func findImpureUses(name string, source []byte) (uses []string) {
	file := testutil.Must(parser.ParseFile(token.NewFileSet(), name, source, 0))
	allowedNames := map[string][]string{}
	for _, spec := range file.Imports {
		imported := testutil.Must(strconv.Unquote(spec.Path.Value))
		names, isAllowed := allowedImports[imported]
		switch {
		case imported == "crypto/rand" && (name == "workload/credentials.go" || name == "workload/certificates.go" || name == "internal/certs/certs.go"):
		case strings.HasPrefix(imported, "k8s.io/api") && !strings.Contains(imported, "/util/rand") && !strings.Contains(imported, "/util/uuid"):
		case imported == "k8s.io/utils/ptr" || strings.HasPrefix(imported, "sigs.k8s.io/yaml") || strings.HasPrefix(imported, modulePrefix):
		case !isAllowed || (spec.Name != nil && spec.Name.Name != "_"):
			uses = append(uses, imported)
		case names != "":
			allowedNames[path.Base(imported)] = strings.Fields(names)
		}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		if selector, isSelector := node.(*ast.SelectorExpr); isSelector {
			qualifier, isIdentifier := selector.X.(*ast.Ident)
			if isIdentifier && (selector.Sel.Name == "Now" || (allowedNames[qualifier.Name] != nil && !slices.Contains(allowedNames[qualifier.Name], selector.Sel.Name))) {
				uses = append(uses, qualifier.Name+"."+selector.Sel.Name)
			}
		}
		return true
	})
	return uses
}

func TestLibraryPackagesArePure(t *testing.T) {
	for name, source := range readSourceFiles(t, "cli", "cmd", "manifest/golden") {
		if uses := findImpureUses(name, source); uses != nil {
			t.Errorf("%s uses the impure imports or identifiers %v, expected none", name, uses)
		}
	}
}

func TestFindImpureUsesReportsImportsAndCalls(t *testing.T) {
	const source = `package p; import ("os"; "net"; "time"; "crypto/rand"); var _, _, _ = time.Since, net.LookupHost, metav1.Now`
	const expected = "os crypto/rand time.Since net.LookupHost metav1.Now"
	if actual := strings.Join(findImpureUses("p.go", []byte(source)), " "); actual != expected {
		t.Errorf("findImpureUses: actual %q, expected %q", actual, expected)
	}
}
