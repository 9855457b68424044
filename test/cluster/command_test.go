package cluster

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/manifest"
	"github.com/setwright/setwright/workload"
)

func runCommand(input, program string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Minute)
	defer cancel()
	var stdout, stderr bytes.Buffer
	process := exec.CommandContext(ctx, program, args...)
	process.Stdin, process.Stdout, process.Stderr = strings.NewReader(input), &stdout, &stderr
	if err := process.Run(); err != nil {
		return stdout.String(), fmt.Errorf("%s %.200q: %w\n%s", filepath.Base(program), args, err, &stderr)
	}
	return stdout.String(), nil
}

// runKubectlWithError runs kubectl with args in the test's namespace, with input on stdin, and returns
// an error instead of failing the test.
func (ns *testNamespace) runKubectlWithError(input string, args ...string) (string, error) {
	return runCommand(input, "kubectl", append([]string{"--namespace", ns.namespace}, args...)...)
}

func (ns *testNamespace) runKubectl(args ...string) string {
	ns.Helper()
	return strings.TrimSpace(ns.requireOutput(ns.runKubectlWithError("", args...)))
}

// getObjects returns the objects that kubectl get prints for args.
func (ns *testNamespace) getObjects(args ...string) []workload.Object {
	ns.Helper()
	return testutil.Must(manifest.Read(strings.NewReader(ns.runKubectl(append([]string{"get", "-o", "json"}, args...)...))))
}

// loadExample returns the spec in examples/name, with its namespace replaced by the test's.
func (ns *testNamespace) loadExample(name string) string {
	return strings.ReplaceAll(string(testutil.Must(os.ReadFile(testutil.GetRepoPath("examples", name)))), "demo", ns.namespace)
}

// buildSpec returns the YAML of a spec with kind and name in the test's namespace, with lines
// appended.
func (ns *testNamespace) buildSpec(kind, name string, lines ...string) string {
	return "kind: " + kind + "\nname: " + name + "\nnamespace: " + ns.namespace + "\n" + strings.Join(lines, "\n") + "\n"
}

// installSpec creates new credentials for spec and applies its objects, as the README describes.
func (ns *testNamespace) installSpec(spec string) {
	ns.Helper()
	ns.requireOutput(ns.runKubectlWithError(ns.requireOutput(runCommand(spec, ns.command, "credentials", "--new", "-")), "create", "-f", "-"))
	ns.applySpec(spec)
}

func (ns *testNamespace) applySpec(spec string) {
	ns.Helper()
	ns.requireOutput(ns.runKubectlWithError(ns.requireOutput(runCommand(spec, ns.command, "render", "-")), "apply", "-f", "-"))
}

func (ns *testNamespace) renderObjects(spec string) []workload.Object {
	ns.Helper()
	return testutil.Must(manifest.Read(strings.NewReader(ns.requireOutput(runCommand(spec, ns.command, "render", "-")))))
}

// runWithLiveObjects runs a setwright subcommand on spec, and passes the live objects of kinds as --live.
func (ns *testNamespace) runWithLiveObjects(subcommand, kinds, spec string) (string, error) {
	ns.Helper()
	livePath := filepath.Join(ns.TempDir(), "live.yaml")
	ns.requireNoError(os.WriteFile(livePath, []byte(ns.runKubectl("get", kinds, "-o", "yaml")), 0o600))
	return runCommand(spec, ns.command, subcommand, "--live", livePath, "-")
}

// runPlan returns the output of "setwright plan" for spec.
func (ns *testNamespace) runPlan(spec string) (string, error) {
	ns.Helper()
	return ns.runWithLiveObjects("plan", "sa,cm,svc,netpol,pdb,sts,job,cronjob,pvc,storageclass", spec)
}

// addCredentials creates the credentials that spec requires and that do not exist yet.
func (ns *testNamespace) addCredentials(spec string) {
	ns.Helper()
	ns.requireOutput(ns.runKubectlWithError(ns.requireOutput(ns.runWithLiveObjects("credentials", "secrets", spec)), "apply", "--server-side", "--force-conflicts", "-f", "-"))
}

// deleteWorkload deletes the objects of spec and the PVCs in pvcNames. It keeps the Secrets.
func (ns *testNamespace) deleteWorkload(spec string, pvcNames ...string) {
	ns.Helper()
	ns.requireOutput(ns.runKubectlWithError(ns.requireOutput(runCommand(spec, ns.command, "render", "-")), "delete", "--cascade=foreground", "-f", "-"))
	ns.runKubectl(append([]string{"delete", "pvc", "--ignore-not-found"}, pvcNames...)...)
}

func (ns *testNamespace) applyFixture(text, imageName string) {
	ns.Helper()
	ns.requireOutput(ns.runKubectlWithError(strings.NewReplacer("IMAGE", getImage(imageName), "NAMESPACE", ns.namespace).Replace(text), "apply", "-f", "-"))
}
