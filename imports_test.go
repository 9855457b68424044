package setwright_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/setwright/setwright/internal/testutil"
)

const modulePrefix = "github.com/setwright/setwright/"

// readSourceFiles returns the root module's Go files by path, without tests and skippedDirectories.
func readSourceFiles(t *testing.T, skippedDirectories ...string) map[string][]byte {
	t.Helper()
	skippedDirectories = append(skippedDirectories, ".git", "hack", "test", "examples/operator", "internal/testutil")
	root, sources := os.DirFS(testutil.GetRepoPath()), map[string][]byte{}
	err := fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		if slices.Contains(skippedDirectories, name) && entry.IsDir() {
			return fs.SkipDir
		}
		if strings.HasSuffix(name, ".go") && !strings.HasSuffix(name, "_test.go") {
			sources[name] = testutil.Must(fs.ReadFile(root, name))
		}
		return err
	})
	if err != nil || len(sources) < 50 {
		t.Fatalf("read %d source files with error %v, expected at least 50 and no error", len(sources), err)
	}
	return sources
}

// getLayer returns the dependency layer of packagePath: 0 for an internal package, and -1 for
// a package that has no assigned layer.
func getLayer(packagePath string) int {
	topDirectory, _, _ := strings.Cut(packagePath, "/")
	return slices.IndexFunc([][]string{
		{"internal"},
		{"digest", "quote", "validate"},
		{"affinity", "embedded", "env", "probes", "volumes"},
		{"workload"},
		testutil.Registry.GetKinds(),
		{"manifest", "plan", "specfile"},
		{".", "cli"},
		{"cmd", "examples"},
	}, func(layer []string) bool { return slices.Contains(layer, topDirectory) })
}

// checkImport returns the layering rule that importer violates by importing imported, or "" if
// the import is allowed.
func checkImport(importer, imported string) string {
	kinds := testutil.Registry.GetKinds()
	isWorkload := slices.Contains(kinds, importer) || strings.HasPrefix(importer, "examples/")
	switch importerLayer, importedLayer := getLayer(importer), getLayer(imported); {
	case importerLayer < 0 || importedLayer < 0:
		return "every package must have a layer"
	case isWorkload && importedLayer == 0 && imported != "internal/kolla":
		return "a workload may import only public packages and internal/kolla"
	case slices.Contains(kinds, imported) && importer != "cmd/setwright":
		return "generic code and other workloads must not import a workload"
	case importerLayer == 0 && importedLayer > 1:
		return "an internal package may import only leaf packages"
	case importerLayer > 0 && importedLayer > importerLayer:
		return "a package must not import a higher layer"
	}
	return ""
}

func TestImportsRespectPackageLayers(t *testing.T) {
	for name, source := range readSourceFiles(t) {
		for _, spec := range testutil.Must(parser.ParseFile(token.NewFileSet(), name, source, parser.ImportsOnly)).Imports {
			imported, isLocal := strings.CutPrefix(testutil.Must(strconv.Unquote(spec.Path.Value)), modulePrefix)
			if rule := checkImport(path.Dir(name), imported); isLocal && rule != "" {
				t.Errorf("%s imports %s, which violates the layering rule: %s", name, imported, rule)
			}
		}
	}
}

func TestCheckImportReportsViolations(t *testing.T) {
	for _, c := range []struct{ importer, imported, expected string }{
		{"etcd", "internal/metadatakeys", "a workload may import only public packages and internal/kolla"},
		{"glance", "internal/kolla", ""},
		{"cli", "etcd", "generic code and other workloads must not import a workload"},
		{"internal/certs", "workload", "an internal package may import only leaf packages"},
		{"workload", "plan", "a package must not import a higher layer"},
		{"unknown", "workload", "every package must have a layer"},
	} {
		t.Run(c.importer+" imports "+c.imported, func(t *testing.T) {
			if actual := checkImport(c.importer, c.imported); actual != c.expected {
				t.Errorf("checkImport(%q, %q): actual %q, expected %q", c.importer, c.imported, actual, c.expected)
			}
		})
	}
}
