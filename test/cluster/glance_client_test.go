package cluster

import (
	"bytes"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"

	"github.com/setwright/setwright/internal/testutil"
)

// glanceInstallation is a Glance API without authentication, on a database with one member.
type glanceInstallation struct {
	*testNamespace
	imageName  string
	httpClient *http.Client
}

// startGlanceDatabase installs the database, and creates the credentials of the Glance API.
func startGlanceDatabase(ns *testNamespace, imageName string) *glanceInstallation {
	ns.Helper()
	ns.skipUnlessTestbed()
	g := &glanceInstallation{testNamespace: ns, imageName: imageName}
	ns.installSpec(ns.buildGaleraSpec(1, "databases: [{name: glance}]"))
	ns.addCredentials(g.buildGlanceSpec())
	tlsConfig := ns.getTLSConfig("glance-public-tls", false)
	tlsConfig.ServerName = "glance-public." + ns.namespace + ".svc"
	g.httpClient = &http.Client{Transport: &http.Transport{
		TLSClientConfig: tlsConfig, DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return ns.dialPod(ctx, "glance-0:9292") },
	}}
	ns.waitForStatefulSet("db-galera", 1, defaultTimeout)
	return g
}

func (g *glanceInstallation) buildGlanceSpec(lines ...string) string {
	return g.buildSpec("glance", "glance", append(lines, "image: "+getImage(g.imageName), "noAuthentication: true",
		"database: {host: db, password: {secretName: db-user-glance}, ca: {secretName: db-tls}}")...)
}

func (g *glanceInstallation) runSQL(statements string) string {
	g.Helper()
	return g.runKubectl("exec", "db-galera-0", "--", "mariadb", "-NBe", statements, "glance")
}

func (g *glanceInstallation) runServerScript(script string) (string, error) {
	return g.runKubectlWithError("", "exec", "glance-0", "-c", "glance-httpd", "--", "sh", "-ec", script)
}

// sendRequest returns an error unless the status is 2xx. The caller closes the response's body.
func (g *glanceInstallation) sendRequest(ctx context.Context, method, path string, body io.Reader) (*http.Response, error) {
	request := testutil.Must(http.NewRequestWithContext(ctx, method, "https://glance-public."+g.namespace+".svc:9292"+path, body))
	request.Header.Set("Content-Type", "application/json")
	if method == http.MethodPut {
		request.Header.Set("Content-Type", "application/octet-stream")
	}
	response, err := g.httpClient.Do(request)
	if err != nil || response.StatusCode/100 == 2 {
		return response, err
	}
	defer func() { _ = response.Body.Close() }()
	text, _ := io.ReadAll(response.Body)
	return nil, fmt.Errorf("%s %s: status %d: %s", method, path, response.StatusCode, text)
}

func (g *glanceInstallation) checkRequest(ctx context.Context, method, path string, body io.Reader) error {
	response, err := g.sendRequest(ctx, method, path, body)
	if err != nil {
		return err
	}
	return response.Body.Close()
}

// testImage is an image's ID and its expected data.
type testImage struct {
	id   string
	data []byte
}

// createImage creates an image record. It does not upload the data.
func (g *glanceInstallation) createImage(sizeMiB int) testImage {
	g.Helper()
	response, err := g.sendRequest(g.Context(), http.MethodPost, "/v2/images", bytes.NewBufferString(`{"disk_format": "raw", "container_format": "bare"}`))
	g.requireNoError(err)
	defer func() { _ = response.Body.Close() }()
	var record struct{ ID string }
	g.requireNoError(json.NewDecoder(response.Body).Decode(&record))
	data := make([]byte, sizeMiB<<20)
	testutil.Must(rand.Read(data))
	return testImage{record.ID, data}
}

func (g *glanceInstallation) storeImage(sizeMiB int) testImage {
	g.Helper()
	image := g.createImage(sizeMiB)
	g.requireNoError(g.uploadImage(image, "file", 0))
	return image
}

// uploadImage sends the data to the resource "file" or "stage" at a constant rate, over duration.
func (g *glanceInstallation) uploadImage(image testImage, resource string, duration time.Duration) error {
	return g.checkRequest(g.Context(), http.MethodPut, "/v2/images/"+image.id+"/"+resource,
		&throttledReader{source: bytes.NewReader(image.data), totalBytes: len(image.data), duration: duration})
}

// checkDownload reads the data at a constant rate, over duration, and compares its checksum.
func (g *glanceInstallation) checkDownload(ctx context.Context, image testImage, duration time.Duration) error {
	response, err := g.sendRequest(ctx, http.MethodGet, "/v2/images/"+image.id+"/file", nil)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	hash := sha256.New()
	byteCount, err := io.Copy(hash, &throttledReader{source: response.Body, totalBytes: len(image.data), duration: duration})
	if err != nil {
		return fmt.Errorf("download of %s failed after %d of %d bytes: %w", image.id, byteCount, len(image.data), err)
	}
	if expected := sha256.Sum256(image.data); !bytes.Equal(hash.Sum(nil), expected[:]) {
		return fmt.Errorf("download of %s has the checksum %x, expected %x", image.id, hash.Sum(nil), expected)
	}
	return nil
}

// startTransfers starts an upload and a download that each take duration. The returned function
// waits for both, and returns the uploaded image.
func (g *glanceInstallation) startTransfers(storedImage testImage, duration time.Duration) (waitForTransfers func() testImage) {
	g.Helper()
	newImage, results := g.createImage(60), make(chan error, 2)
	go func() { results <- g.uploadImage(newImage, "file", duration) }()
	go func() { results <- g.checkDownload(g.Context(), storedImage, duration) }()
	g.waitForFile("images/" + newImage.id)
	return func() testImage {
		g.Helper()
		g.requireNoError(<-results)
		g.requireNoError(<-results)
		return newImage
	}
}

// waitForFile waits until path, relative to /var/lib/glance, is not empty.
func (g *glanceInstallation) waitForFile(path string) {
	g.Helper()
	g.waitUntil(time.Minute, func() error {
		_, err := g.runServerScript("test -s /var/lib/glance/" + path)
		return err
	})
}

// throttledReader spreads totalBytes evenly over duration, which starts at the first read.
type throttledReader struct {
	source                io.Reader
	totalBytes, readBytes int
	duration              time.Duration
	startTime             time.Time
}

func (r *throttledReader) Read(buffer []byte) (int, error) {
	if r.startTime.IsZero() {
		r.startTime = time.Now()
	}
	time.Sleep(time.Until(r.startTime.Add(time.Duration(float64(r.duration) * float64(r.readBytes) / float64(r.totalBytes)))))
	byteCount, err := r.source.Read(buffer)
	r.readBytes += byteCount
	return byteCount, err
}
