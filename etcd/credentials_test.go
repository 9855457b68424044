package etcd_test

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/internal/testutil"
)

func TestCredentialsCoverEndpointsInCustomClusterDomain(t *testing.T) {
	spec := testutil.ParseSpec[etcd.Spec](t, minimalSpec+"replicas: 7\nclusterDomain: example.internal")
	server := testutil.Must(etcd.Credentials(spec, nil, time.Now()))[1]
	block, _ := pem.Decode(server.Data["tls.crt"])
	certificate := testutil.Must(x509.ParseCertificate(block.Bytes))
	endpoints := testutil.Must(etcd.Endpoints(spec))
	for _, endpoint := range endpoints {
		host := testutil.Must(url.Parse(endpoint)).Hostname()
		if certificate.VerifyHostname(host) != nil || !slices.Contains(testutil.Must(etcd.DNSNames(spec)), host) || !strings.HasSuffix(host, ".svc.example.internal") {
			t.Errorf("certificate DNS names are %v; expected them and DNSNames to cover %s, with the suffix .svc.example.internal", certificate.DNSNames, host)
		}
	}
	if len(endpoints) != 7 {
		t.Errorf("Endpoints returned %v, expected 7 URLs", endpoints)
	}
}

func TestConnectionLoadsClientCertificateAndCA(t *testing.T) {
	spec := testutil.ParseSpec[etcd.Spec](t, minimalSpec)
	secrets := testutil.Must(etcd.Credentials(spec, nil, time.Now()))
	endpoint, tlsConfig, err := etcd.Connection(spec, secrets)
	if err != nil || endpoint != "https://store-client.demo.svc.cluster.local:2379" {
		t.Fatalf("Connection returned endpoint %q and error %v, expected the URL of Service store-client and no error", endpoint, err)
	}
	certificate := testutil.Must(x509.ParseCertificate(tlsConfig.Certificates[0].Certificate[0]))
	_, err = certificate.Verify(x509.VerifyOptions{Roots: tlsConfig.RootCAs, KeyUsages: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth}})
	if err != nil || certificate.Subject.CommonName != "store-client" {
		t.Errorf("client certificate has subject %s and verification error %v, expected CN=store-client and no error", certificate.Subject, err)
	}
}

func TestConnectionReportsMissingInput(t *testing.T) {
	spec := testutil.ParseSpec[etcd.Spec](t, minimalSpec)
	secretsWithoutCA := testutil.Must(etcd.Credentials(spec, nil, time.Now()))
	for _, secret := range secretsWithoutCA {
		delete(secret.Data, "ca.crt")
	}
	for expected, c := range map[string]struct {
		spec    etcd.Spec
		secrets []*corev1.Secret
	}{
		"name: Required value": {etcd.Spec{}, nil},
		"cannot load the client certificate from Secret store-client-tls: ": {spec, nil},
		"no PEM-encoded CA certificate in Secret store-client-tls":          {spec, secretsWithoutCA},
	} {
		t.Run(expected, func(t *testing.T) {
			if _, _, err := etcd.Connection(c.spec, c.secrets); !strings.Contains(fmt.Sprint(err), expected) {
				t.Errorf("Connection returned error %v, expected %q", err, expected)
			}
		})
	}
}
