package cluster

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/setwright/setwright/internal/testutil"
)

// serveFile serves content over TLS at https://files:50051/NAME, where NAME is name, and
// returns its hash.
func (ns *testNamespace) serveFile(name string, content []byte) string {
	path := filepath.Join(ns.TempDir(), name)
	ns.requireNoError(os.WriteFile(path, content, 0o600))
	ns.runKubectl("create", "configmap", "files", "--from-file="+path)
	ns.installSpec(ns.buildSpec("provider", "files", "image: "+getImage("fixture"),
		"extraMounts: [{volumes: [{name: files, configMap: {name: files}}], mounts: [{name: files, mountPath: /files}]}]"))
	ns.runKubectl("rollout", "status", "deployment/files", "--timeout=5m")
	return fmt.Sprintf("sha256:%x", sha256.Sum256(content))
}

func TestInfinispanOptions(t *testing.T) {
	skipUnlessLong(t)
	ic := newInfinispanCluster(newParallelNamespace(t))
	var archive bytes.Buffer
	zipWriter := zip.NewWriter(&archive)
	testutil.Must(zipWriter.Create("inside.txt"))
	ic.requireNoError(zipWriter.Close())
	hash := ic.serveFile("a.zip", archive.Bytes())
	ic.user, ic.password = "Odd.user", `it's "odd" = $HOME \ #é`
	ic.runKubectl("create", "secret", "generic", "odd", "--from-literal=password="+ic.password, "--from-literal=broken=two\nadmin=lines")
	options := []string{
		"cache: {}", "tls: {clientCertificates: validate}", "users: [{name: Odd.user, password: {secretName: odd}}]",
		"config: '{\"infinispan\": {\"cacheContainer\": {\"caches\": {\"own\": {\"localCache\": {}}}}}}'",
		"dependencies: {ca: {secretName: files-cert}, artifacts: [{url: 'https://files:50051/a.zip?$(HOME);', hash: '" + hash + "'}]}",
	}
	buildSpecReplacing := func(old, replacement string) string {
		return strings.Replace(ic.buildInfinispanSpec(1, options...), old, replacement, 1)
	}
	applyAndRestart := func(text string) {
		ic.applySpec(text)
		ic.waitUntil(defaultTimeout, func() error { _, err := ic.runKubectlWithError("", "get", "pod", "grid-0"); return err })
		ic.killPods("grid-0")
	}
	listCaches := func(hasCertificate bool, user string) (string, error) {
		return ic.sendRequest(ic.getTLSConfig("grid-client-tls", hasCertificate), user, ic.password, http.MethodGet, ic.buildURL("grid-0", 11222, "caches"), "")
	}

	ic.runStep("a hash mismatch, an unknown CA and a multi-line password each prevent startup", func() {
		ic.installSpec(buildSpecReplacing(hash, "sha256:"+strings.Repeat("0", 64)))
		ic.waitForContainerLog("grid-0", "external-artifacts-download", "does not have the hash")
		applyAndRestart(buildSpecReplacing("ca: {secretName: files-cert}", "ca: {secretName: grid-cert-secret}"))
		ic.waitForContainerLog("grid-0", "external-artifacts-download", "SSL certificate problem")
		applyAndRestart(buildSpecReplacing("{secretName: odd}", "{secretName: odd, key: broken}"))
		ic.waitForContainerLog("grid-0", "prepare", "holds a line break")
	})
	ic.runStep("the server requires both a client certificate and a password", func() {
		applyAndRestart(buildSpecReplacing("", ""))
		ic.waitUntilWellFormed()
		ic.runKubectl("exec", "grid-0", "--", "test", "-f", "/opt/infinispan/server/lib/external-artifacts/inside.txt")
		if cacheNames := ic.requireOutput(listCaches(true, ic.user)); !strings.Contains(cacheNames, `"default"`) || !strings.Contains(cacheNames, `"own"`) {
			ic.Errorf("the cache names are %s, expected \"default\" and \"own\"", cacheNames)
		}
		for _, c := range []struct {
			hasCertificate bool
			user           string
		}{{false, ic.user}, {true, ""}} {
			if _, err := listCaches(c.hasCertificate, c.user); err == nil {
				ic.Errorf("client %+v was authenticated, expected a rejection", c)
			}
		}
	})
	ic.runStep("a log level changes without a restart", func() {
		restartCounts := ic.getRestartCounts("grid-0")
		ic.applySpec(ic.buildInfinispanSpec(1, append(slices.Clone(options), "logging: {com.example: debug}")...))
		ic.waitUntil(2*time.Minute, func() error {
			loggers, _ := ic.callAdminPort("grid-0", http.MethodGet, "logging/loggers")
			return checkContains(loggers, "com.example")
		})
		ic.requireNoError(checkContains(ic.getRestartCounts("grid-0"), restartCounts))
	})
	ic.runStep("a client authenticates with its certificate, and the keystore is PKCS12", func() {
		directory := ic.TempDir()
		ic.requireNoError(os.WriteFile(filepath.Join(directory, "server.pem"), slices.Concat(ic.getSecretData("grid-cert-secret")["tls.key"], ic.getSecretData("grid-cert-secret")["tls.crt"]), 0o600))
		ic.requireOutput(runCommand("", "openssl", "pkcs12", "-export", "-in", directory+"/server.pem", "-out", directory+"/keystore.p12", "-passout", "pass:a<$b"))
		ic.runKubectl("create", "secret", "generic", "store", "--from-file="+directory+"/keystore.p12", "--from-literal=password=a<$b")
		applyAndRestart(ic.buildInfinispanSpec(1, "tls: {clientCertificates: authenticate, keystore: {secretName: store}}"))
		ic.waitUntilWellFormed()
		ic.requireOutput(listCaches(true, ""))
		if _, err := listCaches(false, ""); err == nil {
			ic.Error("a client without a certificate was authenticated, expected a rejection")
		}
	})
}
