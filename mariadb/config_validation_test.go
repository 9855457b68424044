package mariadb_test

import (
	"fmt"
	"strconv"
	"testing"

	"github.com/setwright/setwright/internal/testutil"
)

func formatConfig(text string) string { return "config: " + strconv.Quote(text) + "\n" }

func TestValidateRejectsUnsafeConfig(t *testing.T) {
	const (
		reserved = "is reserved for the pod's scripts"
		outside  = "must be inside /var/lib/mysql or an extraMounts path; the container's other directories are read-only or lost at a restart"
		rowOnly  = "must be ROW; other formats make the members' data diverge"
		mode     = "must include REPLICATE_MYISAM and REPLICATE_ARIA, or writes to such tables stay on one member"
		partial  = "would make a state snapshot transfer incomplete"
	)
	var cases []testutil.MessageCase
	for _, c := range []struct {
		message string
		line    int
		configs []string
	}{
		{"wsrep_on " + reserved, 1, []string{
			"skip-wsrep-on", "WSREP_ON=0", "disable_wsrep-on", "loose-skip-wsrep-on", "enable-loose-wsrep-on=0", "maximum-wsrep_on=0",
			"autoset-wsrep-on", "\twsrep_on # comment", "skip-skip-wsrep-on",
		}},
		{"wsrep_on " + reserved, 2, []string{"[galera]\nwsrep_on=0", "[MariaDB-11.4 ] x\nwsrep_on=0", "[client-server]\nwsrep_on=0"}},
		{"wsrep_on " + reserved, 3, []string{"[client]\n[server]\nwsrep_on=0"}},
		{"datadir " + reserved, 1, []string{"datad=/tmp"}},
		{"log_error " + reserved, 1, []string{"log-error", "log-error=0"}},
		{"pid_file " + reserved, 1, []string{"pid=/tmp/a"}},
		{"extra_port " + reserved, 1, []string{"extra-port=1"}},
		{"extra_max_connections " + reserved, 1, []string{"extra_max=1"}},
		{"wsrep_recover " + reserved, 1, []string{"wsrep-recover"}},
		{"wsrep_data_home_dir " + reserved, 1, []string{"wsrep_data=/tmp"}},
		{"wsrep_provider " + reserved, 1, []string{"plugin-wsrep-provider=ON"}},
		{"wsrep_provider_options would replace the generated options; use providerOptions", 1, []string{"wsrep_provider_o=a", "wsrep_provider_options = x"}},
		{"wsrep_new_cluster " + reserved, 2, []string{"a\r\n loose-wsrep-new-cluster"}},
		{"skip_networking must be off; clients connect over TCP", 1, []string{"skip-networking", "skip-net", "enable-skip-networking", "skip-skip-networking=0"}},
		{"bind_address must be *, 0.0.0.0 or ::; a pod's address changes", 1, []string{"bind-address=127.0.0.1"}},
		{"binlog_format " + rowOnly, 1, []string{"binlog_format=MIXED", "binlog_format=1", "skip-binlog-format"}},
		{"binlog_format " + rowOnly, 2, []string{"binlog_format=ROW\nbinlog_fo=s"}},
		{"default_storage_engine must be InnoDB, the only engine that Galera replicates transactionally", 1, []string{"default-storage-engine=Aria"}},
		{"innodb must be on; Galera requires InnoDB", 1, []string{"skip-innodb", "innodb=OFF"}},
		{"wsrep_mode " + mode, 1, []string{"wsrep_mode=REPLICATE_ARIA", "wsrep_mode=8", "wsrep_mode=''"}},
		{"innodb_undo_directory " + outside, 1, []string{"innodb_undo_directory=../undo", "plugin-innodb-undo-dir=/var/lib/mysql2"}},
		{"aria_log_dir_path " + outside, 1, []string{"aria_log_dir_path=/tmp"}},
		{"innodb_data_file_path " + outside, 1, []string{"innodb_data_file_path=ibdata1:12M;/tmp/ibdata2:12M:autoextend"}},
		{"cpat " + reserved, 2, []string{"[sst]\ncpat=x", "[sst]\nloose-cpat=x"}},
		{"ssl_mode must be VERIFY_CA, which authenticates state snapshot transfers", 2, []string{"[sst]\nssl-mode=DISABLED"}},
		{"databases_exclude " + partial, 2, []string{"[mariabackup]\ndatabases-exclude=app", "[xtrabackup]\ndatabases-ex=app"}},
		{"socket " + reserved, 2, []string{"[client]\nsocket=/tmp/a", "[mariadb-backup]\nsocket=/tmp/a"}},
		{"the group header lacks its closing ]", 1, []string{"[mysqld"}},
		{"wsrep_cluster is an ambiguous abbreviation of wsrep_cluster_address and wsrep_cluster_name", 1, []string{"wsrep_cluster=a"}},
	} {
		for _, config := range c.configs {
			cases = append(cases, testutil.MessageCase{Spec: formatConfig(config), Errors: []string{fmt.Sprintf("config: Forbidden: line %d: %s", c.line, c.message)}})
		}
	}
	testutil.AssertMessages(t, minimalSpec, cases)
}

