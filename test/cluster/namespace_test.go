package cluster

import (
	"context"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// testNamespace is one test's namespace, which enforces Pod Security "restricted".
type testNamespace struct {
	*testing.T
	namespace string
	// command is the path of the setwright binary that renders this test's specs.
	command string
}

// newParallelNamespace calls t.Parallel and creates a namespace for the test.
func newParallelNamespace(t *testing.T) *testNamespace {
	t.Parallel()
	return newNamespace(t)
}

func newNamespace(t *testing.T) *testNamespace {
	namespace := &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{
		GenerateName: "test-", Labels: map[string]string{"pod-security.kubernetes.io/enforce": "restricted"},
	}}
	ns := &testNamespace{T: t, command: command}
	ns.requireNoError(api.Create(t.Context(), namespace))
	ns.namespace = namespace.Name
	t.Cleanup(func() {
		if t.Failed() {
			ns.logNamespaceState()
		}
		if !t.Failed() || os.Getenv("SETWRIGHT_KEEP") == "" {
			_ = api.Delete(context.Background(), namespace)
			_ = api.DeleteAllOf(context.Background(), &corev1.Pod{}, client.InNamespace(ns.namespace), client.GracePeriodSeconds(1))
		}
	})
	return ns
}

func (ns *testNamespace) logNamespaceState() {
	state, _ := ns.runKubectlWithError("", "get", "pods,pvc,jobs", "-o", "wide")
	events, _ := ns.runKubectlWithError("", "get", "events", "--field-selector=type=Warning")
	ns.Log("\n" + state + events[max(0, len(events)-1500):])
	pods, _ := ns.runKubectlWithError("", "get", "pods", "-o", "name")
	for _, pod := range strings.Fields(pods) {
		logs, _ := ns.runKubectlWithError("", "logs", pod, "--all-containers", "--ignore-errors")
		errorLines := strings.Join(regexp.MustCompile(`.*(setwright:|ERROR|Error|"fatal").*`).FindAllString(logs, -1), "\n")
		if directory := os.Getenv("SETWRIGHT_LOGS"); directory != "" {
			_ = os.WriteFile(filepath.Join(directory, ns.namespace+"-"+filepath.Base(pod)+".log"), []byte(logs), 0o600)
		}
		ns.Logf("%s:\n%s\n...\n%s", pod, errorLines[max(0, len(errorLines)-2500):], logs[max(0, len(logs)-1500):])
	}
}

func (ns *testNamespace) getObjectKey(name string) client.ObjectKey {
	return client.ObjectKey{Namespace: ns.namespace, Name: name}
}

func (ns *testNamespace) getSecretData(name string) map[string][]byte {
	ns.Helper()
	var secret corev1.Secret
	ns.requireNoError(api.Get(ns.Context(), ns.getObjectKey(name), &secret))
	return secret.Data
}
