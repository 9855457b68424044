package cluster

import (
	"context"
	"errors"
	"net/http"
	"testing"
	"time"

	"github.com/setwright/setwright/workload"
)

func TestGlanceRollsFromTheRelease(t *testing.T) {
	skipUnlessLong(t)
	g := startGlanceDatabase(newReleasedNamespace(t), "glance")
	spec := g.buildGlanceSpec("workers: 1")
	g.applySpec(spec)
	g.waitForStatefulSet("glance", 1, defaultTimeout)
	image := g.storeImage(60)
	g.runStep("an image that the release stored is served after the upgrade", func() {
		g.command = command
		g.addCredentials(spec)
		g.runKubectl("delete", "job", "glance-db-sync")
		g.applySpec(spec)
		g.waitForStatefulSet("glance", 1, defaultTimeout)
		g.requireNoError(g.checkDownload(g.Context(), image, 0))
		g.runKubectl("wait", "--for=condition=Complete", "job/glance-db-sync", "--timeout=2m")
	})
	g.runStep("a 60 s upload and a 60 s download finish during a rolling update", func() {
		waitForTransfers := g.startTransfers(image, time.Minute)
		g.applySpec(g.buildGlanceSpec("workers: 1", "config: image_member_quota = 64"))
		uploadedImage := waitForTransfers()
		g.waitUntil(30*time.Second, func() error {
			logs, _ := g.runKubectlWithError("", "logs", "glance-0", "-c", "glance-config")
			if deletionTime, _ := g.runKubectlWithError("", "get", "pod", "glance-0", "-o", "jsonpath={.metadata.deletionTimestamp}"); deletionTime != "" {
				return errors.New("the previous pod is still terminating, although its transfers have finished")
			}
			return checkContains(logs, "Waiting for the database")
		})
		g.waitForStatefulSet("glance", 1, defaultTimeout)
		g.requireNoError(g.checkDownload(g.Context(), uploadedImage, 0))
	})
}

func TestGlanceStaysReadyUnderSlowDownloads(t *testing.T) {
	skipUnlessLong(t)
	const downloadCount, duration = 64, 5 * time.Minute
	g := startGlanceDatabase(newParallelNamespace(t), "glance")
	g.applySpec(g.buildGlanceSpec())
	g.waitForStatefulSet("glance", 1, defaultTimeout)
	image, restartCounts := g.storeImage(86), g.getRestartCounts("glance-0") // 300 kB/s for each download.
	results := make(chan error, downloadCount)
	for range downloadCount {
		go func() { results <- g.checkDownload(g.Context(), image, duration) }()
	}
	time.Sleep(15 * time.Second)
	// More downloads occupy all the remaining threads, until the test ends.
	for range downloadCount {
		go func() { _ = g.checkDownload(g.Context(), image, 4*duration) }()
	}
	time.Sleep(15 * time.Second)
	ctx, cancel := context.WithTimeout(g.Context(), 10*time.Second)
	defer cancel()
	if err := g.checkRequest(ctx, http.MethodGet, "/healthcheck", nil); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("request with all threads busy: error %v, expected a timeout", err)
	}
	for finishedCount := 0; finishedCount < downloadCount; {
		select {
		case err := <-results:
			g.requireNoError(err)
			finishedCount++
		case <-time.After(time.Second):
			if !workload.IsPodReady(g.getPod("glance-0")) {
				t.Fatal("glance-0 is not ready")
			}
		}
	}
	if actual := g.getRestartCounts("glance-0"); actual != restartCounts {
		t.Errorf("restart counts %s, expected %s", actual, restartCounts)
	}
}
