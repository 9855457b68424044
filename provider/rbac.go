package provider

import (
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

const rbacVersion = rbacv1.GroupName + "/v1"

func (b *builder) buildRole() *rbacv1.Role {
	return &rbacv1.Role{
		TypeMeta:   metav1.TypeMeta{APIVersion: rbacVersion, Kind: "Role"},
		ObjectMeta: b.Meta(b.spec.Name),
		Rules:      b.spec.buildRules(),
	}
}

func (b *builder) buildRoleBinding() *rbacv1.RoleBinding {
	return &rbacv1.RoleBinding{
		TypeMeta:   metav1.TypeMeta{APIVersion: rbacVersion, Kind: "RoleBinding"},
		ObjectMeta: b.Meta(b.spec.Name),
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: "Role", Name: b.spec.Name},
		// An empty subject namespace defaults to the RoleBinding's, so a copy in another namespace stays correct.
		Subjects: []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Name: b.GetServiceAccountName()}},
	}
}

// buildClusterMeta returns the metadata of a cluster-scoped object. Its name includes the
// namespace, and it has no owner, which would be namespaced.
func (b *builder) buildClusterMeta() metav1.ObjectMeta {
	meta := b.Meta("provider:" + b.spec.Namespace + ":" + b.spec.Name)
	meta.Namespace, meta.OwnerReferences = "", nil
	return meta
}

func (b *builder) buildClusterRole() *rbacv1.ClusterRole {
	rules := b.spec.buildClusterRules()
	if rules == nil {
		return nil
	}
	return &rbacv1.ClusterRole{TypeMeta: metav1.TypeMeta{APIVersion: rbacVersion, Kind: "ClusterRole"}, ObjectMeta: b.buildClusterMeta(), Rules: rules}
}

func (b *builder) buildClusterRoleBinding() *rbacv1.ClusterRoleBinding {
	role := b.buildClusterRole()
	if role == nil {
		return nil
	}
	return &rbacv1.ClusterRoleBinding{
		TypeMeta:   metav1.TypeMeta{APIVersion: rbacVersion, Kind: "ClusterRoleBinding"},
		ObjectMeta: role.ObjectMeta,
		RoleRef:    rbacv1.RoleRef{APIGroup: rbacv1.GroupName, Kind: role.Kind, Name: role.Name},
		Subjects:   []rbacv1.Subject{{Kind: rbacv1.ServiceAccountKind, Namespace: b.spec.Namespace, Name: b.GetServiceAccountName()}},
	}
}
