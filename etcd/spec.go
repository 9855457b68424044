package etcd

import (
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

// MaxNameLength is the maximum length of Spec.Name, chosen so that NAME-defragger is a valid
// CronJob name.
const MaxNameLength = workload.MaxSetNameLength - len(defragSuffix)

// maxMembers is the maximum cluster size. The certificates cover that many members from
// the start, so that scaling up needs no new certificate.
const maxMembers = 7

const defaultReplicas = 3

// Spec describes an etcd cluster. Replicas is 1, 3, 5 or 7, and 3 by default.
// The default storage size is 5Gi.
// +kubebuilder:object:generate=true
type Spec struct {
	workload.Spec `json:",inline"`

	// Registry replaces the registry host gcr.io in the default image reference.
	Registry string `json:"registry,omitempty"`
	// Membership lists the members of an existing cluster. Unset means a new cluster of
	// Replicas members. Changing it restarts no pod.
	Membership *Membership `json:"membership,omitempty"`
	// TLS references existing certificates to use instead of generated ones.
	TLS TLS `json:"tls,omitempty"`
	// Quota is the maximum size of etcd's database. The default is 2Gi. Defragmentation needs
	// free space on the volume for a second copy.
	Quota *resource.Quantity `json:"quota,omitempty"`
	// Compaction sets how much key history is retained.
	Compaction Compaction `json:"compaction,omitempty"`
	// DisableCorruptionChecks disables the comparison of the members' data that etcd runs at
	// startup, after each compaction and every four hours.
	DisableCorruptionChecks bool `json:"disableCorruptionChecks,omitempty"`
	// Defrag configures the CronJob that releases unused database space to the file system.
	Defrag Defrag `json:"defrag,omitempty"`
	// Backup enables scheduled snapshots.
	Backup *workload.Backup `json:"backup,omitempty"`
	// Restore initializes a new cluster from a snapshot. Adding or removing it restarts the
	// pods.
	Restore *Restore `json:"restore,omitempty"`
	// ToolsImage is an image with /bin/sh, cp and a static /bin/busybox, which provides the
	// shell for the members and the Jobs. The default is docker.io/library/busybox:1.37.0-musl.
	ToolsImage string `json:"toolsImage,omitempty"`
}

// Membership lists the members of an existing cluster. A pod without data joins that
// cluster instead of bootstrapping a new one.
// +kubebuilder:object:generate=true
type Membership struct {
	// Members are the pod ordinals of the members, including learners. The StatefulSet has a
	// pod for every ordinal up to the highest, regardless of Replicas.
	// +kubebuilder:validation:MinItems=1
	Members []int32 `json:"members"`
}

// TLS references existing certificates. A certificate is generated for each unset field.
// Server and Client must be set together, and be signed by the same CA.
// +kubebuilder:object:generate=true
type TLS struct {
	// Server references the certificate that members present to clients. Its CA authenticates
	// clients.
	Server *volumes.KeyPair `json:"server,omitempty"`
	// Client references the certificate that etcdctl presents in the pods and the Jobs.
	Client *volumes.KeyPair `json:"client,omitempty"`
	// Peer references the certificate that members present to each other. Its CA should sign
	// no other certificate.
	Peer *volumes.KeyPair `json:"peer,omitempty"`
}

// Compaction sets how much key history is retained. Set at most one of Minutes and Revisions.
type Compaction struct {
	// Minutes is the retention period of the key history, in minutes. The default is 480
	// (eight hours).
	Minutes int32 `json:"minutes,omitempty"`
	// Revisions is the number of key revisions to retain.
	Revisions int32 `json:"revisions,omitempty"`
}

// Defrag configures the CronJob that defragments the members' databases.
type Defrag struct {
	// Schedule is the CronJob's schedule, in cron format. The default is "@every 3h".
	Schedule string `json:"schedule,omitempty"`
	// Disabled omits the defragmentation CronJob.
	Disabled bool `json:"disabled,omitempty"`
}
