package cli_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/setwright/setwright/cli"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/manifest"
)

const minimalSpec = "kind: etcd\nname: store\nnamespace: demo\nversion: 3.6.17\n"

func runCommand(input string, args ...string) (stdout, stderr string, status int) {
	var stdoutBuffer, stderrBuffer bytes.Buffer
	status = cli.Command{Name: "setwright", Registry: testutil.Registry, Stdin: strings.NewReader(input), Stdout: &stdoutBuffer, Stderr: &stderrBuffer}.Run(args)
	return stdoutBuffer.String(), stderrBuffer.String(), status
}

func assertSuccess(t *testing.T, input string, args ...string) string {
	t.Helper()
	stdout, stderr, status := runCommand(input, args...)
	if status != 0 || stdout == "" {
		t.Fatalf("command %v: exit status %d and %d bytes on stdout, expected 0 and non-empty stdout; stderr: %s", args, status, len(stdout), stderr)
	}
	return stdout
}

// assertFailure checks that the command exits with status 2, no output, and each of expected
// in stderr.
func assertFailure(t *testing.T, input string, args []string, expected ...string) {
	t.Helper()
	stdout, stderr, status := runCommand(input, args...)
	for _, text := range expected {
		if status != 2 || stdout != "" || !strings.Contains(stderr, text) {
			t.Errorf("command %v with stdin %.80q: exit status %d and %d bytes on stdout, expected 2, empty stdout and %q in stderr:\n%.2000s", args, input, status, len(stdout), text, stderr)
		}
	}
}

func writeTempFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "live.yaml")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatalf("writing %s: %v", path, err)
	}
	return path
}

func TestCredentialsCopiesTheCABundleFromLive(t *testing.T) {
	for name, c := range map[string]struct{ spec, source string }{
		"cert-manager":    {"certManager: {issuerName: i}", "store-client-tls"},
		"own certificate": {"tls: {server: {secretName: s}, client: {secretName: c, ca: {secretName: own}}}", "own"},
	} {
		t.Run(name, func(t *testing.T) {
			ca := testutil.NewCA("root", nil)
			source := string(testutil.Must(manifest.YAML(ca.BuildSecret("demo", c.source, nil, ca.CertPEM))))
			first := assertSuccess(t, minimalSpec+c.spec, "credentials", "--live", writeTempFile(t, source), "-")
			if !strings.Contains(first, "name: store-ca.crt\n") {
				t.Fatalf("stdout lacks the expected Secret store-ca.crt:\n%s", first)
			}
			live := strings.Replace(first, "name: store-ca.crt\n", "name: store-ca.crt\n  resourceVersion: \"7\"\n", 1)
			if second := assertSuccess(t, minimalSpec+c.spec, "credentials", "--live", writeTempFile(t, source+"---\n"+live), "-"); !strings.Contains(second, `resourceVersion: "7"`) {
				t.Errorf("stdout lacks the expected resourceVersion 7 of the live Secret store-ca.crt:\n%s", second)
			}
		})
	}
}

func TestRenderAcceptsEveryExample(t *testing.T) {
	for _, path := range testutil.Must(filepath.Glob("../examples/*.yaml")) {
		asYAML := assertSuccess(t, "", "render", path)
		objects := testutil.Must(manifest.Read(strings.NewReader(assertSuccess(t, "", "render", path, "-o", "json"))))
		if actual := string(testutil.Must(manifest.YAML(objects...))); actual != asYAML {
			t.Errorf("render %s: the JSON output decodes to\n%s\nexpected the YAML output\n%s", path, actual, asYAML)
		}
		assertSuccess(t, "", "credentials", "--new", path)
	}
}

func TestRenderReportsAllErrorsAndPrintsNoObjects(t *testing.T) {
	assertFailure(t, minimalSpec+`---
kind: etcd
name: `+strings.Repeat("a", 53)+`
namespace: demo
version: 3.6.17
replicas: 2.5
storage: {size: 10GB, classname: fast}
labels: {a: b, a: c}
extraMounts: [{volumes: [{name: x, emptyDir: {}}], mounts: [{name: x, mountPath: /var/run/etcd}]}]
`, []string{"render", "-"}, "-:6: etcd demo/", "name: Invalid value", "replicas: Invalid value", `storage.size: Invalid value: "10GB"`,
		"storage.classname: Forbidden: unknown key (line 11); did you mean className?", "labels.a: Forbidden: repeated key",
		"extraMounts[0].mounts[0].mountPath")
}

