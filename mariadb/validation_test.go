package mariadb_test

import (
	"testing"

	"github.com/setwright/setwright/internal/kolla"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/validate"
)

func TestValidateRejectsUnsupportedVersions(t *testing.T) {
	testutil.AssertMessages(t, unversionedSpec, []testutil.MessageCase{
		{Spec: "version: 12.0.1", Errors: []string{`version: Invalid value: "12.0.1": must be of the series 10.11, 11.4 or 11.8`}},
		{Spec: "version: 10.11", Errors: []string{`version: Invalid value: "10.11": must be a full version: MAJOR.MINOR.PATCH`}},
		{Spec: "version: 10.11.19"},
	})
}

func TestValidateRejectsInvalidFields(t *testing.T) {
	testutil.AssertMessages(t, minimalSpec, []testutil.MessageCase{
		{Spec: "replicas: 15"},
		{Spec: "replicas: 16", Errors: []string{`replicas: Invalid value: 16: must be between 0 and 15, inclusive`}},
		{Spec: "launcher: systemd", Errors: []string{`launcher: Unsupported value: "systemd": supported values: "direct", "kolla"`}},
		{Spec: "writer: db-galera-0"},
		{Spec: "writer: db-galera-2"},
		{Spec: "writer: db-galera-3", Errors: []string{`writer: Invalid value: "db-galera-3": must be a pod of StatefulSet db-galera, such as db-galera-0`}},
		{Spec: "writer: db-galera--1", Errors: []string{`writer: Invalid value: "db-galera--1": must be a pod of StatefulSet db-galera, such as db-galera-0`}},
		{Spec: "writer: 1", Errors: []string{`writer: Invalid value: "1": must be a pod of StatefulSet db-galera, such as db-galera-0`}},
		{Spec: "rootPassword: {}", Errors: []string{`rootPassword.secretName: Required value`}},
		{Spec: "tls: {server: {}}", Errors: []string{`tls.server.secretName: Required value`}},
		{Spec: "providerPath: a b", Errors: []string{`providerPath: Invalid value: "a b": must consist of letters, digits and any of /._-`}},
		{Spec: "launcher: kolla\nconfig: a\ndatabases: [{name: a}]", Errors: []string{"config: Forbidden: " + kolla.UnusedFieldDetail, "databases: Forbidden: " + kolla.UnusedFieldDetail, `image: Required value: must be set with launcher kolla, because the default image has no kolla_start`}},
		{Spec: "restore: {}\nbackup: {claimName: a, schedule: daily}", Errors: []string{`backup.schedule: Invalid value: "daily": ` + validate.IsCronSchedule("")[0], `restore.claimName: Required value`}},
	})
}
