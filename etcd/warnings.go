package etcd

import "k8s.io/utils/ptr"

const (
	defaultQuota        = 2 << 30
	maxRecommendedQuota = 8 << 30
)

// Warnings returns a message for each setting that is valid but risky.
func (s Spec) Warnings() []string {
	warnings := append(s.Spec.Warnings(), s.getDurabilityWarnings()...)
	if s.Replicas != nil && *s.Replicas == 1 {
		warnings = append(warnings, "replicas: a single member is unavailable during every restart, and has the only copy of the data")
	}
	quota := int64(defaultQuota)
	if s.Quota != nil {
		quota = s.Quota.Value()
	}
	if quota > maxRecommendedQuota {
		warnings = append(warnings, "quota: etcd recommends at most 8Gi")
	}
	if quota > s.getStorageSize()/2 {
		warnings = append(warnings, "quota: above half of storage.size, defragmentation can fill the volume")
	}
	if s.Storage.Ephemeral && ptr.Deref(s.Replicas, defaultReplicas) > 1 {
		warnings = append(warnings, "storage.ephemeral: deleting a majority of the pods at once loses the quorum permanently")
	}
	if s.Restore != nil && s.Membership != nil {
		warnings = append(warnings, "restore: ignored while membership is set, because the cluster already exists")
	}
	if s.Restore != nil {
		warnings = append(warnings, "restore: remove this field after the restore, so that the pods no longer depend on its source")
	}
	if s.Defrag.Disabled {
		warnings = append(warnings, "defrag.disabled: the database file never shrinks")
	}
	return warnings
}
