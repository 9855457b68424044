package cluster

import (
	"os"
	"strings"
	"testing"

	"github.com/setwright/setwright/internal/testutil"
)

// The test tags the test/testbed images with their public names, so that the README's commands run
// unchanged.
func TestReadmeRunsOnACluster(t *testing.T) {
	ns := newParallelNamespace(t)
	ns.skipUnlessTestbed()
	for name, publicName := range map[string]string{"etcd": "gcr.io/etcd-development/etcd:v3.6.17", "busybox": "docker.io/library/busybox:1.37.0-musl"} {
		ns.requireOutput(runCommand("", "ctr", "images", "tag", "--force", getImage(name), publicName))
	}
	_, section, _ := strings.Cut(string(testutil.Must(os.ReadFile(testutil.GetRepoPath("README.md")))), "## Run it on a cluster")
	t.Cleanup(func() { _, _ = runCommand("", "kubectl", "delete", "namespace", "demo", "--wait=false") })
	commands := strings.TrimPrefix(strings.Split(section, "```")[1], "sh")
	ns.requireNoError(checkContains(ns.requireOutput(runCommand("", "bash", "-euo", "pipefail", "-c", `cd "$0"`+commands, testutil.GetRepoPath())), "OK"))
}
