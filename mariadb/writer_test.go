package mariadb_test

import (
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/mariadb"
)

func TestWriterChangesOnlyWhenCurrentWriterIsNotReady(t *testing.T) {
	for name, c := range map[string]struct{ currentOrdinal, readyOrdinals, expectedOrdinal string }{
		"no current writer":        {"", "2 1", "1"},
		"current writer ready":     {"2", "0 1 2", "2"},
		"current writer not ready": {"1", "0 2", "0"},
		"no ready member":          {"1", "", ""},
		"ordinal beyond replicas":  {"3", "3 4 2", "2"},
	} {
		t.Run(name, func(t *testing.T) {
			spec := testutil.ParseSpec[mariadb.Spec](t, minimalSpec)
			spec.Writer = "db-galera-" + c.currentOrdinal
			podInOtherNamespace := testutil.BuildPod("db-galera-0", true)
			podInOtherNamespace.Namespace = "other"
			pods := []*corev1.Pod{testutil.BuildPod("db-galera-1", false), testutil.BuildPod("other-0", true), podInOtherNamespace}
			for _, ordinal := range strings.Fields(c.readyOrdinals) {
				pods = append(pods, testutil.BuildPod("db-galera-"+ordinal, true))
			}
			if actual := strings.TrimPrefix(mariadb.Writer(spec, pods), "db-galera-"); actual != c.expectedOrdinal {
				t.Errorf("Writer selected the pod with ordinal %q, expected %q", actual, c.expectedOrdinal)
			}
		})
	}
}
