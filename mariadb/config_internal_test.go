package mariadb

import (
	"strings"
	"testing"

	"github.com/setwright/setwright/digest"
)

func TestServerFilesDigestCoversOnlyServerScripts(t *testing.T) {
	if serverFilesDigest != digest.HashMap(baseConfig, serverScripts) {
		t.Fatalf("serverFilesDigest is %s, expected the digest of baseConfig and serverScripts, %s", serverFilesDigest, digest.HashMap(baseConfig, serverScripts))
	}
	var allText string
	for _, text := range serverScripts {
		allText += text
	}
	entryPoints := "prepare.sh member.sh probe.sh override.sh notify.sh"
	for name := range serverScripts {
		if !strings.Contains(allText, "/"+name) && !strings.Contains(entryPoints, name) {
			t.Errorf("serverScripts contains the unreferenced script %s, expected only entry points and the scripts that they reference", name)
		}
	}
}
