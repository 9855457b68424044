package etcd

import (
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/env"
	"github.com/setwright/setwright/validate"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

// Restore initializes a new cluster from a snapshot on a PersistentVolumeClaim or from a
// running cluster. It is used only when the cluster is bootstrapped.
// +kubebuilder:object:generate=true
type Restore struct {
	workload.BackupFile `json:",inline"`
	// Endpoint is the client URL of a cluster to migrate from. Stop its writers first: a
	// member rejects a snapshot if the source's revision has advanced since.
	Endpoint string `json:"endpoint,omitempty"`
	// TLS references the client certificate to present if Endpoint is an https URL.
	TLS *volumes.KeyPair `json:"tls,omitempty"`
	// Revision, if set, is the etcd revision that the snapshot must have; members reject any
	// other snapshot.
	Revision int64 `json:"revision,omitempty"`
}

// addRestore adds the environment variables and volumes that scripts/restore.sh reads to
// pod.
func (b *builder) addRestore(pod *workload.Pod, restore Restore) {
	container := &pod.Containers[0]
	if restore.Revision != 0 {
		container.Env = append(container.Env, corev1.EnvVar{Name: "RESTORE_REVISION", Value: strconv.FormatInt(restore.Revision, 10)})
	}
	if restore.Endpoint == "" {
		pod.Volumes = append(pod.Volumes, b.MountBackup(restore.BackupFile, container))
	} else {
		container.Env = append(container.Env, env.Text("RESTORE_ENDPOINT", restore.Endpoint))
	}
	if restore.TLS != nil {
		pod.Volumes = append(pod.Volumes, volumes.MutualTLS("source-tls", *restore.TLS).At("/etc/etcd/pki/source"))
	}
}

func (r Restore) validateFields(path *field.Path) field.ErrorList {
	errs := r.TLS.Validate(path.Child("tls"))
	if r.Revision < 0 {
		errs = append(errs, field.Invalid(path.Child("revision"), r.Revision, "must not be negative"))
	}
	switch {
	case r.Endpoint == "" && r.TLS != nil:
		return append(errs, field.Forbidden(path.Child("tls"), "may be set only together with endpoint"))
	case r.Endpoint == "":
		return append(errs, r.Validate(path)...)
	case r.BackupFile != (workload.BackupFile{}):
		return append(errs, field.Forbidden(path.Child("endpoint"), "may not be set together with claimName or path"))
	}
	return append(errs, validate.CheckURL(path.Child("endpoint"), r.Endpoint)...)
}
