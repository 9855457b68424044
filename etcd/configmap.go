package etcd

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"
)

func (b *builder) buildConfigMap() *corev1.ConfigMap {
	var members []string
	for _, ordinal := range b.getMemberOrdinals() {
		members = append(members, b.formatInitialClusterEntry(ordinal))
	}
	configMap := b.ConfigMap(b.spec.Name+membersSuffix, map[string]string{initialClusterKey: strings.Join(members, ","), clusterStateKey: "existing"})
	if b.spec.Membership == nil {
		configMap.Name, configMap.Data[clusterStateKey], configMap.Immutable = b.spec.Name+initialMembersSuffix, "new", ptr.To(true)
	}
	return configMap
}

func (b *builder) formatInitialClusterEntry(ordinal int32) string {
	return b.getPodName(ordinal) + "=" + b.getPeerURL(ordinal)
}

// buildMemberListEnvFrom returns optional envFrom references to the ConfigMaps NAME-founders
// and NAME-members; the latter takes precedence. If neither exists, only a member that has
// data starts.
func (b *builder) buildMemberListEnvFrom() []corev1.EnvFromSource {
	buildSource := func(suffix string) corev1.EnvFromSource {
		return corev1.EnvFromSource{ConfigMapRef: &corev1.ConfigMapEnvSource{
			LocalObjectReference: corev1.LocalObjectReference{Name: b.spec.Name + suffix}, Optional: ptr.To(true),
		}}
	}
	return []corev1.EnvFromSource{buildSource(initialMembersSuffix), buildSource(membersSuffix)}
}
