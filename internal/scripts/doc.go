// Package scripts embeds the POSIX shell libraries that the workload package exports.
//
// Only that package reads [Files]. Workloads call workload.GetMemberScripts or
// workload.GetBackupJobScripts.
package scripts
