package cluster

import (
	_ "embed"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/manifest"
	"github.com/setwright/setwright/workload"
)

var (
	//go:embed testdata/keystone.yaml
	keystoneFixture string
	//go:embed testdata/s3.yaml
	s3Fixture string
	//go:embed testdata/swift.yaml
	swiftFixture string
)

const upstreamGlanceImage = "quay.io/podified-antelope-centos9/openstack-glance-api:current-podified"

// createCertificate creates the Secret NAME-tls for the Service NAME, signed by the CA in caSecretName.
func (ns *testNamespace) createCertificate(name, caSecretName string) {
	ns.Helper()
	builder := workload.New(workload.Definition{Kind: "fixture"}, &workload.Spec{Name: name, Namespace: ns.namespace, Image: "none", CASecretName: caSecretName})
	var live []*corev1.Secret
	if secret := (&corev1.Secret{}); api.Get(ns.Context(), ns.getObjectKey(caSecretName), secret) == nil {
		live = append(live, secret)
	}
	needs := workload.Needs{Certificates: []workload.Certificate{{SecretName: name + "-tls", CommonName: name, Hosts: builder.Hosts(name)}}}
	secrets := testutil.Must(builder.Credentials(needs, live, time.Now()))
	ns.requireOutput(ns.runKubectlWithError(string(testutil.Must(manifest.YAML(secrets[len(live):]...))), "create", "-f", "-"))
}

// runOpenStackScript runs script in the Keystone pod, where the OpenStack client has admin credentials.
// The shell functions image and glance send requests to glanceHost.
func (ns *testNamespace) runOpenStackScript(glanceHost, script string) (string, error) {
	return ns.runKubectlWithError("", "exec", "keystone", "--", "bash", "-ec", "cd /tmp; GLANCE=https://"+glanceHost+":9292\n"+
		`token=$(openstack token issue -f value -c id)
		image() { env -i HOME=/tmp "OS_CACERT=$OS_CACERT" openstack --os-auth-type admin_token --os-token "$token" --os-endpoint "$GLANCE/v2" image "$@"; }
		glance() { curl -sSf --cacert "$OS_CACERT" -H "X-Auth-Token: $token" "$GLANCE$1" "${@:2}"; }
		`+script)
}

func TestGlance(t *testing.T) { testGlance(t, "glance") }

func TestGlance30(t *testing.T) { skipUnlessLong(t); testGlance(t, "glance-30") }

func TestGlanceFromPyPI(t *testing.T) { skipUnlessLong(t); testGlance(t, "glance-pypi") }

// createKeystoneSecrets creates the Secrets that the Keystone fixture mounts.
func (ns *testNamespace) createKeystoneSecrets() {
	ns.createCertificate("keystone", "shared-ca")
	ns.runKubectl("create", "secret", "generic", "keystone-users", `--from-literal=GlancePassword= 'odd' $HOME "#; 100% `)
}

func TestGlanceOnSwift(t *testing.T) {
	skipUnlessLong(t)
	testGlanceOnSwift(newParallelNamespace(t), "glance")
}

func TestGlance30OnSwift(t *testing.T) {
	skipUnlessLong(t)
	testGlanceOnSwift(newParallelNamespace(t), "glance-30")
}

func testGlanceOnSwift(ns *testNamespace, imageName string) {
	ns.createKeystoneSecrets()
	ns.applyFixture(keystoneFixture, "keystone")
	ns.applyFixture(swiftFixture, "swift")
	ns.runKubectl("wait", "--for=condition=Ready", "pod/keystone", "pod/swift", "--timeout=5m")
	ns.requireOutput(ns.runOpenStackScript("", `openstack service create --name swift object-store
		openstack endpoint create --region one swift internal 'http://swift:8080/v1/AUTH_%(project_id)s'`))
	specs := ns.buildGaleraSpec(1, "databases: [{name: glance}]") + "---\n" + ns.buildSpec("glance", "glance", "image: "+getImage(imageName),
		"workers: 1", "caSecretName: shared-ca", "tls: {caBundle: {secretName: keystone-tls, key: ca.crt}}",
		"database: {host: db, password: {secretName: db-user-glance}, ca: {secretName: db-tls}}",
		"keystone: {url: 'https://keystone:5000/v3', password: {secretName: keystone-users}}",
		"backends: [{name: disk, file: {}}, {name: swift, swift: {}}]", "defaultBackend: disk")
	ns.addCredentials(specs)
	ns.applySpec(specs)
	ns.waitForStatefulSet("glance", 1, 2*defaultTimeout)
	var imageID string
	ns.runStep("an image is copied to Swift, and its location contains no password", func() {
		imageID = strings.TrimSpace(ns.requireOutput(ns.runOpenStackScript("glance-public", `head -c 20M /dev/urandom >sent
			id=$(image create --file sent moved -f value -c id)
			glance /v2/images/$id/import -H Content-Type:application/json -d '{"method": {"name": "copy-image"}, "stores": ["swift"]}'
			echo $id`)))
		ns.waitUntil(defaultTimeout, func() error {
			return checkContains(newGaleraCluster(ns, "db", 1).runAdminSQL("db-galera-0", "SELECT value FROM glance.image_locations"), "swift+config://ref1/glance/"+imageID)
		})
	})
	ns.runStep("the image is served from Swift after its deletion from the file store", func() {
		ns.requireOutput(ns.runOpenStackScript("glance-public", "glance /v2/stores/disk/"+imageID+" -X DELETE; image save --file got moved; cmp got sent"))
		if remainingFiles := ns.runKubectl("exec", "glance-0", "--", "ls", "/var/lib/glance/images"); remainingFiles != "" {
			ns.Errorf("the file store still contains %s, expected no files", remainingFiles)
		}
	})
}

