package etcd_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/validate"
)

func TestValidateRejectsUnsupportedVersions(t *testing.T) {
	testutil.AssertMessages(t, unversionedSpec, []testutil.MessageCase{
		{Spec: "", Errors: []string{"version: Required value: has no default, so that a library upgrade never changes the server version"}},
		{Spec: "version: 3.6", Errors: []string{`version: Invalid value: "3.6": must be a full version: MAJOR.MINOR.PATCH`}},
		{Spec: "version: 0.0.0", Errors: []string{`version: Invalid value: "0.0.0": must be a full version: MAJOR.MINOR.PATCH`}},
		{Spec: "version: v3.6.1", Errors: []string{`version: Invalid value: "v3.6.1": must be a full version: MAJOR.MINOR.PATCH`}},
		{Spec: "version: 3.4.45", Errors: []string{`version: Invalid value: "3.4.45": must be 3.5 (from 3.5.11, which has /readyz), 3.6 or 3.7`}},
		{Spec: "version: 3.5.10", Errors: []string{`version: Invalid value: "3.5.10": must be 3.5 (from 3.5.11, which has /readyz), 3.6 or 3.7`}},
		{Spec: "version: 3.8.0", Errors: []string{`version: Invalid value: "3.8.0": must be 3.5 (from 3.5.11, which has /readyz), 3.6 or 3.7`}},
		{Spec: "version: 3.5.11"},
		{Spec: "version: 3.7.0"},
	})
}

func TestValidateRejectsInvalidFields(t *testing.T) {
	testutil.AssertMessages(t, minimalSpec, []testutil.MessageCase{
		{Spec: "replicas: 0", Errors: []string{`replicas: Unsupported value: 0: supported values: "1", "3", "5", "7"`}},
		{Spec: "replicas: 2", Errors: []string{`replicas: Unsupported value: 2: supported values: "1", "3", "5", "7"`}},
		{Spec: "replicas: 9", Errors: []string{`replicas: Unsupported value: 9: supported values: "1", "3", "5", "7"`}},
		{Spec: "replicas: 2000000001", Errors: []string{`replicas: Unsupported value: 2000000001: supported values: "1", "3", "5", "7"`}},
		{Spec: "replicas: 7"},
		{Spec: "quota: 0", Errors: []string{`quota: Invalid value: "0": must be greater than zero`}},
		{Spec: "registry: a b", Errors: []string{`registry: Invalid value: "a b": must consist of letters, digits and any of ._-/:@+[]`}},
		{Spec: "toolsImage: a b", Errors: []string{`toolsImage: Invalid value: "a b": must consist of letters, digits and any of ._-/:@+[]`}},
		{Spec: "registry: a\nimage: b:1", Errors: []string{`registry: Forbidden: may not be set together with image`}},
		{Spec: "compaction: {minutes: -1}", Errors: []string{`compaction.minutes: Invalid value: -1: must be between 1 and 16777216, inclusive`}},
		{Spec: "compaction: {revisions: -1}", Errors: []string{`compaction.revisions: Invalid value: -1: must be between 1 and 2147483647, inclusive`}},
		{Spec: "compaction: {minutes: 1, revisions: 1}", Errors: []string{`compaction.revisions: Forbidden: may not be set together with minutes`}},
		{Spec: "defrag: {schedule: 61 * * * *}", Errors: []string{`defrag.schedule: Invalid value: "61 * * * *": ` + validate.IsCronSchedule("")[0]}},
		{Spec: "tls: {server: {secretName: a}}", Errors: []string{`tls: Required value: server and client must be set together, because they must share a CA`}},
		{Spec: "tls: {peer: {secretName: A}}", Errors: []string{`tls.peer.secretName: Invalid value: "A": ` + validation.IsDNS1123Subdomain("A")[0]}},
		{Spec: "backup: {keep: -1}", Errors: []string{"backup.claimName: Required value", "backup.keep: Invalid value: -1: must be between 1 and 10000, inclusive"}},
		{Spec: "env: [{name: ETCD_DATA_DIR, value: x}]", Errors: []string{`env[0].name: Invalid value: "ETCD_DATA_DIR": conflicts with the flag --data-dir; etcd exits if both are set`}},
		{Spec: "env: [{name: DATA_DIR, value: x}, {name: ETCD_INITIAL_CLUSTER, value: x}]", Errors: []string{`env[1].name: Invalid value: "ETCD_INITIAL_CLUSTER": conflicts with the flag --initial-cluster; etcd exits if both are set`}},
	})
}

func TestValidateRejectsInvalidRestore(t *testing.T) {
	testutil.AssertMessages(t, minimalSpec, []testutil.MessageCase{
		{Spec: "restore: {}", Errors: []string{`restore.claimName: Required value`}},
		{Spec: "restore: {claimName: a, endpoint: 'http://a'}", Errors: []string{`restore.endpoint: Forbidden: may not be set together with claimName or path`}},
		{Spec: "restore: {endpoint: a, revision: -1}", Errors: []string{`restore.endpoint: Invalid value: must be an http or https URL`, `restore.revision: Invalid value: -1: must not be negative`}},
		{Spec: "restore: {claimName: a, tls: {secretName: a}}", Errors: []string{`restore.tls: Forbidden: may be set only together with endpoint`}},
	})
}

func TestValidateRejectsInvalidMembership(t *testing.T) {
	testutil.AssertMessages(t, minimalSpec, []testutil.MessageCase{
		{Spec: "membership: {members: []}", Errors: []string{`membership.members: Required value`}},
		{Spec: "membership: {members: [0, 0, 7, -1]}", Errors: []string{`membership.members[1]: Duplicate value: 0`, `membership.members[2]: Invalid value: 7: must be an ordinal from 0 to 6`, `membership.members[3]: Invalid value: -1: must be an ordinal from 0 to 6`}},
		{Spec: "membership: {members: [0, 6]}"},
	})
}
