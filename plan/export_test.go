package plan

// These aliases expose the functions of the no-op check in up_to_date.go to the external test
// package.
var (
	IsUpToDate         = isUpToDate
	ComputeFingerprint = computeFingerprint
)
