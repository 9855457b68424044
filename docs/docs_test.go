package docs

import (
	"io/fs"
	"os"
	"path"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/setwright/setwright/internal/jsonfields"
	"github.com/setwright/setwright/internal/testutil"
)

// readFiles returns the contents of the repository's files whose names end in extension, keyed
// by path.
func readFiles(t *testing.T, extension string) map[string]string {
	root, texts := os.DirFS(testutil.GetRepoPath()), map[string]string{}
	err := fs.WalkDir(root, ".", func(name string, _ fs.DirEntry, err error) error {
		if path.Ext(name) == extension {
			texts[name] = string(testutil.Must(fs.ReadFile(root, name)))
		}
		return err
	})
	if err != nil || len(texts) == 0 {
		t.Fatalf("found %d %s files with error %v, expected at least one file and no error", len(texts), extension, err)
	}
	return texts
}

func visitCodeBlocks(t *testing.T, language string, visit func(page, block string)) {
	count := 0
	for page, text := range readFiles(t, ".md") {
		for _, match := range regexp.MustCompile("(?s)```"+language+"\r?\n(.*?)```").FindAllStringSubmatch(text, -1) {
			count++
			visit(page, match[1])
		}
	}
	if count == 0 {
		t.Errorf("found 0 %s code blocks, expected at least one", language)
	}
}

func normalizeWhitespace(text string) string { return strings.Join(strings.Fields(text), " ") }

func TestEachGoBlockIsInACompiledFile(t *testing.T) {
	var allSources strings.Builder
	for _, source := range readFiles(t, ".go") {
		allSources.WriteString(normalizeWhitespace(source))
	}
	visitCodeBlocks(t, "go", func(page, block string) {
		if !strings.Contains(allSources.String(), normalizeWhitespace(block)) {
			t.Errorf("%s: this code block is in no Go file, expected a verbatim copy in one:\n%s", page, block)
		}
	})
}

func TestEachSpecRenders(t *testing.T) {
	visitCodeBlocks(t, "yaml", func(page, block string) {
		if _, err := testutil.ParseSpecs(t, block)[0].BuildObjects(); err != nil {
			t.Errorf("%s: BuildObjects returned %v for a YAML block, expected no error", page, err)
		}
	})
}

func TestEachLinkTargetExists(t *testing.T) {
	for page, text := range readFiles(t, ".md") {
		for _, match := range regexp.MustCompile(`\]\(([^):#]+)[#)]`).FindAllStringSubmatch(text, -1) {
			if _, err := os.Stat(testutil.GetRepoPath(path.Dir(page), match[1])); err != nil {
				t.Errorf("%s: link target %s: %v; expected an existing file", page, match[1], err)
			}
		}
	}
}

func TestEachFieldIsInTheManual(t *testing.T) {
	pages := readFiles(t, ".md")
	for _, kind := range testutil.Registry.GetKinds() {
		manual := pages["docs/"+kind+".md"] + pages["docs/spec.md"] + pages["docs/credentials.md"] + pages["docs/backups.md"]
		var visitType func(reflect.Type)
		visitType = func(spec reflect.Type) {
			for spec.Kind() == reflect.Pointer || spec.Kind() == reflect.Slice {
				spec = spec.Elem()
			}
			if spec.Kind() != reflect.Struct || !strings.Contains(spec.PkgPath(), "setwright") || spec.Name() == "Override" {
				return
			}
			for name, field := range jsonfields.All(spec) {
				if visitType(field.Type); !regexp.MustCompile("[`.{]" + name + "[`.:]").MatchString(manual) {
					t.Errorf("%s: field %s.%s is undocumented, expected its name in the manual", kind, spec.Name(), name)
				}
			}
		}
		visitType(reflect.TypeOf(testutil.Registry.NewWorkload(kind)))
	}
}