func TestRenderAcceptsEquivalentEncodings(t *testing.T) {
	expected := assertSuccess(t, minimalSpec, "render", "-")
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(minimalSpec, "\n", "\r\n"),
		"---\n# nothing\n---\n" + minimalSpec + "storage:\n...\n---\n",
		"{\n\t\"kind\": \"etcd\", \"name\": \"store\",\n\t\"namespace\": \"demo\", \"version\": \"3.6.17\"\n}",
		"<<: {kind: etcd, name: other}\nname: store\nnamespace: demo\nversion: 3.6.17",
	} {
		if actual := assertSuccess(t, text, "render", "-"); actual != expected {
			t.Errorf("render of %q:\nactual\n%s\nexpected\n%s", text, actual, expected)
		}
	}
}

func TestRenderPreservesScalarsInStringFields(t *testing.T) {
	stdout := assertSuccess(t, minimalSpec+"labels: {a: 1.10, b: no, c: 007}", "render", "-")
	for _, expected := range []string{`a: "1.10"`, `b: "no"`, `c: "007"`} {
		if !strings.Contains(stdout, expected) {
			t.Errorf("stdout lacks the expected label %s:\n%s", expected, stdout)
		}
	}
}

func TestRenderDecodesJSONEscapes(t *testing.T) {
	const spec = `{"kind": "etcd", "name": "a", "namespace": "b", "version": "3.6.17", "annotations": {"a\/b": "\ud83d\ude00 \\/"}}`
	if stdout := assertSuccess(t, spec, "render", "-o", "json", "-"); !strings.Contains(stdout, `"a/b": "😀 \\/"`) {
		t.Errorf("stdout lacks the expected annotation a/b with decoded escapes:\n%s", stdout)
	}
}

func TestPlanExitStatusReflectsTheSteps(t *testing.T) {
	const spec = "{kind: etcd, name: a, namespace: b, version: 3.6.17%s}"
	live := writeTempFile(t, assertSuccess(t, fmt.Sprintf(spec, ""), "render", "-"))
	for extraFields, expected := range map[string]struct {
		status int
		text   string
	}{"": {0, ""}, ", podLabels: {x: z}": {1, `"restartsPods": true`}, ", replicas: 5": {2, `"action": "refuse"`}} {
		if stdout, stderr, status := runCommand(fmt.Sprintf(spec, extraFields), "plan", "--live", live, "-o", "json", "-"); status != expected.status || !strings.Contains(stdout, expected.text) {
			t.Errorf("plan with %q: exit status %d, expected %d and %q in stdout:\n%s%s", extraFields, status, expected.status, expected.text, stdout, stderr)
		}
	}
	assertFailure(t, fmt.Sprintf(spec, ""), []string{"plan", "--live", writeTempFile(t, ""), "-"}, "is empty")
}

func TestRenderRejectsMalformedInput(t *testing.T) {
	aliasBomb := minimalSpec + "podTemplatePatch:\n  a0: &a0 [x, x, x, x, x, x, x, x, x, x]\n"
	for i := '1'; i <= '9'; i++ {
		aliasBomb += "  a" + string(i) + ": &a" + string(i) + " [" + strings.Repeat("*a"+string(i-1)+", ", 10) + "]\n"
	}
	for text, expected := range map[string]string{
		"":                                    "contains no spec",
		"kind: redis":                         "kind: Unsupported value",
		"- a":                                 "must be a mapping",
		minimalSpec + "storage:\n\tsize: 1Gi": "line 6 is indented with a tab",
		"```yaml\n" + minimalSpec:             "line 1 is a Markdown fence",
		"kind:\u00a0etcd\nname: a":            "line 1 has a no-break space",
		"a: [":                                "line 1",
		minimalSpec + "---\n" + minimalSpec:   "which the spec at line 1 also generates",
		minimalSpec + "quota: 1e999999999":    "quota: Invalid value",
		aliasBomb:                             "limit of 200000 values, with its aliases expanded",
		minimalSpec + "podTemplatePatch: [" + strings.Repeat("a,", 250_000) + "]":                "limit of 200000 values",
		minimalSpec + "podTemplatePatch: " + strings.Repeat("[", 200) + strings.Repeat("]", 200): "limit of 100 levels",
		minimalSpec + "image: " + strings.Repeat("a", 3<<20):                                     "limit of 2 MiB",
		strings.Repeat("#\n", 17<<20):                                                            "limit of 32 MiB",
	} {
		t.Run(expected, func(t *testing.T) { assertFailure(t, text, []string{"render", "-"}, expected) })
	}
}

