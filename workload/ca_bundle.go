package workload

import (
	"bytes"
	"cmp"
	"errors"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/certs"
	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/volumes"
)

// CABundleSuffix is appended to a workload's name to name its [CABundle] Secret. A workload's
// name contains no dot, so the result cannot equal the name of another workload's CA Secret.
const CABundleSuffix = "-ca.crt"

// CABundle is a Secret with only ca.crt, which clients mount to verify the servers.
type CABundle struct {
	SecretName string
	// Sources references the CA certificates, in generated or live Secrets; the default key is
	// ca.crt. The Secret is omitted while no source has a certificate.
	Sources []volumes.SecretKey
}

func (i *credentialIssuer) addCABundle(bundle CABundle) error {
	var authorities certs.Bundle
	for _, source := range bundle.Sources {
		secret := cmp.Or(FindSecret(i.secrets, i.spec.Namespace, source.SecretName), FindSecret(i.live, i.spec.Namespace, source.SecretName))
		if source.SecretName == bundle.SecretName {
			return nil // The user supplies the Secret.
		}
		if secret != nil {
			authorities = authorities.Merge(certs.ParseBundle(secret.Data[cmp.Or(source.Key, volumes.CAFile)])).Merge(i.chains[source.SecretName])
		}
	}
	if len(authorities) == 0 {
		return nil
	}
	secret, _ := i.addSecret(bundle.SecretName, corev1.SecretTypeOpaque)
	text := authorities.EncodePEM()
	// Only the kind in the workload label is compared, not the name, because one call can
	// generate the Secrets of both Glance APIs.
	if !strings.HasPrefix(secret.Labels[metadatakeys.Workload], i.definition.Kind+".") && !bytes.Equal(secret.Data[volumes.CAFile], text) {
		return errors.New("exists and was not generated for this workload; rename or delete it")
	}
	secret.Data[volumes.CAFile] = text
	return nil
}
