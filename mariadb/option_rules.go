package mariadb

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

// optionRule restricts the values of some options.
type optionRule struct {
	// names lists the option names, separated by spaces.
	names string
	// isAllowed reports whether a value is safe. If isAllowed is nil, no value is safe.
	isAllowed func(value string) bool
	// message is the text that follows the option's name in the error or warning.
	message   string
	isWarning bool
}

// optionScope is the set of rules for one program that reads the option file.
type optionScope struct {
	// groups are the option groups that the program reads, each also with the suffix "-SERIES".
	groups      []string
	rules       map[string]optionRule
	sortedNames []string
}

func newOptionScope(groups string, rules ...optionRule) *optionScope {
	scope := &optionScope{groups: strings.Fields(groups), rules: map[string]optionRule{}}
	for _, rule := range rules {
		for name := range strings.FieldsSeq(rule.names) {
			scope.rules[name] = rule
		}
	}
	scope.sortedNames = slices.Sorted(maps.Keys(scope.rules))
	return scope
}

const (
	reservedMessage = "is reserved for the pod's scripts"
	// pathOptions lists the options whose values are paths, which are checked against the
	// pod's volume mounts.
	pathOptions = "innodb_data_home_dir innodb_data_file_path innodb_log_group_home_dir innodb_undo_directory aria_log_dir_path"
)

var serverScope = newOptionScope("mysqld server mariadb mariadbd client-server galera",
	// This rule lists a complete option name, which would otherwise be resolved as an
	// abbreviation of another option.
	optionRule{isAllowed: isAnyValue, names: "debug"},
	// These options are listed so that other checks can read their values.
	optionRule{isAllowed: isAnyValue, names: "innodb_buffer_pool_size innodb_log_file_size " + pathOptions},
	optionRule{message: reservedMessage, names: "datadir socket port log_error pid_file init_file chroot bootstrap extra_port extra_max_connections " +
		"wsrep_on wsrep_provider wsrep_new_cluster wsrep_start_position wsrep_recover wsrep_data_home_dir wsrep_notify_cmd " +
		"wsrep_cluster_address wsrep_cluster_name wsrep_node_name wsrep_node_address wsrep_sst_auth wsrep_sst_method wsrep_sst_receive_address"},
	// Unlike log_error with any value, these option names keep the error log on stderr.
	optionRule{names: "skip_log_error disable_log_error", isAllowed: isOptionEnabled, message: reservedMessage},
	optionRule{names: "skip_grant_tables", isAllowed: isOptionDisabled, message: "must be off; the pod's scripts manage accounts"},
	optionRule{names: "help version", message: "makes the server exit"},
	optionRule{names: "wsrep_provider_options", message: "would replace the generated options; use providerOptions"},
	optionRule{names: "skip_networking", isAllowed: isOptionDisabled, message: "must be off; clients connect over TCP"},
	optionRule{names: "bind_address", isAllowed: hasWildcardAddress, message: "must be *, 0.0.0.0 or ::; a pod's address changes"},
	optionRule{names: "innodb", isAllowed: newValueMatcher("1", "on", "true", "force", "force_plus_permanent"), message: "must be on; Galera requires InnoDB"},
	optionRule{names: "ignore_builtin_innodb innodb_read_only", isAllowed: isOptionDisabled, message: "must be off; Galera writes to InnoDB"},
	optionRule{names: "default_storage_engine", isAllowed: newValueMatcher("innodb", "innobase"),
		message: "must be InnoDB, the only engine that Galera replicates transactionally"},
	optionRule{names: "binlog_format", isAllowed: newValueMatcher("row", "ro", "r", "2"), message: "must be ROW; other formats make the members' data diverge"},
	optionRule{names: "wsrep_forced_binlog_format", isAllowed: newValueMatcher("row", "ro", "r", "2", "none", "non", "no", "n", "3"),
		message: "must be ROW or NONE; other formats make the members' data diverge"},
	optionRule{names: "wsrep_mode", isAllowed: replicatesAllEngines,
		message: "must include REPLICATE_MYISAM and REPLICATE_ARIA, or writes to such tables stay on one member"},

	optionRule{isWarning: true, names: "innodb_flush_log_at_trx_commit", isAllowed: newValueMatcher("1", "3"),
		message: "other than 1 or 3 loses acknowledged writes if all members fail at once"},
	optionRule{isWarning: true, names: "enforce_storage_engine", isAllowed: newValueMatcher("innodb", "innobase"),
		message: "other than InnoDB admits tables that can lose acknowledged writes; use other engines only for temporary tables"},
	optionRule{isWarning: true, names: "debug_no_sync", isAllowed: isOptionDisabled, message: "loses acknowledged writes if all members fail at once"},
	optionRule{isWarning: true, names: "innodb_flush_method", isAllowed: func(value string) bool { return !newValueMatcher("littlesync", "nosync", "2", "3")(value) },
		message: "skips fsync, which loses acknowledged writes if all members fail at once"},
	optionRule{isWarning: true, names: "innodb_doublewrite", isAllowed: newValueMatcher("1", "on", "true", "fast", "2"), message: "is off, so a node failure can corrupt pages"},
	optionRule{isWarning: true, names: "innodb_force_recovery", isAllowed: newValueMatcher("0"), message: "can discard committed transactions on every member"},
	optionRule{isWarning: true, names: "innodb_autoinc_lock_mode", isAllowed: newValueMatcher("2"), message: "other than 2 can deadlock replication"},
	optionRule{isWarning: true, message: "can exclude writes from replication, so the members' data diverges", names: "binlog_do_db binlog_ignore_db " +
		"replicate_do_db replicate_ignore_db replicate_do_table replicate_ignore_table replicate_wild_do_table replicate_wild_ignore_table replicate_rewrite_db"},
	optionRule{isWarning: true, names: "wsrep_osu_method", isAllowed: newValueMatcher("toi", "to", "t", "0"), message: "other than TOI applies schema changes to one member only"},
	optionRule{isWarning: true, names: "wsrep_certify_nonpk", isAllowed: isOptionEnabled, message: "is off, so writes to tables without a primary key are not certified"},
	optionRule{isWarning: true, names: "wsrep_sync_wait", isAllowed: hasReadBit, message: "without bit 1 lets a client miss its own writes on another member"},
	optionRule{isWarning: true, names: "wsrep_causal_reads", isAllowed: isOptionEnabled, message: "is off, which lets a client miss its own writes on another member"},
	optionRule{isWarning: true, names: "wsrep_dirty_reads", isAllowed: isOptionDisabled, message: "lets a member without quorum serve stale data"},
	optionRule{isWarning: true, names: "wsrep_desync", isAllowed: isOptionDisabled, message: "keeps every member out of the state Synced"},
	optionRule{isWarning: true, names: "wsrep_reject_queries", isAllowed: newValueMatcher("none", "0"), message: "makes every member reject its clients"},
	optionRule{isWarning: true, names: "wsrep_allowlist", message: "lists IP addresses, and a pod's address changes"},
	optionRule{isWarning: true, names: "ssl", isAllowed: isOptionEnabled, message: "is off, so backups and other TLS clients cannot connect"},
	optionRule{isWarning: true, names: "ssl_ca ssl_capath ssl_cert ssl_key", message: "also applies to state snapshot transfers; use tls.server"},
)

