package cluster

import (
	"bytes"
	"encoding/pem"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/setwright/setwright/workload"
)

// unreadableSchemaPatch runs the server as an arbitrary UID that cannot read schema-image.json, as in the RPM image.
const unreadableSchemaPatch = `podTemplatePatch:
  spec:
    securityContext: {runAsUser: 1000730000, runAsGroup: 1000730000, fsGroup: 1000730000}
    volumes: [{name: schema, emptyDir: {}}]
    initContainers:
    - name: create-schema
      image: IMAGE
      command: [sh, -ec, "touch /schema/file; chmod 0 /schema/file"]
      securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
      volumeMounts: [{name: schema, mountPath: /schema}]
    containers:
    - name: glance-httpd
      volumeMounts: [{name: schema, mountPath: /etc/glance/schema-image.json, subPath: file}]`

func TestGlanceRecoversFromFaults(t *testing.T) { testGlanceFaults(t, "glance") }

func TestGlance30RecoversFromFaults(t *testing.T) { testGlanceFaults(t, "glance-30") }

func TestGlanceLogsMissingModulesAndBackendsInSecrets(t *testing.T) {
	ns := newParallelNamespace(t)
	ns.runKubectl("create", "secret", "generic", "settings", "--from-literal=password=secret")
	ns.runKubectl("create", "secret", "generic", "stores", "--from-literal=stores.conf=enabled_backends = ceph:rbd")
	install := func(name, extraYAML string) {
		ns.applySpec(ns.buildSpec("glance", name, "image: "+getImage("glance"), "noAuthentication: true", "tls: {disabled: true}", "skipDatabaseJobs: true",
			"storage: {ephemeral: true}", "database: {host: db, password: {secretName: settings}, plaintext: true}", extraYAML))
	}
	install("backends", "configSecrets: [stores]")
	install("modules", `podTemplatePatch: {spec: {volumes: [{name: empty, emptyDir: {}}],
  initContainers: [{name: glance-config, volumeMounts: [{name: empty, mountPath: /usr/lib/apache2/modules}]}]}}`)
	ns.waitForContainerLog("backends-0", "glance-config", "stores.conf; declare each backend in the field backends")
	ns.waitForContainerLog("modules-0", "glance-config", "mod_ssl.so, mod_wsgi.so")
}

func testGlanceFaults(t *testing.T, imageName string) {
	skipUnlessLong(t)
	g := startGlanceDatabase(newParallelNamespace(t), imageName)
	spec := g.buildGlanceSpec("workers: 1", strings.Replace(unreadableSchemaPatch, "IMAGE", getImage(imageName), 1))
	var image testImage
	g.runStep("db-sync resumes after SIGKILL in its first migration", func() { g.interruptFirstSync(spec) })
	g.runStep("an arbitrary UID that cannot read schema-image.json stores and serves an image without authentication", func() {
		g.waitForStatefulSet("glance", 1, defaultTimeout)
		g.waitForContainerLog("glance-0", "glance-httpd", "schema-image.json, which UID 1000730000 cannot read")
		image = g.storeImage(60)
		g.requireNoError(g.checkDownload(g.Context(), image, 0))
	})
	g.runStep("db-sync reports a metadata definition that it cannot read", func() {
		output := g.requireOutput(g.runServerScript(`cd /var/lib/pod-config-data; install -D -m 0 /dev/null /tmp/metadefs/private.json
			OS_DEFAULT__METADATA_SOURCE_PATH=/tmp/metadefs python3 files/sync_database.py --config-file glance-api.conf`))
		g.requireNoError(checkContains(output, "Skipping the metadata definitions in /tmp/metadefs/private.json"))
	})
	g.runStep("a changed password and a renewed certificate take effect during transfers", func() { g.rotateCredentials(spec, image) })
	g.runStep("after SIGKILL the server waits for a writable backend, and deletes only orphaned files", func() { g.interruptUploads(image) })
	g.runStep("db-sync repeats a later migration, and rejects images without a schema revision", func() {
		rerunSync := func(statements string) {
			g.runSQL(statements)
			g.runKubectl("delete", "job", "glance-db-sync", "--cascade=foreground")
			g.applySpec(spec)
		}
		rerunSync("DELETE FROM alembic_version")
		g.waitForJobLog("glance-db-sync", "alembic_version records no schema revision", time.Minute)
		rerunSync("INSERT INTO alembic_version VALUES ('queens_contract01')")
		g.runKubectl("wait", "--for=condition=Complete", "job/glance-db-sync", "--timeout=2m")
		g.requireNoError(g.checkDownload(g.Context(), image, 0))
	})
}

