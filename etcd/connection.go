package etcd

import (
	"cmp"
	"crypto/tls"
	"crypto/x509"
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

// Connection returns the URL of the client Service and a TLS configuration for an etcd
// client that runs in the Kubernetes cluster. secrets must include the client
// certificate's Secret and its CA bundle.
func Connection(spec Spec, secrets []*corev1.Secret) (endpoint string, tlsConfig *tls.Config, err error) {
	if endpoint, err = buildResult(&spec, (*builder).getClientServiceURL); err != nil {
		return "", nil, err
	}
	getSecretValue := func(secretName, key string) []byte {
		if secret := workload.FindSecret(secrets, spec.Namespace, secretName); secret != nil {
			return secret.Data[key]
		}
		return nil
	}
	pair := spec.TLS.Client.GetOrDefault(spec.Name + clientSecretSuffix)
	certificate, err := tls.X509KeyPair(getSecretValue(pair.SecretName, cmp.Or(pair.CertKey, volumes.CertFile)), getSecretValue(pair.SecretName, cmp.Or(pair.KeyKey, volumes.KeyFile)))
	if err != nil {
		return "", nil, fmt.Errorf("cannot load the client certificate from Secret %s: %w", pair.SecretName, err)
	}
	tlsConfig = &tls.Config{Certificates: []tls.Certificate{certificate}, RootCAs: x509.NewCertPool(), MinVersion: tls.VersionTLS12}
	if bundle := pair.GetCABundle(); !tlsConfig.RootCAs.AppendCertsFromPEM(getSecretValue(bundle.SecretName, cmp.Or(bundle.Key, volumes.CAFile))) {
		return "", nil, fmt.Errorf("no PEM-encoded CA certificate in Secret %s", bundle.SecretName)
	}
	return endpoint, tlsConfig, nil
}
