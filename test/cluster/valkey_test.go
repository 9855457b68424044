package cluster

import (
	"bufio"
	"crypto/tls"
	"io"
	"testing"
	"time"

	"github.com/setwright/setwright/examples/valkey"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/plan"
	"github.com/setwright/setwright/workload"
)

func TestValkeyExamplePersistsData(t *testing.T) {
	skipUnlessLong(t)
	ns := newParallelNamespace(t)
	spec := valkey.Spec{Spec: workload.Spec{Name: "cache", Namespace: ns.namespace, Version: "8.1.3", Image: getImage("valkey")}}
	ns.applyPlanWithRetries(append(workload.List(testutil.Must(valkey.Credentials(spec, nil, time.Now()))), testutil.Must(valkey.Objects(spec))...), plan.Options{})
	sendCommand := func(withClientCertificate bool, request string) string {
		ns.waitForStatefulSet("cache", 1, defaultTimeout)
		tlsConfig := ns.getTLSConfig("cache-client-tls", withClientCertificate)
		tlsConfig.ServerName = "cache"
		connection := tls.Client(testutil.Must(ns.dialThroughAPIServer(t.Context(), "cache-0:6379")), tlsConfig)
		defer func() { _ = connection.Close() }()
		_, _ = io.WriteString(connection, request+"\r\n") // A rejected connection results in an empty response.
		response, _ := bufio.NewReader(connection).ReadString('\n')
		return response
	}
	ns.requireNoError(checkContains(sendCommand(true, "INCR n"), ":1"))
	ns.killPods("cache-0")
	ns.requireNoError(checkContains(sendCommand(true, "INCR n"), ":2"))
	if response := sendCommand(false, "PING"); response != "" {
		t.Errorf("a client without a certificate received %q, expected no response", response)
	}
}
