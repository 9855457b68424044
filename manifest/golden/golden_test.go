package golden_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/manifest/golden"
	"github.com/setwright/setwright/workload"
)

type failureRecorder struct{ failures []string }

func (*failureRecorder) Helper() {}
func (r *failureRecorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func Example() {
	t := &failureRecorder{} // A test passes its *testing.T.
	objects, err := etcd.Objects(etcd.Spec{Spec: workload.Spec{Name: "store", Namespace: "demo", Version: "3.6.17"}})
	if err != nil {
		panic(err)
	}
	golden.Assert(t, "../../testdata/etcd/minimal.golden.yaml", objects...)
	fmt.Println(len(t.failures), "failures")
	// Output: 0 failures
}

// collectFailures returns the failure messages of Assert for the golden file at path and a
// ConfigMap that contains value.
func collectFailures(path, value string) string {
	recorder := &failureRecorder{}
	golden.Assert(recorder, path, &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Data: map[string]string{"color": value}})
	return strings.Join(recorder.failures, "\n")
}

const goldenText = "---\napiVersion: v1\ndata:\n  color: red\nkind: ConfigMap\nmetadata:\n  name: a\n"

func TestAssertWritesFileOnlyWhenUpdateVariableIsSet(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "a.yaml")
	t.Setenv(golden.UpdateVariable, "")
	if actual := collectFailures(path, "red"); !strings.HasSuffix(actual, "To write it, set SETWRIGHT_UPDATE_GOLDEN=1.") {
		t.Errorf("failure message for a missing file is %q, expected it to end with the hint SETWRIGHT_UPDATE_GOLDEN=1", actual)
	}
	t.Setenv(golden.UpdateVariable, "1")
	if actual := collectFailures(path, "red"); actual != "" {
		t.Fatalf("Assert reported %q, expected no failure", actual)
	}
	if actual := string(testutil.Must(os.ReadFile(path))); actual != goldenText {
		t.Errorf("golden file content: actual %q, expected %q", actual, goldenText)
	}
}

func TestAssertComparesFileContent(t *testing.T) {
	t.Setenv(golden.UpdateVariable, "")
	for name, c := range map[string]struct {
		text, value        string
		expectedSubstrings []string
	}{
		"identical":            {goldenText, "red", nil},
		"different formatting": {"\ufeff# reviewed\r\n" + strings.ReplaceAll(goldenText, "\n", "\r\n") + "---\r\n", "red", nil},
		"different value":      {goldenText, "blue", []string{"objects differ from", "red", "blue"}},
		"unknown field":        {goldenText + "unknown: field\n", "red", []string{"objects differ from", "unknown: field"}},
		"invalid YAML":         {"a: [", "red", []string{"golden file", "yaml: line 1"}},
	} {
		t.Run(name, func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "a.yaml")
			if err := os.WriteFile(path, []byte(c.text), 0o600); err != nil {
				t.Fatalf("writing %s: %v", path, err)
			}
			actual := collectFailures(path, c.value)
			if c.expectedSubstrings == nil && actual != "" {
				t.Errorf("Assert reported %q, expected no failure", actual)
			}
			for _, expected := range c.expectedSubstrings {
				if !strings.Contains(actual, expected) {
					t.Errorf("Assert reported %q, expected it to contain %q", actual, expected)
				}
			}
		})
	}
}