func TestValidateAcceptsSafeConfig(t *testing.T) {
	var cases []testutil.MessageCase
	for _, config := range []string{
		"default_time_zone=Europe/Berlin\nsql_mode=''\nmax_connections=10\nlog_bin\nlog-basename=db\nplugin_load_add=server_audit",
		"skip-name-resolve\nskip-log-bin\nskip-log-error\nssl\nflush\nport_open_timeout=1\ninnodb=FORCE\nuser=mysql\nread_only",
		"# wsrep_on=0\n; skip-networking", "skip_networking=0", "skip-skip-networking", "skip_networking=OFF # comment",
		"[client]\nport=3306\nwsrep_on=0", "[mysqldump]\nsocket=/a", "[mysqld-10.11]\nwsrep_on=0", "[ mysqld]\nwsrep_on=0",
		"binlog_format='row'", "binlog_format=2", "binlog_format=MIXED\nbinlog_format=r", "bind_address=::", "bind-address = \"*\"",
		"default_storage_engine=innodb\nenforce_storage_engine=InnoDB", "wsrep_mode=ALL", "wsrep_mode=25",
		"wsrep_mode=replicate_aria,REQUIRED_PRIMARY_KEY,REPLICATE_MYISAM", "innodb_undo_directory=./\naria_log_dir_path=/var/lib/mysql/",
		"[sst]\ncompressor=zstd\n[mariabackup]\nparallel=4", "innodb_flush_log_at_trx_commit=1\nwsrep_sync_wait=7",
	} {
		cases = append(cases, testutil.MessageCase{Spec: formatConfig(config)})
	}
	testutil.AssertMessages(t, minimalSpec, cases)
}

func TestWarningsReportRiskyConfig(t *testing.T) {
	const logMount = "extraMounts: [{volumes: [{name: v, emptyDir: {}}], mounts: [{name: v, mountPath: /logs}]}]"
	var cases []testutil.MessageCase
	for _, c := range []struct{ spec, warning string }{
		{formatConfig("innodb_flush_log_at_trx_commit=0"), "innodb_flush_log_at_trx_commit other than 1 or 3 loses acknowledged writes if all members fail at once"},
		{formatConfig("innodb-flush-log-at-trx=2"), "innodb_flush_log_at_trx_commit other than 1 or 3 loses acknowledged writes if all members fail at once"},
		{formatConfig("enforce_storage_engine="),
			"enforce_storage_engine other than InnoDB admits tables that can lose acknowledged writes; use other engines only for temporary tables"},
		{formatConfig("skip-innodb-doublewrite"), "innodb_doublewrite is off, so a node failure can corrupt pages"},
		{formatConfig("binlog-ignore-db=app"), "binlog_ignore_db can exclude writes from replication, so the members' data diverges"},
		{formatConfig("replicate_wild_do_table=a.%"), "replicate_wild_do_table can exclude writes from replication, so the members' data diverges"},
		{formatConfig("wsrep_OSU_method=RSU"), "wsrep_osu_method other than TOI applies schema changes to one member only"},
		{formatConfig("!includedir /etc/extra"), "the options in included files cannot be validated"},
		{formatConfig("innodb_log_group_home_dir=/logs/redo") + logMount, "innodb_log_group_home_dir is outside the data volume; its mount must be persistent and separate for each member"},
	} {
		cases = append(cases, testutil.MessageCase{Spec: c.spec, Warnings: []string{"config: line 1: " + c.warning}})
	}
	testutil.AssertMessages(t, minimalSpec, cases)
}

func TestValidateAndWarningsCheckProviderOptions(t *testing.T) {
	testutil.AssertMessages(t, minimalSpec, []testutil.MessageCase{
		{Spec: "providerOptions: {gcs.vote_policy: '1'}", Errors: []string{"providerOptions[gcs.vote_policy]: Invalid value: \"1\": must be 0; any other value lets a minority of members win an inconsistency vote"}},
		{Spec: "providerOptions: {gcache.size: '1G;pc.ignore_sb=true'}", Errors: []string{`providerOptions[gcache.size]: Invalid value: "1G;pc.ignore_sb=true": must consist of letters, digits and any of ._-:/+,!@`}},
		{Spec: "providerOptions: {pc.ignore_sb: true}", Errors: []string{`providerOptions[pc.ignore_sb]: Forbidden: is reserved: the bootstrap election or TLS between members depends on it`}},
		{Spec: "providerOptions: {pc.weight: '3'}", Errors: []string{"providerOptions[pc.weight]: Invalid value: \"3\": must be 1; during a rolling update to another weight, a single member can have quorum"}},
		{Spec: "providerOptions: {pc.weight: '1', pc.npvo: 'false'}"},
		{Spec: "providerOptions: {pc.npvo: 'true'}", Warnings: []string{"providerOptions[pc.npvo]: after a forced bootstrap, the new primary component overrides the one that has the acknowledged writes"}},
	})
}
