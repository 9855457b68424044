package glance_test

import (
	"testing"

	"github.com/setwright/setwright/internal/testutil"
)

func TestWarningsNameBackendOptionsInConfig(t *testing.T) {
	formatWarnings := func(option string) []string {
		return []string{"config: validation does not read " + option + "; declare each backend and its location in the field backends"}
	}
	testutil.AssertMessages(t, minimalYAML, []testutil.MessageCase{
		{Spec: `config: "enabled_backends = ceph:rbd"`, Warnings: formatWarnings("DEFAULT.enabled_backends")},
		{Spec: `config: "[cors]\n[DEFAULT]\nenabled_backends: ceph:rbd"`, Warnings: formatWarnings("DEFAULT.enabled_backends")},
		{Spec: `config: "[default_backend]\nfilesystem_store_datadir=/tmp"`, Warnings: formatWarnings("default_backend.filesystem_store_datadir")},
		{Spec: cephYAML + `config: "[ceph]\nrbd_store_pool = other"`, Warnings: formatWarnings("ceph.rbd_store_pool")},
		{Spec: cephYAML + `config: "# enabled_backends = a:file\n[ceph]\nrbd_thin_provisioning = true"`},
		{Spec: `config: "[os_glance_staging_store]\nfilesystem_store_datadir = /staging"`},
	})
}