var optionScopes = []*optionScope{
	serverScope,
	// Rules for the options of the state snapshot transfer script.
	newOptionScope("sst",
		optionRule{message: reservedMessage, names: "cpat sockopt wsrep_sst_auth tca tcapath tcert tkey"},
		optionRule{names: "ssl_mode", isAllowed: newValueMatcher("verify_ca"), message: "must be VERIFY_CA, which authenticates state snapshot transfers"},
		optionRule{names: "transferfmt", isAllowed: newValueMatcher("socat"), message: "must be socat, which encrypts state snapshot transfers"},
		optionRule{isWarning: true, names: "encrypt ssl_ca ssl_capath ssl_cert ssl_key", message: "changes the TLS settings of state snapshot transfers"},
		optionRule{isWarning: true, names: "inno_backup_opts inno_apply_opts inno_move_opts", message: "passes options that cannot be validated"},
	),
	newOptionScope("mariabackup mariadb-backup xtrabackup",
		optionRule{message: reservedMessage, names: "datadir socket host target_dir"},
		optionRule{message: "would make a state snapshot transfer incomplete",
			names: "databases databases_exclude databases_file tables tables_exclude tables_file"},
		optionRule{names: "no_lock", isAllowed: isOptionDisabled, message: "would make a state snapshot transfer inconsistent"},
	),
	// Rules for the options of the mariadb client, which the pod's scripts and probes run.
	newOptionScope("client mysql mariadb-client client-mariadb",
		optionRule{message: reservedMessage, names: "socket"},
		optionRule{names: "host", isAllowed: newValueMatcher("localhost"), message: reservedMessage},
		optionRule{names: "protocol", isAllowed: newValueMatcher("socket"), message: reservedMessage},
	),
}

func isAnyValue(string) bool { return true }

func newValueMatcher(values ...string) func(string) bool {
	return func(value string) bool { return slices.Contains(values, strings.ToLower(value)) }
}

// isOptionEnabled reports whether value is 1, on or true, ignoring case. The server parses any
// other value of a boolean option as false.
func isOptionEnabled(value string) bool { return newValueMatcher("1", "on", "true")(value) }

func isOptionDisabled(value string) bool { return !isOptionEnabled(value) }

func hasWildcardAddress(value string) bool {
	return slices.ContainsFunc(strings.Split(value, ","), newValueMatcher("", "*", "0.0.0.0", "::"))
}

func hasReadBit(value string) bool {
	mask, _ := strconv.Atoi(value)
	return mask&1 != 0
}

// replicatesAllEngines reports whether a wsrep_mode value, a list of names or a bit mask,
// includes REPLICATE_MYISAM and REPLICATE_ARIA.
func replicatesAllEngines(value string) bool {
	const myisamAndAriaBits = 1<<3 | 1<<4
	if mask, err := strconv.Atoi(value); err == nil {
		return mask&myisamAndAriaBits == myisamAndAriaBits
	}
	modes := strings.Split(strings.ToUpper(value), ",")
	return slices.Contains(modes, "ALL") || (slices.Contains(modes, "REPLICATE_MYISAM") && slices.Contains(modes, "REPLICATE_ARIA"))
}
