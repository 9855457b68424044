package volumes

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/validate"
)

// These constants are the file names in a TLS or CA bundle volume. They do not depend on the
// Secret's keys.
const (
	CertFile = corev1.TLSCertKey
	KeyFile  = corev1.TLSPrivateKeyKey
	CAFile   = "ca.crt"
)

// KeyPair references a Secret that contains a PEM certificate and its private key.
// +kubebuilder:object:generate=true
type KeyPair struct {
	// SecretName is the Secret's name.
	SecretName string `json:"secretName"`
	// CertKey is the Secret key of the certificate. The default is tls.crt.
	CertKey string `json:"certKey,omitempty"`
	// KeyKey is the Secret key of the private key. The default is tls.key.
	KeyKey string `json:"keyKey,omitempty"`
	// CA references the CA bundle with which the workload verifies peer certificates, if it
	// does so. The default is ca.crt in the same Secret.
	CA *SecretKey `json:"ca,omitempty"`
}

// Validate returns an error, under path, for each missing or invalid Secret name and each
// invalid key. A nil KeyPair is valid.
func (p *KeyPair) Validate(path *field.Path) field.ErrorList {
	if p == nil {
		return nil
	}
	errs := slices.Concat(validate.CheckObjectName(path.Child("secretName"), p.SecretName),
		validateOptionalKey(path.Child("certKey"), p.CertKey), validateOptionalKey(path.Child("keyKey"), p.KeyKey))
	if p.CA != nil {
		errs = append(errs, p.CA.Validate(path.Child("ca"))...)
	}
	return errs
}

// GetOrDefault returns *p or, if p is nil, a KeyPair with the default keys in the Secret
// secretName.
func (p *KeyPair) GetOrDefault(secretName string) KeyPair {
	if p == nil {
		return KeyPair{SecretName: secretName}
	}
	return *p
}

// GetCABundle returns p.CA or, if it is nil, a reference to the pair's own Secret.
func (p KeyPair) GetCABundle() SecretKey { return ptr.Deref(p.CA, SecretKey{SecretName: p.SecretName}) }

// NewTLSVolume returns a volume with CertFile and KeyFile. Mount it without a subPath, so that the
// kubelet updates the files when the certificate is renewed.
func NewTLSVolume(name string, pair KeyPair) Volume {
	return NewSecretVolume(name, pair.SecretName, pair.buildKeyToPathItems()...)
}

// MutualTLS returns a volume with CertFile, KeyFile and CAFile. It projects only the CA
// bundle from the CA's Secret, never that Secret's private key.
func MutualTLS(name string, pair KeyPair) Volume {
	if pair.CA == nil {
		return NewSecretVolume(name, pair.SecretName, append(pair.buildKeyToPathItems(), corev1.KeyToPath{Key: CAFile, Path: CAFile})...)
	}
	pairProjection := corev1.SecretProjection{LocalObjectReference: corev1.LocalObjectReference{Name: pair.SecretName}, Items: pair.buildKeyToPathItems()}
	return NewProjectedSecretsVolume(name, pairProjection, pair.CA.BuildProjection(CAFile, CAFile))
}

// NewCABundleVolume returns a volume with only CAFile. The default for bundle.Key is ca.crt.
func NewCABundleVolume(name string, bundle SecretKey) Volume {
	return NewSecretVolume(name, bundle.SecretName, corev1.KeyToPath{Key: cmp.Or(bundle.Key, CAFile), Path: CAFile})
}

func (p KeyPair) buildKeyToPathItems() []corev1.KeyToPath {
	return []corev1.KeyToPath{
		{Key: cmp.Or(p.CertKey, CertFile), Path: CertFile},
		{Key: cmp.Or(p.KeyKey, KeyFile), Path: KeyFile},
	}
}
