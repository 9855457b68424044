package scripts

import "embed"

// Files contains the script directories "member", for server pods, and "backup-job", for
// backup Jobs.
//
//go:embed member backup-job
var Files embed.FS
