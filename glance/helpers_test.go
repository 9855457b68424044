package glance_test

import (
	"testing"

	"github.com/setwright/setwright/glance"
	"github.com/setwright/setwright/internal/testutil"
)

const (
	baseYAML     = "kind: glance\nname: glance\nnamespace: demo\nimage: glance:1\n"
	databaseYAML = "database: {host: db, password: {secretName: db}, ca: {secretName: db-tls}}\n"
	keystoneYAML = "keystone: {url: 'https://keystone/v3', password: {secretName: users}}\n"
	minimalYAML  = baseYAML + databaseYAML + keystoneYAML
	cephYAML     = "backends: [{name: ceph, rbd: {}}]\n"
)

// parseSpec returns the minimal valid spec with the fields in extraYAML.
func parseSpec(t *testing.T, extraYAML string) glance.Spec {
	t.Helper()
	return testutil.ParseSpec[glance.Spec](t, minimalYAML+extraYAML)
}
