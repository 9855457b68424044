package etcd_test

import (
	"testing"

	"github.com/setwright/setwright/internal/testutil"
)

func TestWarningsReportRiskySettings(t *testing.T) {
	const (
		singleMember    = "replicas: a single member is unavailable during every restart, and has the only copy of the data"
		largeQuota      = "quota: etcd recommends at most 8Gi"
		smallVolume     = "quota: above half of storage.size, defragmentation can fill the volume"
		ephemeralQuorum = "storage.ephemeral: deleting a majority of the pods at once loses the quorum permanently"
		ephemeralData   = "storage.ephemeral: a pod's data is lost when the pod is deleted"
		restoreSet      = "restore: remove this field after the restore, so that the pods no longer depend on its source"
	)
	testutil.AssertMessages(t, minimalSpec, []testutil.MessageCase{
		{Spec: ""},
		{Spec: "replicas: 1", Warnings: []string{singleMember}},
		{Spec: "quota: 9Gi", Warnings: []string{largeQuota, smallVolume}},
		{Spec: "quota: 8Gi\nstorage: {size: 16Gi}"},
		{Spec: "storage: {size: 4Gi}"},
		{Spec: "storage: {size: 4095Mi}", Warnings: []string{smallVolume}},
		{Spec: "storage: {ephemeral: true}", Warnings: []string{ephemeralData, ephemeralQuorum}},
		{Spec: "storage: {ephemeral: true}\nreplicas: 1", Warnings: []string{ephemeralData, singleMember}},
		{Spec: "restore: {claimName: a}", Warnings: []string{restoreSet}},
		{Spec: "restore: {claimName: a}\nmembership: {members: [0, 1, 2]}", Warnings: []string{`restore: ignored while membership is set, because the cluster already exists`, restoreSet}},
		{Spec: "defrag: {disabled: true}", Warnings: []string{`defrag.disabled: the database file never shrinks`}},
	})
}
