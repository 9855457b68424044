package mariadb_test

import (
	"testing"

	"github.com/setwright/setwright/internal/kolla"
	"github.com/setwright/setwright/internal/testutil"
)

func TestWarningsReportVulnerableVersion(t *testing.T) {
	var cases []testutil.MessageCase
	for vulnerable, fixed := range map[string]string{"10.11.17": "10.11.18", "11.4.11": "11.4.12", "11.8.7": "11.8.8"} {
		cases = append(cases, testutil.MessageCase{Spec: "version: " + fixed}, testutil.MessageCase{Spec: "version: " + vulnerable, Warnings: []string{
			"version: " + vulnerable + " is vulnerable to CVE-2026-49261 through wsrep_notify_cmd, which the pods use; upgrade to " + fixed + " or later",
		}})
	}
	testutil.AssertMessages(t, unversionedSpec, cases)
}

func TestWarningsReportRiskySettings(t *testing.T) {
	testutil.AssertMessages(t, minimalSpec, []testutil.MessageCase{
		{Spec: "replicas: 0"},
		{Spec: "replicas: 3"},
		{Spec: "replicas: 1", Warnings: []string{`replicas: a single member is unavailable during every restart, and has the only copy of the data`}},
		{Spec: "launcher: kolla\nimage: a:1\nreplicas: 2", Warnings: []string{`replicas: an even member count tolerates no more failures than one member fewer`, kolla.PodSecurityWarning}},
		{Spec: "restore: {claimName: a}", Warnings: []string{`restore: remove this field after the restore, so that the pods no longer mount its PersistentVolumeClaim`}},
	})
}
