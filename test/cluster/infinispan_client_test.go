package cluster

import (
	"cmp"
	"context"
	"crypto/tls"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/manifest"
	"github.com/setwright/setwright/workload"
)

// infinispanCluster is a client and a minimal controller of the infinispan workload named "grid".
type infinispanCluster struct {
	*testNamespace
	version, image string
	// user and password are the client's credentials. They default to the generated
	// credentials.
	user, password string
	state          infinispan.State
}

func newInfinispanCluster(ns *testNamespace) *infinispanCluster {
	return &infinispanCluster{testNamespace: ns, version: "16.0.7", image: "infinispan"}
}

func (ic *infinispanCluster) buildInfinispanSpec(replicas int, lines ...string) string {
	// Using only the C1 compiler halves the server's startup time.
	return ic.buildSpec("infinispan", "grid", append(lines,
		"version: "+ic.version, "image: "+getImage(ic.image), fmt.Sprint("replicas: ", replicas), "javaOptions: -XX:TieredStopAtLevel=1")...)
}

func (ic *infinispanCluster) sendRequest(tlsConfig *tls.Config, user, password, method, url, body string) (string, error) {
	request := testutil.Must(http.NewRequestWithContext(ic.Context(), method, url, strings.NewReader(body)))
	if user != "" {
		request.SetBasicAuth(user, password)
	}
	request.Header.Set("Content-Type", "text/plain")
	if strings.HasPrefix(body, "{") {
		request.Header.Set("Content-Type", "application/json")
	}
	status, responseBody, err := sendHTTPRequest(ic.newHTTPClient(tlsConfig), request)
	if err == nil && status >= 300 {
		err = fmt.Errorf("%s %s: status %d: %s", method, url, status, responseBody)
	}
	return responseBody, err
}

func (ic *infinispanCluster) buildURL(pod string, port int, path string) string {
	return fmt.Sprintf("https://%s:%d/rest/v2/%s", ic.getPodHostname(pod, "grid-ping"), port, path)
}

// callClientPort sends a REST request to port 11222 of pod, as the application user.
func (ic *infinispanCluster) callClientPort(pod, method, path, body string) (string, error) {
	if ic.password == "" {
		ic.password = string(ic.getSecretData("grid-generated-secret")["password"])
	}
	return ic.sendRequest(ic.getTLSConfig("grid-cert-secret", false), cmp.Or(ic.user, "developer"), ic.password, method, ic.buildURL(pod, 11222, path), body)
}

// callAdminPort sends a REST request to port 11223 of pod, as the user "operator".
func (ic *infinispanCluster) callAdminPort(pod, method, path string) (string, error) {
	password := string(ic.getSecretData("grid-generated-operator-secret")["password"])
	return ic.sendRequest(ic.getTLSConfig("grid-member-tls", false), "operator", password, method, ic.buildURL(pod, 11223, path), "")
}

//go:embed testdata/HotRod.java
var hotRodClient string

// runHotRodClient runs testdata/HotRod.java in a server pod, whose jars include the client library.
func (ic *infinispanCluster) runHotRodClient(password, cache string) (string, error) {
	ic.requireOutput(ic.runKubectlWithError(string(ic.getSecretData("grid-cert-secret")["ca.crt"]), "exec", "-i", "grid-0", "--", "tee", "/tmp/ca.pem"))
	ic.requireOutput(ic.runKubectlWithError(hotRodClient, "exec", "-i", "grid-0", "--", "tee", "/tmp/HotRod.java"))
	return ic.runKubectlWithError("", "exec", "grid-0", "--", "java", "-Xmx128m", "-XX:TieredStopAtLevel=1", "-cp", "/opt/infinispan/lib/*",
		"/tmp/HotRod.java", "grid."+ic.namespace+".svc", "/tmp/ca.pem", password, cache)
}

type containerInfo struct {
	Members     []string `json:"cluster_members"`
	Sites       []string `json:"sites_view"`
	Coordinator bool     `json:"coordinator"`
}

func (ic *infinispanCluster) getContainerInfo(pod string) (info containerInfo) {
	responseBody, _ := ic.callAdminPort(pod, http.MethodGet, "container")
	_ = json.Unmarshal([]byte(responseBody), &info) // An unreachable pod yields an empty view.
	return info
}

func (ic *infinispanCluster) observeCluster() infinispan.Observed {
	observed := infinispan.Observed{State: ic.state, Views: map[string][]string{}}
	if statefulSet := (&appsv1.StatefulSet{}); api.Get(ic.Context(), ic.getObjectKey("grid"), statefulSet) == nil {
		observed.Set = statefulSet
	}
	observed.Pods = workload.Select[*corev1.Pod](ic.getObjects("pods", "-l", "app.kubernetes.io/instance=grid"))
	for _, pod := range infinispan.Status(observed.Set, observed.Pods).Ready {
		observed.Views[pod] = ic.getContainerInfo(pod).Members
	}
	health, _ := ic.callAdminPort("grid-0", http.MethodGet, "container/health/status")
	_, err := ic.callAdminPort("grid-0", http.MethodGet, "container")
	observed.Healthy, observed.ShutDown = health == "HEALTHY", strings.Contains(fmt.Sprint(err), "status 503")
	return observed
}