// interruptFirstSync applies spec, and kills db-sync after it has created tables but before it records a revision.
func (g *glanceInstallation) interruptFirstSync(spec string) {
	waitForStatement := func(prefix string) (connectionID string) {
		g.waitUntil(defaultTimeout, func() error {
			if connectionID = g.runSQL("SELECT id FROM information_schema.processlist WHERE info LIKE '" + prefix + "%'"); connectionID == "" {
				return fmt.Errorf("no statement starts with %s", prefix)
			}
			return nil
		})
		return connectionID
	}
	g.runSQL("CREATE TABLE alembic_version (version_num VARCHAR(32) PRIMARY KEY)")
	go func() { // Fails when its connection is killed.
		_, _ = g.runKubectlWithError("", "exec", "db-galera-0", "--", "mariadb", "-e", "LOCK TABLES glance.alembic_version READ; SELECT SLEEP(600)")
	}()
	lockConnectionID := waitForStatement("SELECT SLEEP")
	g.applySpec(spec)
	waitForStatement("INSERT INTO alembic_version")
	g.killPods(g.runKubectl("get", "pods", "-l", "job-name=glance-db-sync", "-o", "jsonpath={.items[0].metadata.name}"))
	g.runSQL("KILL " + lockConnectionID)
	g.runKubectl("wait", "--for=condition=Complete", "job/glance-db-sync", "--timeout=3m")
	g.requireNoError(checkContains(g.runSQL("SELECT namespace FROM metadef_namespaces"), "OS::Compute::Libvirt"))
}

// refreshSecretVolumes makes the kubelet update the pods' Secret volumes before its next periodic sync.
func (g *glanceInstallation) refreshSecretVolumes() {
	g.runKubectl("annotate", "--overwrite", "pod", "glance-0", "db-galera-0", fmt.Sprint("refreshed=", time.Now().UnixNano()))
}

func (g *glanceInstallation) rotateCredentials(spec string, image testImage) {
	restartCounts, waitForTransfers := g.getRestartCounts("glance-0"), g.startTransfers(image, 70*time.Second)
	g.runKubectl("patch", "secret", "glance-public-tls", "-p", `{"stringData": {"tls.crt": "invalid"}}`)
	g.refreshSecretVolumes()
	g.waitForContainerLog("glance-0", "glance-httpd", "invalid key pair in /etc/glance-tls/public")
	g.addCredentials(spec) // Reissues the certificate that cannot be parsed.
	passwordQuery := "SHOW CREATE USER glance"
	previousAccount := g.runSQL(passwordQuery)
	g.runKubectl("patch", "secret", "db-user-glance", "-p", `{"stringData": {"password": "new p@ss/%41$é"}}`)
	g.refreshSecretVolumes()
	g.waitUntil(2*time.Minute, func() error {
		if g.runSQL(passwordQuery) == previousAccount {
			return errors.New("the database still has the previous password")
		}
		return nil
	})
	g.runSQL("KILL USER glance") // Pooled connections would hide a stale password.
	expectedCertificate, _ := pem.Decode(g.getSecretData("glance-public-tls")["tls.crt"])
	g.waitUntil(2*time.Minute, func() error {
		response, err := g.sendRequest(g.Context(), http.MethodGet, "/v2/images", nil)
		if err != nil {
			return err
		}
		defer func() { _ = response.Body.Close() }()
		if !bytes.Equal(response.TLS.PeerCertificates[0].Raw, expectedCertificate.Bytes) {
			return errors.New("the server presents the previous certificate")
		}
		return nil
	})
	g.requireNoError(g.checkDownload(g.Context(), waitForTransfers(), 0))
	if actual := g.getRestartCounts("glance-0"); actual != restartCounts {
		g.Errorf("restart counts %s, expected %s", actual, restartCounts)
	}
}

func (g *glanceInstallation) interruptUploads(storedImage testImage) {
	const staging, unknownID = "os_glance_staging_store/", "00000000-0000-4000-8000-000000000000"
	deletedUpload, abandonedUpload, recentUpload := g.createImage(20), g.createImage(20), g.createImage(20)
	deletedStage, completeStage := g.createImage(20), g.createImage(1)
	g.requireNoError(g.uploadImage(completeStage, "stage", 0))
	for _, image := range []testImage{deletedUpload, abandonedUpload, recentUpload} {
		go func() { _ = g.uploadImage(image, "file", time.Minute) }()
		g.waitForFile("images/" + image.id)
	}
	go func() { _ = g.uploadImage(deletedStage, "stage", time.Minute) }()
	g.waitForFile(staging + deletedStage.id)
	g.requireOutput(g.runServerScript("chmod u-w,g-w /var/lib/glance/images"))
	signalContainers(syscall.SIGKILL, g.getContainerIDs("glance-0"))
	g.waitForContainerLog("glance-0", "glance-httpd", "Glance did not load")
	if workload.IsPodReady(g.getPod("glance-0")) {
		g.Error("glance-0 is ready, although its backend is not writable")
	}
	g.requireOutput(g.runServerScript("chmod u+w /var/lib/glance/images"))
	g.waitForStatefulSet("glance", 1, defaultTimeout)
	for _, image := range []testImage{deletedUpload, deletedStage} {
		g.requireNoError(g.checkRequest(g.Context(), http.MethodDelete, "/v2/images/"+image.id, nil))
	}
	oldFilesToKeep := fmt.Sprintf("images/%s images/%s %s", storedImage.id, unknownID, staging+completeStage.id)
	g.requireOutput(g.runServerScript("cd /var/lib/glance; touch -d '2 days ago' images/" + abandonedUpload.id + " " + oldFilesToKeep))
	g.waitUntil(2*time.Minute, func() error {
		_, err := g.runServerScript(fmt.Sprintf("cd /var/lib/glance; for path in images/%s images/%s %s; do test ! -e $path; done",
			deletedUpload.id, abandonedUpload.id, staging+deletedStage.id))
		return err
	})
	g.requireOutput(g.runServerScript("cd /var/lib/glance; ls images/" + recentUpload.id + " " + oldFilesToKeep))
}
