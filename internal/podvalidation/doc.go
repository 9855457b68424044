// Package podvalidation validates the parts of a pod spec that users supply:
// affinity, tolerations, resources and probes. The packages workload and probes
// call it, so that an invalid value is reported before the API server sees it.
package podvalidation
