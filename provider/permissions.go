package provider

import (
	"slices"
	"strings"

	rbacv1 "k8s.io/api/rbac/v1"
)

// cachedReadMinor is the first release whose server reads through an informer cache,
// which requires list and watch on every resource that it gets.
const cachedReadMinor = 19

// permission is a rule that the releases 4.firstMinor to 4.lastMinor need. resources
// and verbs are separated by spaces.
type permission struct {
	firstMinor, lastMinor   int
	group, resources, verbs string
}

// namespacePermissions follows rbac/provider-role.yaml on the release branches of
// https://github.com/red-hat-storage/ocs-operator, without the verbs that a
// subresource does not serve.
var namespacePermissions = []permission{
	{11, newestMinor, "", "configmaps secrets services", "get"},
	{11, newestMinor, "", "pods", "get list"},
	{11, newestMinor, "ceph.rook.io", "cephfilesystemsubvolumegroups", "get list"},
	{11, newestMinor, "ceph.rook.io", "cephclients", "get"},
	{16, newestMinor, "ceph.rook.io", "cephblockpoolradosnamespaces", "get list"},
	{18, newestMinor, "ceph.rook.io", "cephblockpools cephclusters cephrbdmirrors", "get list"},
	{19, newestMinor, "ceph.rook.io", "cephfilesystems cephnfses", "get list"},
	{11, 18, "ocs.openshift.io", "storageconsumers", "get list create delete update patch"},
	{19, newestMinor, "ocs.openshift.io", "storageconsumers", "get list create update patch"},
	{11, newestMinor, "ocs.openshift.io", "storageconsumers/finalizers", "update"},
	{11, newestMinor, "ocs.openshift.io", "storageconsumers/status", "update patch"},
	{11, 11, "ocs.openshift.io", "storageclassclaims", "get list create delete"},
	{12, 15, "ocs.openshift.io", "storageclassrequests", "get list create delete"},
	{16, 18, "ocs.openshift.io", "storagerequests", "get list create delete"},
	{17, newestMinor, "ocs.openshift.io", "storageclusters", "get list"},
	{18, newestMinor, "ocs.openshift.io", "storageclusterpeers", "get list"},
	{16, newestMinor, "operators.coreos.com", "subscriptions", "get list"},
	{18, newestMinor, "operators.coreos.com", "clusterserviceversions", "get list"},
	{18, newestMinor, "packages.operators.coreos.com", "packagemanifests", "get list"},
	{17, newestMinor, "route.openshift.io", "routes", "get list"},
	{19, newestMinor, "template.openshift.io", "templates", "get list"},
	{19, newestMinor, "noobaa.io", "noobaas", "get list"},
	{22, newestMinor, "objectbucket.io", "objectbucketclaims", "get list create delete update patch"},
}

// clusterPermissions follows config/rbac/provider_server_cr.yaml on the same branches.
var clusterPermissions = []permission{
	{19, newestMinor, "storage.k8s.io", "storageclasses", "get list"},
	{19, newestMinor, "snapshot.storage.k8s.io", "volumesnapshotclasses", "get list"},
	{19, newestMinor, "groupsnapshot.storage.k8s.io", "volumegroupsnapshotclasses", "get list"},
	{19, newestMinor, "groupsnapshot.storage.openshift.io", "volumegroupsnapshotclasses", "get list"},
	{21, newestMinor, "csiaddons.openshift.io", "networkfenceclasses", "get list"},
	{22, newestMinor, "objectbucket.io", "objectbuckets", "get list create delete"},
}

// buildRules returns the Role's rules: those of the release, and copies of s.ExtraRules.
func (s *Spec) buildRules() []rbacv1.PolicyRule {
	minor, _ := s.getMinorRelease() // validateSpec reports the error.
	rules := selectRules(namespacePermissions, minor)
	for _, rule := range s.ExtraRules {
		rules = append(rules, *rule.DeepCopy())
	}
	return rules
}

// buildClusterRules returns the ClusterRole's rules, or nil if the release needs none.
func (s *Spec) buildClusterRules() []rbacv1.PolicyRule {
	minor, _ := s.getMinorRelease() // validateSpec reports the error.
	rules := selectRules(clusterPermissions, minor)
	if minor >= alertsMinor {
		rules = append(rules, rbacv1.PolicyRule{
			APIGroups: []string{"monitoring.coreos.com"}, Resources: []string{"prometheuses/api"}, ResourceNames: []string{"k8s"}, Verbs: []string{"get"},
		})
	}
	return rules
}

// selectRules returns the rules for the permissions that release 4.minor needs.
func selectRules(permissions []permission, minor int) []rbacv1.PolicyRule {
	var rules []rbacv1.PolicyRule
	for _, p := range permissions {
		if minor < p.firstMinor || minor > p.lastMinor {
			continue
		}
		verbs := strings.Fields(p.verbs)
		if minor >= cachedReadMinor && slices.Contains(verbs, "get") {
			if !slices.Contains(verbs, "list") {
				verbs = append(verbs, "list")
			}
			verbs = append(verbs, "watch")
		}
		rules = append(rules, rbacv1.PolicyRule{APIGroups: []string{p.group}, Resources: strings.Fields(p.resources), Verbs: verbs})
	}
	return rules
}
