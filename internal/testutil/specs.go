package testutil

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/glance"
	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/manifest/golden"
	"github.com/setwright/setwright/mariadb"
	"github.com/setwright/setwright/provider"
	"github.com/setwright/setwright/specfile"
	"github.com/setwright/setwright/workload"
)

const goldenSuffix = ".golden.yaml"

// Registry contains every workload kind of this module.
var Registry = workload.NewRegistry(&etcd.Spec{}, &glance.Spec{}, &infinispan.Spec{}, &mariadb.Spec{}, &provider.Spec{})

// GetRepoPath returns the absolute path of the file whose path relative to the repository root
// consists of elements.
func GetRepoPath(elements ...string) string {
	_, sourcePath, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(sourcePath), "..", "..", filepath.Join(elements...))
}

// Must returns value, and panics if err is not nil.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// ParseSpecs decodes the text of a spec file, without validating the specs.
func ParseSpecs(t testing.TB, text string) []workload.Workload {
	t.Helper()
	var specs []workload.Workload
	for document := range Must(specfile.Read(strings.NewReader(text), Registry)).DecodeDocuments() {
		if len(document.Errors) > 0 {
			t.Fatalf("decoding the spec returned %v, expected no error:\n%s", document.Errors, text)
		}
		specs = append(specs, document.Workload)
	}
	return specs
}

// ParseSpec returns the first spec in text, which must have the type S.
func ParseSpec[S any](t testing.TB, text string) S {
	t.Helper()
	return *any(ParseSpecs(t, text)[0]).(*S)
}

// Case is a spec file in testdata.
type Case struct {
	// Name is the file's path relative to testdata, without the extension.
	Name string
	// Text is the file's content.
	Text string
}

// LoadCases returns the cases whose Name starts with prefix, such as a kind.
func LoadCases(t testing.TB, prefix string) []Case {
	t.Helper()
	var cases []Case
	testdata := os.DirFS(GetRepoPath("testdata"))
	err := fs.WalkDir(testdata, ".", func(path string, _ fs.DirEntry, err error) error {
		kind, _, _ := strings.Cut(path, "/")
		name, isYAML := strings.CutSuffix(path, ".yaml")
		if isYAML && !strings.HasSuffix(path, goldenSuffix) && slices.Contains(Registry.GetKinds(), kind) && strings.HasPrefix(path, prefix) {
			cases = append(cases, Case{Name: name, Text: string(Must(fs.ReadFile(testdata, path)))})
		}
		return err
	})
	if err != nil || len(cases) == 0 {
		t.Fatalf("found %d cases for testdata/%s* with error %v, expected at least one case and no error", len(cases), prefix, err)
	}
	return cases
}

// AssertGolden compares the objects of each case of kind with its golden file.
func AssertGolden(t *testing.T, kind string) {
	for _, c := range LoadCases(t, kind) {
		t.Run(c.Name, func(t *testing.T) {
			golden.Assert(t, GetRepoPath("testdata", c.Name+goldenSuffix), Must(ParseSpecs(t, c.Text)[0].BuildObjects())...)
		})
	}
}
