package etcd_test

import (
	"testing"

	"github.com/setwright/setwright/internal/testutil"
)

func TestValidateAndWarningsReportDurabilityRisks(t *testing.T) {
	noFsync := []string{"env: ETCD_UNSAFE_NO_FSYNC loses acknowledged writes, and can corrupt a member, when a node fails"}
	testutil.AssertMessages(t, "kind: etcd\nname: store\nnamespace: demo\nversion: 3.6.17\nquota: 4Mi", []testutil.MessageCase{
		{Spec: "storage: {size: 100Mi}", Errors: []string{`storage.size: Invalid value: "100Mi": must be at least 128Mi: etcd preallocates two WAL files of 64 MB`}},
		{Spec: "storage: {size: 128Mi}", Warnings: []string{"storage.size: below 512Mi, the WAL files that etcd retains can fill the volume"}},
		{Spec: "storage: {size: 512Mi}"},
		{Spec: "env: [{name: ETCD_UNSAFE_NO_FSYNC, value: 'true'}]", Warnings: noFsync},
		{Spec: "env: [{name: ETCD_UNSAFE_NO_FSYNC, valueFrom: {configMapKeyRef: {name: a, key: b}}}]", Warnings: noFsync},
		{Spec: "env: [{name: ETCD_UNSAFE_NO_FSYNC, value: 'false'}]"},
	})
}
