package cluster

import (
	"cmp"
	"context"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/go-logr/logr"
	corev1client "k8s.io/client-go/kubernetes/typed/core/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"
	ctrllog "sigs.k8s.io/controller-runtime/pkg/log"

	"github.com/setwright/setwright/internal/testutil"
)

var (
	config  *rest.Config
	api     client.Client
	coreAPI *corev1client.CoreV1Client
	// podCache serves the writers' pod IP lookups, to reduce the load on the API server.
	podCache cache.Cache
	command  string // The path of the setwright binary.
	// buildDirectory holds the compiled binaries until the tests end.
	buildDirectory string
)

func TestMain(m *testing.M) {
	// Never use the default kubeconfig: these tests create and delete resources, and kill pods.
	if os.Getenv("KUBECONFIG") == "" {
		log.Fatal("KUBECONFIG must name a test cluster; set it, or use test/testbed")
	}
	config = testutil.Must(clientcmd.BuildConfigFromFlags("", os.Getenv("KUBECONFIG")))
	config.QPS, config.WarningHandler = -1, rest.NoWarnings{}
	api = testutil.Must(client.New(config, client.Options{}))
	coreAPI = testutil.Must(corev1client.NewForConfig(config))
	ctrllog.SetLogger(logr.Discard())
	podCache = testutil.Must(cache.New(config, cache.Options{}))
	go func() { log.Fatalf("the pod cache stopped: %v", podCache.Start(context.Background())) }()
	buildDirectory = testutil.Must(os.MkdirTemp("", "setwright"))
	defer func() { _ = os.RemoveAll(buildDirectory) }()
	if revision := os.Getenv("SETWRIGHT_REVISION"); revision != "" {
		command = buildBinaryAtRevision(revision)
	} else {
		command = filepath.Join(buildDirectory, "setwright")
		testutil.Must(runCommand("", "go", "build", "-C", testutil.GetRepoPath(), "-o", command, "./cmd/setwright"))
	}
	m.Run()
}

// getImage returns the value of SETWRIGHT_IMAGE_<NAME>, or the test/testbed image called name if that is
// unset.
func getImage(name string) string {
	variable := "SETWRIGHT_IMAGE_" + strings.ToUpper(strings.NewReplacer("-", "_", ".", "_").Replace(name))
	return cmp.Or(os.Getenv(variable), os.Getenv("TESTBED_IMAGE_REPO")+"/"+name+":"+os.Getenv("TESTBED_IMAGE_TAG"))
}

// longTestsEnabled enables the tests that are too slow for CI.
var longTestsEnabled = os.Getenv("SETWRIGHT_LONG") != ""

// skipUnlessLong skips the test unless SETWRIGHT_LONG is set.
func skipUnlessLong(t *testing.T) {
	if !longTestsEnabled {
		t.Skip("set SETWRIGHT_LONG=1 to run this test")
	}
}