func testGlance(t *testing.T, imageName string) {
	ns := newParallelNamespace(t)
	ns.createKeystoneSecrets()
	ns.runKubectl("create", "secret", "generic", "odd", "--from-literal=password=p@ss/%41$word:é")
	// No Galera member starts until this ConfigMap exists.
	const startupGateMount = "\nextraMounts: [{volumes: [{name: gate, configMap: {name: gate}}], mounts: [{name: gate, mountPath: /gate}]}]"
	specs := strings.NewReplacer(
		"version: 11.4.14", "version: "+mariadbVersion+"\nproviderOptions: {gcache.size: 32M}\nimage: "+getImage("mariadb")+startupGateMount,
		"- name: glance", "- {name: glance, password: {secretName: odd}}\n- name: split",
		"db-user-glance", "odd",
		upstreamGlanceImage, getImage(imageName)+"\nworkers: 1\ncaSecretName: shared-ca\nimageCache: {size: 50Mi, cleanSeconds: 10}",
	).Replace(ns.loadExample("openstack.yaml"))
	publicHost := "glance-public." + ns.namespace + ".svc"
	checkDownload := func() {
		ns.waitUntil(time.Minute, func() error {
			_, err := ns.runOpenStackScript(publicHost, "rm -f got; image save --file got big; cmp got sent")
			return err
		})
	}

	ns.runStep("Glance becomes ready after one apply, although the database and Keystone start later", func() {
		ns.addCredentials(specs)
		ns.applySpec(specs)
		ns.waitForContainerLog("glance-0", "glance-config", "Waiting for the database")
		ns.waitForJobLog("glance-db-sync", "Can't connect", defaultTimeout)
		ns.runKubectl("create", "configmap", "gate")
		ns.waitForStatefulSet("glance", 1, 2*defaultTimeout)
		ns.applyFixture(keystoneFixture, "keystone")
		ns.runKubectl("wait", "--for=condition=Ready", "pod/keystone", "--timeout=5m")
		ns.runKubectl("wait", "--for=condition=Complete", "job/glance-db-sync", "--timeout=5m")
	})
	ns.runStep("a 100 MB image is uploaded and downloaded, and requests without a token are rejected", func() {
		ns.requireOutput(ns.runOpenStackScript(publicHost, "head -c 100M /dev/urandom >sent; image create --file sent big"))
		checkDownload()
		for _, endpoint := range []string{"public", "internal"} {
			tlsConfig := ns.getTLSConfig("glance-"+endpoint+"-tls", false)
			tlsConfig.ServerName = "glance-" + endpoint + "." + ns.namespace + ".svc"
			request := testutil.Must(http.NewRequest(http.MethodGet, "https://glance-0:9292/v2/images", nil))
			request.Host = tlsConfig.ServerName
			if status, _, err := sendHTTPRequest(ns.newHTTPClient(tlsConfig), request); status != http.StatusUnauthorized {
				ns.Errorf("%s endpoint without a token: status %d, expected 401; error: %v", endpoint, status, err)
			}
		}
	})
	ns.runStep("the cache keeps a small image and prunes the large one", func() {
		imageID := ns.requireOutput(ns.runOpenStackScript(publicHost, "echo small >small; image create --file small small -f value -c id; image save --file got small"))
		ns.waitUntil(defaultTimeout, func() error {
			cachedImages := ns.runKubectl("exec", "glance-0", "--", "find", "/var/lib/glance/image-cache", "-maxdepth", "1", "-name", "*-*-*", "-printf", "[%f]")
			return checkContains("cached: "+cachedImages+".", "cached: ["+strings.TrimSpace(imageID)+"].")
		})
		ns.waitForContainerLog("glance-0", "glance-cache", "cleaned and pruned")
		ns.waitForContainerLog("glance-0", "glance-log", "glance")
	})
	ns.runStep("the purge removes old rows", func() {
		ns.requireOutput(ns.runOpenStackScript(publicHost, "image set --tag old small; image delete small"))
		g := newGaleraCluster(ns, "db", 1)
		g.runAdminSQL("db-galera-0", "UPDATE glance.image_tags SET deleted_at = '2020-01-01' WHERE deleted")
		const countQuery = "SELECT CONCAT(COUNT(*), ' rows') FROM glance.image_tags"
		ns.requireNoError(checkContains(g.runAdminSQL("db-galera-0", countQuery), "1 rows"))
		ns.completeCronJob("glance-db-purge")
		ns.requireNoError(checkContains(g.runAdminSQL("db-galera-0", countQuery), "0 rows"))
	})
	ns.runStep("the image persists across a pod deletion and a full database outage", func() {
		downloadResult := make(chan error)
		go func() {
			_, err := ns.runOpenStackScript(publicHost, `glance /v2/images/$(image show big -f value -c id)/file --limit-rate 8M -o slow; cmp slow sent`)
			downloadResult <- err
		}()
		ns.waitUntil(time.Minute, func() error {
			_, err := ns.runKubectlWithError("", "exec", "keystone", "--", "test", "-s", "/tmp/slow")
			return err
		})
		start := time.Now()
		ns.deletePods([]string{"glance-0"})
		if err := <-downloadResult; err != nil || time.Since(start) > 90*time.Second {
			ns.Errorf("the pod terminated in %v, expected at most 90 s; error of the in-flight download: %v", time.Since(start), err)
		}
		ns.killPods(getPodNames("db-galera", 0, 1, 2)...)
		ns.waitForStatefulSet("db-galera", 3, recoveryTimeout)
		ns.waitForStatefulSet("glance", 1, defaultTimeout)
		checkDownload()
	})
	if !longTestsEnabled {
		return
	}
	ns.runStep("with apiType split on S3, each replica serves an image that another replica received", func() {
		ns.runKubectl("delete", "statefulset", "glance")
		ns.applyFixture(s3Fixture, "seaweedfs")
		splitSpec := ns.buildSpec("glance", "split", "image: "+getImage(imageName), "apiType: split", "replicas: 2", "workers: 1", "caSecretName: shared-ca",
			"externalStorage: true", "tls: {caBundle: {secretName: keystone-tls, key: ca.crt}}",
			"database: {host: db, name: split, user: split, password: {secretName: db-user-split}, ca: {secretName: db-tls}}",
			"keystone: {url: 'https://keystone:5000/v3', password: {secretName: keystone-users}}",
			"backends: [{name: s3, s3: {url: 'http://s3:8333', bucket: images, accessKey: {secretName: s3}, secretKey: {secretName: s3}}}]")
		ns.addCredentials(splitSpec)
		ns.applySpec(splitSpec)
		ns.waitForStatefulSet("split-external-api", 2, 2*defaultTimeout)
		ns.waitForStatefulSet("split-internal-api", 2, defaultTimeout)
		getReplicaHost := func(statefulSetName string, ordinal int) string {
			return fmt.Sprintf("%s-%d.%[1]s.%[3]s.svc", statefulSetName, ordinal, ns.namespace)
		}
		// The import request is sent to the replica that did not stage the data, which must
		// forward it.
		imageID := strings.TrimSpace(ns.requireOutput(ns.runOpenStackScript(getReplicaHost("split-external-api", 0), `
			head -c 20M /dev/urandom >sent
			id=$(glance /v2/images -H Content-Type:application/json -d '{"disk_format": "raw", "container_format": "bare"}' | grep -oP '"id": "\K[^"]+')
			glance /v2/images/$id/stage -H Content-Type:application/octet-stream -T sent
			GLANCE=${GLANCE/-0./-1.} glance /v2/images/$id/import -H Content-Type:application/json -d '{"method": {"name": "glance-direct"}}'
			echo $id`)))
		for _, host := range []string{getReplicaHost("split-external-api", 1), "split-internal"} {
			ns.waitUntil(time.Minute, func() error {
				_, err := ns.runOpenStackScript(host, "image save --file got "+imageID+"; cmp got sent")
				return err
			})
		}
	})
}
