package metadatakeys

// The label and annotation keys, and the values that plans interpret.
const (
	// Domain is the DNS prefix of every key in this package. Specs may not set keys in this domain.
	Domain = "setwright.io/"

	// Workload is the key of a label on every object. Its value is "KIND.NAME".
	Workload = Domain + "workload"
	// Job is the key of a label on the pods of a workload's Jobs. Its value is "KIND.NAME".
	Job = Domain + "job"

	// Config is the key of a pod template annotation with a hash of the generated configuration.
	Config = Domain + "config"
	// Checksum is the key of a pod template annotation with a hash of the spec's checksums.
	Checksum = Domain + "checksum"

	// Quorum is the key of a StatefulSet annotation. Its value, Majority or AllButOne, is
	// the minimum number of replicas that must remain after one scale-down.
	Quorum    = Domain + "quorum"
	Majority  = "majority"
	AllButOne = "all-but-one"
	// OwnResources is the key of a StatefulSet or Deployment annotation. Its value names the
	// container whose resources the spec sets, overriding a vertical autoscaler's recommendation.
	OwnResources = Domain + "own-resources"
	// Disposable is the key of a StatefulSet annotation. Its value names the
	// volumeClaimTemplates entry that stores only cached data, which a plan may remove.
	Disposable = Domain + "disposable-claim"

	// OwnedFields is the key of an annotation that lists the fields that the last plan set.
	OwnedFields = Domain + "fields"
	// ReplacementConfigMap is the key of a label on the ConfigMap that stores a StatefulSet while it is recreated.
	ReplacementConfigMap = Domain + "successor"
)
