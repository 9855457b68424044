package mariadb

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/workload"
)

// Writer returns the pod name to store in spec.Writer, given the live pods. That is the
// current spec.Writer while its pod is ready, so that connections do not move
// needlessly, and otherwise the ready member with the lowest ordinal. If no member is
// ready it returns "", so that the first member to recover receives traffic. It reads
// only Name, Namespace, Replicas and Writer, so that a validation error in another field
// does not block failover.
func Writer(spec Spec, pods []*corev1.Pod) string {
	b, writer := newBuilder(&spec), ""
	for ordinal := range int(min(b.Replicas(), maxMembers)) {
		name := b.FormatPodName(ordinal)
		ready := slices.ContainsFunc(pods, func(p *corev1.Pod) bool {
			return p.Name == name && cmp.Or(p.Namespace, spec.Namespace) == spec.Namespace && workload.IsPodReady(p)
		})
		if ready && (writer == "" || name == spec.Writer) {
			writer = name
		}
	}
	return writer
}
