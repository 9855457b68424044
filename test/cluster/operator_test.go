package cluster

import (
	"crypto/tls"
	"encoding/base64"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/go-sql-driver/mysql"
	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func (ns *testNamespace) startOperator(args string) {
	ns.Helper()
	ns.requireNoError(installCRDs())
	text := strings.NewReplacer("demo", ns.namespace, "registry.example.com/operator:1", getImage("operator"), "args: []", "args: ["+args+"]").
		Replace(string(testutil.Must(os.ReadFile(testutil.GetRepoPath("examples", "operator", "config", "operator.yaml")))))
	ns.requireOutput(ns.runKubectlWithError(text, "apply", "-f", "-"))
	ns.Cleanup(func() {
		_, _ = ns.runKubectlWithError("", "delete", "clusterrole,clusterrolebinding", "operator-"+ns.namespace)
	})
}

// applyCustomResource sets the spec of resource, given as KIND/NAME, to fields.
func (ns *testNamespace) applyCustomResource(resource string, fields ...string) {
	ns.Helper()
	kind, name, _ := strings.Cut(resource, "/")
	ns.requireOutput(ns.runKubectlWithError(fmt.Sprintf("{apiVersion: example.setwright.io/v1, kind: %s, metadata: {name: %s}, spec: {%s}}", kind, name, strings.Join(fields, ", ")),
		"apply", "-f", "-"))
}

// waitForCondition waits until the condition of conditionType has reason, for the current generation of
// resource.
func (ns *testNamespace) waitForCondition(resource, conditionType, reason string) {
	ns.Helper()
	condition := "{.status.conditions[?(@.type=='" + conditionType + "')]"
	ns.waitUntil(2*defaultTimeout, func() error {
		actual := strings.SplitN(ns.runKubectl("get", resource, "-o", "jsonpath={.metadata.generation}/"+condition+".observedGeneration}/"+condition+".reason}/{..message}"), "/", 4)
		if actual[0] != actual[1] || actual[2] != reason {
			return fmt.Errorf("%s has generation, observedGeneration, reason and message %q, expected the current generation and reason %s", resource, actual, reason)
		}
		return nil
	})
}

func TestOperatorScalesAndUpgradesEtcd(t *testing.T) {
	s := newEtcdCluster(newParallelNamespace(t), "store", 3)
	const resource = "Etcd/store"
	version := "version: 3.5.36, image: '" + getImage("etcd-3.5") + "'"
	applyReplicas := func(replicas int, extraFields ...string) {
		s.applyCustomResource(resource, append(extraFields, version, "toolsImage: '"+getImage("busybox")+"'", fmt.Sprint("replicas: ", replicas))...)
	}
	waitForMembers := func(ordinals ...int) {
		s.waitForCondition(resource, "Ready", "Ready")
		s.waitForStatefulSet("store", len(ordinals), defaultTimeout)
		if s.writes == nil {
			s.startWriting()
		}
		s.writes.waitForWrites()
		s.writes.checkMemberEntries(getPodNames("store", ordinals...)...)
		s.waitForVoters(len(ordinals))
	}
	s.startOperator("")
	applyReplicas(1)
	waitForMembers(0)
	restartCounts := s.getRestartCounts("store-0")
	s.runStep("the cluster scales to three, to five with an operator restart, and back to three", func() {
		applyReplicas(3)
		waitForMembers(0, 1, 2)
		applyReplicas(5)
		s.waitUntil(defaultTimeout, func() error { _, err := s.runKubectlWithError("", "get", "pod", "store-3"); return err })
		s.killPods("operator-0")
		waitForMembers(0, 1, 2, 3, 4)
		applyReplicas(3)
		waitForMembers(0, 1, 2)
	})
	s.runStep("a member that lost its PVC is replaced", func() {
		oldAnnotations := s.runKubectl("get", "pvc", "data-store-1", "-o", "jsonpath={..annotations}")
		s.deletePVC("data-store-1")
		s.killPods("store-1")
		s.waitUntil(defaultTimeout, func() error {
			memberAnnotation, _ := s.runKubectlWithError("", "get", "pvc", "data-store-1", "-o", `jsonpath={..annotations.setwright\.io/etcd-member}`)
			return checkContains(fmt.Sprint(!strings.HasSuffix(memberAnnotation, "/0") && !strings.Contains(oldAnnotations, memberAnnotation)), "true")
		})
		waitForMembers(0, 1, 2)
		s.requireNoError(checkContains(s.getRestartCounts("store-0"), restartCounts))
	})
	s.runStep("skipping a minor version is refused, and the next minor version rolls out", func() {
		version = "version: 3.7.4, image: '" + getImage("etcd-3.7") + "'"
		applyReplicas(3)
		s.waitForCondition(resource, "Applied", "Refused")
		version = "version: 3.6.17, image: '" + getImage("etcd") + "'"
		applyReplicas(3)
		waitForMembers(0, 1, 2)
		s.requireNoError(checkContains(s.runKubectl("exec", "store-0", "--", "etcdctl", "endpoint", "status"), "3.6.17"))
	})
	s.runStep("the operator is killed during a Recreate step", func() {
		s.runKubectl("rollout", "restart", "statefulset/store")
		waitForMembers(0, 1, 2)
		restartCounts = s.getRestartCounts(getPodNames("store", 0, 1, 2)...)
		s.runKubectl("patch", "statefulset", "store", "-p", `{"metadata": {"finalizers": ["example.com/hold"]}}`)
		applyReplicas(3, "storage: {size: 6Gi}")
		s.waitUntil(defaultTimeout, func() error {
			return checkContains(s.runKubectl("get", "statefulset", "store", "-o", "yaml"), "deletionTimestamp")
		})
		unblockPod := s.blockPodRecreation("operator-0")
		s.killPods("operator-0")
		s.runKubectl("wait", "--for=jsonpath={.metadata.finalizers[*]}=example.com/hold", "statefulset/store")
		s.runKubectl("patch", "statefulset", "store", "--type=merge", "-p", `{"metadata": {"finalizers": null}}`)
		s.runKubectl("wait", "--for=delete", "statefulset/store")
		unblockPod()
		s.waitForStatefulSet("store", 3, defaultTimeout)
		waitForMembers(0, 1, 2)
		s.requireNoError(checkContains(s.getRestartCounts(getPodNames("store", 0, 1, 2)...), restartCounts))
		s.requireNoError(checkContains(s.runKubectl("get", "statefulset", "store", "-o", "jsonpath={..requests.storage} {.spec.template.metadata.annotations}"), `6Gi {"kubectl.kubernetes.io/default-container":"etcd","kubectl.kubernetes.io/restartedAt"`))
	})
}

// installMutatingWebhook installs test/fixture as a mutating webhook for the namespace's StatefulSets that
// setwright manages.
func (ns *testNamespace) installMutatingWebhook() {
	ns.installSpec(ns.buildSpec("provider", "webhook", "image: "+getImage("fixture"), "allowedClients: [{ipBlock: {cidr: 0.0.0.0/0}}]"))
	ns.runKubectl("rollout", "status", "deployment/webhook", "--timeout=5m")
	ns.requireOutput(ns.runKubectlWithError(fmt.Sprintf(`
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: %[1]s}
webhooks:
- name: edit.example.com
  admissionReviewVersions: [v1]
  sideEffects: None
  namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %[1]s}}
  objectSelector: {matchLabels: {app.kubernetes.io/managed-by: setwright}}
  rules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [statefulsets]}]
  clientConfig: {caBundle: %[2]s, service: {namespace: %[1]s, name: webhook, port: 50051, path: /mutate}}`,
		ns.namespace, base64.StdEncoding.EncodeToString(ns.getSecretData("webhook-cert")["ca.crt"])), "apply", "-f", "-"))
	ns.Cleanup(func() { _, _ = ns.runKubectlWithError("", "delete", "mutatingwebhookconfiguration", ns.namespace) })
}

// sumOperatorMetrics returns the sum of the operator's metrics that match the regular expression pattern.
func (ns *testNamespace) sumOperatorMetrics(pattern string) (sum int) {
	_, metrics, err := getURL(ns.newHTTPClient(nil), "http://operator-0:8080/metrics")
	ns.requireNoError(err)
	for _, match := range regexp.MustCompile(`(?m)^`+pattern+`.* (\d+)$`).FindAllStringSubmatch(metrics, -1) {
		sum += testutil.Must(strconv.Atoi(match[1]))
	}
	return sum
}

// backdateCertificate replaces the certificate in the Secret secretName with one that was
// issued 300 days ago.
func (ns *testNamespace) backdateCertificate(spec, secretName string) {
	var otherSecrets []*corev1.Secret
	for _, secret := range workload.Select[*corev1.Secret](ns.getObjects("secrets")) {
		if secret.Name != secretName {
			otherSecrets = append(otherSecrets, secret)
		}
	}
	secrets := testutil.Must(testutil.ParseSpecs(ns, spec)[0].BuildCredentials(otherSecrets, time.Now().AddDate(0, 0, -300)))
	live := workload.Named[*corev1.Secret](ns.getObjects("secret", secretName), secretName)
	live.Data = workload.Named[*corev1.Secret](workload.List(secrets), secretName).Data
	ns.requireNoError(api.Update(ns.Context(), live))
}

func TestOperatorSkipsNoOpWritesAndRenewsCertificates(t *testing.T) {
	ns := newParallelNamespace(t)
	s, g := newEtcdCluster(ns, "store", 3), newGaleraCluster(ns, "db", 2)
	etcdFields := "version: 3.6.17, image: '" + getImage("etcd") + "', toolsImage: '" + getImage("busybox") + "'"
	ns.installMutatingWebhook()
	ns.startOperator(`"-ignore=spec.template.spec.containers[*].resources.requests[cpu]"`)
	ns.applyCustomResource("Etcd/store", etcdFields)
	ns.applyCustomResource("Galera/db", "version: "+mariadbVersion+", replicas: 2, databases: [{name: app}], image: '"+getImage("mariadb")+"'")
	waitUntilReady := func() {
		ns.waitForCondition("Etcd/store", "Ready", "Ready")
		ns.waitForCondition("Galera/db", "Ready", "Ready")
	}
	waitUntilReady()
	ns.runStep("with a mutating webhook and a vertical autoscaler, 100 reconciles send no write", func() {
		ns.runKubectl("annotate", "statefulset", "store", `updated-by-vpa=[{"name": "etcd", "requires": {"requests": {"cpu": "70m", "memory": "300Mi"}}}]`)
		ns.waitUntil(defaultTimeout, func() error {
			return checkContains(ns.runKubectl("get", "pod", "store-0", "--ignore-not-found", "-o", "jsonpath={..resources}"), `"cpu":"60m","memory":"300Mi"`)
		})
		ns.waitForStatefulSet("store", 3, defaultTimeout)
		waitUntilReady()
		const writeMetric, reconcileMetric = `rest_client_requests_total\{.*method="(?:POST|PUT|PATCH|DELETE)"`, "controller_runtime_reconcile_total"
		initialWriteCount, start := ns.sumOperatorMetrics(writeMetric), ns.sumOperatorMetrics(reconcileMetric)
		for i := 0; ns.sumOperatorMetrics(reconcileMetric) < start+100; i++ {
			ns.runKubectl("annotate", "--overwrite", "Etcd/store", "Galera/db", fmt.Sprint("poke=", i))
		}
		if finalWriteCount := ns.sumOperatorMetrics(writeMetric); finalWriteCount != initialWriteCount || initialWriteCount == 0 {
			ns.Errorf("write count was %d before the reconciles and is %d after them, expected equal nonzero counts", initialWriteCount, finalWriteCount)
		}
		ns.requireNoError(checkContains(ns.runKubectl("get", "statefulset", "db-galera", "-o", "yaml"), "INJECTED"))
	})
	ns.runStep("a ServiceMonitor is created and pruned", func() {
		for _, c := range []struct{ field, expected string }{{", monitor: {}", "[store-monitor]"}, {"", "[]"}} {
			ns.applyCustomResource("Etcd/store", etcdFields+c.field)
			waitUntilReady()
			ns.requireNoError(checkContains(ns.runKubectl("get", "servicemonitors", "-o", "jsonpath={'['}{.items[*].metadata.name}{']'}"), c.expected))
		}
	})
	ns.runStep("certificates close to expiry are renewed without a restart", func() {
		pods := append(getPodNames("store", 0, 1, 2), g.members...)
		restartCounts := ns.getRestartCounts(pods...)
		s.startWriting()
		start := time.Now().Truncate(time.Second)
		ns.backdateCertificate(ns.buildEtcdSpec(), "store-server-tls")
		ns.backdateCertificate(ns.buildGaleraSpec(2), "db-tls")
		verifyRenewal := func(state tls.ConnectionState) error {
			if issueTime := state.PeerCertificates[0].NotBefore.Add(time.Hour); issueTime.Before(start) { // NotBefore is one hour before the issue time.
				return fmt.Errorf("the certificate was issued at %v, expected a renewed certificate", issueTime)
			}
			return nil
		}
		tlsConfig := ns.getTLSConfig("store-client-tls", true)
		tlsConfig.VerifyConnection = verifyRenewal
		ns.waitUntil(defaultTimeout, func() error {
			_, _, err := getURL(ns.newHTTPClient(tlsConfig), "https://"+ns.getPodHostname("store-1", "store")+":2379/version")
			return err
		})
		db := g.openConnection("db-galera-1", "app", string(ns.getSecretData("db-user-app")["password"]), func(c *mysql.Config) { c.TLS.VerifyConnection = verifyRenewal })
		ns.waitUntil(defaultTimeout, func() error { return db.PingContext(ns.Context()) })
		s.checkRecovery()
		ns.requireNoError(checkContains(ns.getRestartCounts(pods...), restartCounts))
	})
	ns.runStep("the writer fails over, even while a change is refused", func() {
		ns.applyCustomResource("Galera/db", "version: "+mariadbVersion+", replicas: 2, databases: [{name: app}], storage: {size: 1Gi}, image: '"+getImage("mariadb")+"'")
		ns.waitForCondition("Galera/db", "Applied", "Refused")
		oldWriter := ns.runKubectl("get", "Galera/db", "-o", "jsonpath={.status.writer}")
		newWriter := g.members[1-slices.Index(g.members, oldWriter)]
		defer ns.blockPodRecreation(oldWriter)()
		ns.runKubectl("delete", "pod", oldWriter, "--wait=false")
		ns.waitUntil(defaultTimeout, func() error {
			return checkContains(ns.runKubectl("get", "service", "db", "-o", "jsonpath={.spec.selector}"), newWriter)
		})
	})
}
