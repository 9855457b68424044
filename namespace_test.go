package setwright_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/manifest"
)

// A copy of the objects in another namespace must not connect to the original pods.
func TestObjectsDoNotAddressTheirOwnNamespace(t *testing.T) {
	const infinispanSpec = "kind: infinispan\nversion: 16.0.7\n"
	// INTERNAL_NAMES lists host names that Glance accepts in requests, and
	// sites.peers.NAMESPACE is a property name. Neither is a connection target.
	allowedPattern := regexp.MustCompile(`(?s)name: INTERNAL_NAMES.*?\*\.\S+|sites\.peers\.original`)
	for name, spec := range map[string]string{
		"infinispan":       infinispanSpec,
		"infinispan sites": infinispanSpec + "sites: {name: a, remotes: [{name: b, clusterName: b}, {name: c, namespace: other}]}",
		"glance":           "kind: glance\nimage: a:1\nnoAuthentication: true\ndatabase: {host: db, password: {secretName: db}, plaintext: true}",
		"provider":         "kind: provider\nimage: a:1",
	} {
		t.Run(name, func(t *testing.T) {
			objects := testutil.Must(testutil.ParseSpecs(t, "name: a\nnamespace: original\n"+spec)[0].BuildObjects())
			for _, object := range objects {
				object.SetNamespace("copy")
			}
			for line := range strings.Lines(allowedPattern.ReplaceAllString(string(testutil.Must(manifest.YAML(objects...))), "")) {
				if strings.Contains(line, "original") {
					t.Errorf("the objects copied to another namespace contain the line %q, expected no reference to the namespace \"original\"", line)
				}
			}
		})
	}
}
