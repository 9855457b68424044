package cluster

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/client-go/tools/portforward"
	"k8s.io/client-go/transport/spdy"

	"github.com/setwright/setwright/internal/testutil"
)

// getPodHostname returns the fully qualified domain name of pod under its governing Service.
func (ns *testNamespace) getPodHostname(pod, service string) string {
	return pod + "." + service + "." + ns.namespace + ".svc.cluster.local"
}

// dialPod connects to the pod named in address. It uses the pod IP under test/testbed, so that
// the writers' retries do not load the API server. On other clusters it calls
// dialThroughAPIServer.
func (ns *testNamespace) dialPod(ctx context.Context, address string) (net.Conn, error) {
	if !onTestbed {
		return ns.dialThroughAPIServer(ctx, address)
	}
	host, port, _ := net.SplitHostPort(address)
	name, _, _ := strings.Cut(host, ".")
	ip, err := ns.getPodIP(ctx, name)
	if err != nil {
		return nil, err
	}
	return (&net.Dialer{Timeout: 500 * time.Millisecond}).DialContext(ctx, "tcp", net.JoinHostPort(ip, port))
}

// dialThroughAPIServer port-forwards to the pod named by the first DNS label of address, such as
// "store-0.any:2379". Pod IPs are not routable on every cluster.
func (ns *testNamespace) dialThroughAPIServer(ctx context.Context, address string) (net.Conn, error) {
	host, port, _ := net.SplitHostPort(address)
	pod, _, _ := strings.Cut(host, ".")
	transport, upgrader, err := spdy.RoundTripperFor(config)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, config.Host+"/api/v1/namespaces/"+ns.namespace+"/pods/"+pod+"/portforward", nil)
	if err != nil {
		return nil, err
	}
	tunnel, _, err := spdy.Negotiate(upgrader, &http.Client{Transport: transport}, request, portforward.PortForwardProtocolV1Name)
	if err != nil {
		return nil, err
	}
	openStream := func(streamType string) (io.ReadWriter, error) {
		headers := http.Header{}
		headers.Set(corev1.StreamType, streamType)
		headers.Set(corev1.PortHeader, port)
		headers.Set(corev1.PortForwardRequestIDHeader, "0")
		return tunnel.CreateStream(headers)
	}
	errorStream, err := openStream(corev1.StreamTypeError)
	var dataStream io.ReadWriter
	if err == nil {
		dataStream, err = openStream(corev1.StreamTypeData)
	}
	if err != nil {
		_ = tunnel.Close()
		return nil, err
	}
	clientConn, tunnelConn := net.Pipe()
	closeTunnel := func() { _, _ = tunnelConn.Close(), tunnel.Close() }
	go func() { _, _ = io.Copy(tunnelConn, dataStream); closeTunnel() }()
	go func() { _, _ = io.Copy(dataStream, tunnelConn); closeTunnel() }()
	go func() {
		if n, _ := io.Copy(io.Discard, errorStream); n > 0 {
			closeTunnel()
		}
	}()
	return clientConn, nil
}

// getTLSConfig returns a client configuration that trusts the CA in secretName. If withClientCertificate
// is set, it also presents the Secret's certificate.
func (ns *testNamespace) getTLSConfig(secretName string, withClientCertificate bool) *tls.Config {
	ns.Helper()
	data := ns.getSecretData(secretName)
	tlsConfig := &tls.Config{RootCAs: x509.NewCertPool(), MinVersion: tls.VersionTLS12}
	tlsConfig.RootCAs.AppendCertsFromPEM(data["ca.crt"])
	if withClientCertificate {
		keyPair, err := tls.X509KeyPair(data["tls.crt"], data["tls.key"])
		ns.requireNoError(err)
		tlsConfig.Certificates = []tls.Certificate{keyPair}
	}
	return tlsConfig
}

// newHTTPClient returns an HTTP client that connects to pods with tlsConfig.
func (ns *testNamespace) newHTTPClient(tlsConfig *tls.Config) *http.Client {
	return &http.Client{Timeout: 30 * time.Second, Transport: &http.Transport{
		TLSClientConfig: tlsConfig, DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, address string) (net.Conn, error) {
			return ns.dialThroughAPIServer(ctx, address)
		},
	}}
}

func getURL(httpClient *http.Client, url string) (int, string, error) {
	return sendHTTPRequest(httpClient, testutil.Must(http.NewRequest(http.MethodGet, url, nil)))
}

func sendHTTPRequest(httpClient *http.Client, request *http.Request) (int, string, error) {
	response, err := httpClient.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(response.Body)
	return response.StatusCode, string(body), err
}