func TestRenderLimitsAliasExpansionSize(t *testing.T) {
	// 100 aliases of a 64 KiB scalar exceed the byte limit, but not the limit on the number of
	// decoded values.
	spec := minimalSpec + "podTemplatePatch:\n  a: &a " + strings.Repeat("x", 64<<10) + "\n  b: [" + strings.Repeat("*a, ", 100) + "]\n"
	assertFailure(t, spec, []string{"render", "-"}, "document: Invalid value: aliases expand the file beyond 4 MiB plus 20 times its size (line 6)")
}

func TestRunRejectsInvalidArguments(t *testing.T) {
	for args, expected := range map[string]string{
		"": "usage", "build": "unknown command", "render": "FILE is missing", "render - -": "one FILE", "render -o xml -": "yaml or json",
		"render nowhere.yaml": "nowhere.yaml", "credentials -": "--new", "credentials --new --live x -": "--new",
		"plan -": "--live is required", "render --live x -": "flag provided but not defined: -live",
		"credentials --live - -": "standard input", "credentials --live " + os.DevNull + " -": "is empty",
	} {
		t.Run(args, func(t *testing.T) { assertFailure(t, minimalSpec, strings.Fields(args), expected) })
	}
	assertSuccess(t, "", "render", "-h")
}

func TestCredentialsReusesLiveSecrets(t *testing.T) {
	first := assertSuccess(t, minimalSpec, "credentials", "--new", "-")
	if assertSuccess(t, minimalSpec, "credentials", "--live", writeTempFile(t, first), "-") != first {
		t.Error("the output of credentials --live differs from the live Secrets, expected identical output")
	}
}

func TestCredentialsRejectsLiveWithoutTheNamespace(t *testing.T) {
	otherNamespaceSecrets := assertSuccess(t, strings.Replace(minimalSpec, "demo", "other", 1), "credentials", "--new", "-")
	for _, live := range []string{"{apiVersion: v1, kind: List, items: []}", otherNamespaceSecrets} {
		if stdout, stderr, status := runCommand(minimalSpec, "credentials", "--live", writeTempFile(t, live), "-"); status != 2 || stdout != "" || !strings.Contains(stderr, "--new") {
			t.Errorf("exit status %d, %d bytes on stdout and stderr %q; expected 2, empty stdout and --new in stderr", status, len(stdout), stderr)
		}
	}
	assertSuccess(t, minimalSpec, "credentials", "--live", writeTempFile(t, "{apiVersion: v1, kind: Secret, metadata: {name: any, namespace: demo}}"), "-")
}

func TestCredentialsSharesACABetweenSpecs(t *testing.T) {
	shared := minimalSpec + "caSecretName: store-ca\n"
	other := strings.Replace(shared, "name: store", "name: other", 1)
	for _, text := range []string{shared + "---\n" + other, minimalSpec + "---\n" + other, other + "---\n" + minimalSpec} {
		first := assertSuccess(t, text, "credentials", "--new", "-")
		// Verification fails if a different CA signed the certificate.
		if assertSuccess(t, text, "credentials", "--live", writeTempFile(t, first), "-") != first {
			t.Errorf("specs %q: the output of credentials --live differs from the live Secrets, expected identical output", text)
		}
	}
}

func FuzzRender(f *testing.F) {
	for _, c := range testutil.LoadCases(f, "") {
		f.Add(c.Text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if stdout, stderr, status := runCommand(text, "render", "-"); (status == 0) == (stdout == "") || (status != 0 && stderr == "") {
			t.Errorf("exit status %d, %d bytes on stdout and stderr %q; expected status 0 with stdout, or another status with only stderr", status, len(stdout), stderr)
		}
	})
}