func (ic *infinispanCluster) waitUntilWellFormed() {
	ic.Helper()
	ic.waitUntil(defaultTimeout, func() error {
		observed := ic.observeCluster()
		if formed, reason := infinispan.WellFormed(observed.Set, observed.Pods, observed.Views); formed != metav1.ConditionTrue || !observed.Healthy {
			return fmt.Errorf("WellFormed is %s (%s) and Healthy is %v, expected both to be true", formed, reason, observed.Healthy)
		}
		return nil
	})
}

// runLifecycleUntil executes lifecycle steps for the spec in text until the cluster reaches targetPhase.
// An empty targetPhase also requires the spec to be applied.
func (ic *infinispanCluster) runLifecycleUntil(text string, targetPhase infinispan.Phase) {
	ic.Helper()
	spec := testutil.ParseSpec[infinispan.Spec](ic, text)
	ic.waitUntil(2*defaultTimeout, func() error {
		step := testutil.Must(infinispan.NextStep(spec, ic.observeCluster()))
		if err := ic.executeLifecycleStep(step); err != nil {
			return err
		}
		ic.state = step.State
		if step.State.Phase != targetPhase || (targetPhase == "" && step.Action != infinispan.Apply) {
			return fmt.Errorf("phase is %q with action %s (%s), expected phase %q", step.State.Phase, step.Action, step.Reason, targetPhase)
		}
		return nil
	})
}

func (ic *infinispanCluster) executeLifecycleStep(step infinispan.Step) (err error) {
	action := map[infinispan.Action]string{
		infinispan.DisableRebalancing: "disable-rebalancing", infinispan.ShutDown: "shutdown", infinispan.EnableRebalancing: "enable-rebalancing",
	}[step.Action]
	switch step.Action {
	case infinispan.DisableRebalancing, infinispan.ShutDown, infinispan.EnableRebalancing:
		_, err = ic.callAdminPort(step.Pod, http.MethodPost, "container?action="+action)
	case infinispan.Apply:
		_, err = ic.runKubectlWithError(string(testutil.Must(manifest.YAML(step.Objects...))), "apply", "-f", "-")
	case infinispan.Delete:
		_, err = ic.runKubectlWithError(string(testutil.Must(manifest.YAML(step.Objects...))), "delete", "--cascade=orphan", "--ignore-not-found", "-f", "-")
	case infinispan.Scale:
		_, err = ic.runKubectlWithError("", "scale", "statefulset", "grid", fmt.Sprint("--replicas=", step.Replicas))
	}
	return err
}

const cacheEntryCount = 100

func (ic *infinispanCluster) fillCache(cache, configuration string) {
	ic.Helper()
	ic.requireOutput(ic.callClientPort("grid-0", http.MethodPost, "caches/"+cache, configuration))
	for i := range cacheEntryCount {
		ic.requireOutput(ic.callClientPort("grid-0", http.MethodPut, fmt.Sprint("caches/", cache, "/key-", i), fmt.Sprint("value-", i)))
	}
}

func (ic *infinispanCluster) checkCacheEntries(pod, cache string) {
	ic.Helper()
	ic.waitUntil(time.Minute, func() error {
		responseBody, err := ic.callClientPort(pod, http.MethodGet, "caches/"+cache+"?action=entries&limit=-1", "")
		if actualCount := strings.Count(responseBody, "value-"); err == nil && actualCount != cacheEntryCount {
			return fmt.Errorf("pod %s has %d cache entries, expected %d", pod, actualCount, cacheEntryCount)
		}
		return err
	})
}

// infinispanCache implements entryStore for one cache of an infinispanCluster.
type infinispanCache struct {
	*infinispanCluster
	name string
	tls  *tls.Config
}

func (ic *infinispanCluster) createCache(name, configuration string) infinispanCache {
	ic.Helper()
	ic.requireOutput(ic.callClientPort("grid-0", http.MethodPost, "caches/"+name, configuration))
	return infinispanCache{ic, name, ic.getTLSConfig("grid-cert-secret", false)}
}

// writeEntry stores the entry number through member. It ignores the context and uses the HTTP
// client's timeout, which is longer than a state transfer.
func (c infinispanCache) writeEntry(_ context.Context, member string, number int) error {
	_, err := c.sendRequest(c.tls, "developer", c.password, http.MethodPut, c.buildURL(member, 11222, fmt.Sprint("caches/", c.name, "/", number)), "x")
	return err
}

func (c infinispanCache) readEntries(member string) (map[int]bool, error) {
	var keys []json.Number
	body, err := c.callClientPort(member, http.MethodGet, "caches/"+c.name+"?action=keys&limit=-1", "")
	if err == nil {
		err = json.Unmarshal([]byte(body), &keys)
	}
	entries := map[int]bool{}
	for _, key := range keys {
		number, _ := key.Int64()
		entries[int(number)] = true
	}
	return entries, err
}
