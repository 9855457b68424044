package cli_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/setwright/setwright/cli"
	"github.com/setwright/setwright/examples/valkey"
	"github.com/setwright/setwright/workload"
)

// failingSpec is a workload whose BuildObjects returns an error that is not an Aggregate, as a
// custom workload may.
type failingSpec struct{ valkey.Spec }

func (*failingSpec) DeepCopyWorkload() workload.Workload { return &failingSpec{} }

func (*failingSpec) BuildObjects() ([]workload.Object, error) {
	return nil, errors.New("invalid template")
}

func TestRenderReportsAnyErrorOfBuildObjects(t *testing.T) {
	var output strings.Builder
	status := cli.Command{
		Name: "custom", Registry: workload.NewRegistry(&failingSpec{}),
		Stdin: strings.NewReader("{kind: valkey, name: a, namespace: b}"), Stdout: &output, Stderr: &output,
	}.Run([]string{"render", "-"})
	if expected := "-:1: valkey b/a: invalid template\n"; status != 2 || output.String() != expected {
		t.Errorf("exit status %d and output %q, expected 2 and %q", status, output.String(), expected)
	}
}

func TestRenderPrintsWarningsWithTheirLocation(t *testing.T) {
	_, stderr, status := runCommand(minimalSpec+"storage: {deleteWithWorkload: true}", "render", "-")
	const expected = "-:1: etcd demo/store: warning: storage.deleteWithWorkload: deleting the workload deletes its data\n"
	if status != 0 || !strings.Contains(stderr, expected) {
		t.Errorf("exit status %d and stderr %q, expected 0 and %q", status, stderr, expected)
	}
}
