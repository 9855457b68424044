package infinispan

import (
	"cmp"
	"net"
	"net/url"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/workload"
)

// CoordinatorLabel is the label key that has the value "true" on the pod that the Service
// NAME-site selects.
const CoordinatorLabel = "coordinator"

const (
	siteScheme = "infinispan+xsite"
	// sitePeersProperty is the prefix of a server property whose suffix is a namespace.
	sitePeersProperty = "sites.peers."
)

// SiteAddresses returns the HOST:PORT of each remote site, by its name.
func SiteAddresses(spec Spec) (map[string]string, error) {
	return buildObject(&spec, func(b *clusterBuilder) map[string]string {
		addresses := map[string]string{}
		for _, remote := range ptr.Deref(spec.Sites, Sites{}).Remotes {
			addresses[remote.Name] = b.getRemoteAddress(remote)
		}
		return addresses
	})
}

// CoordinatorLabels returns the new value of CoordinatorLabel, by pod name, for each pod
// whose label must change. coordinator names the pod that reports being the coordinator.
func CoordinatorLabels(pods []*corev1.Pod, coordinator string) map[string]string {
	changes := map[string]string{}
	for _, pod := range pods {
		if isCoordinator := pod.Name == coordinator; isCoordinator != (pod.Labels[CoordinatorLabel] == "true") {
			changes[pod.Name] = strconv.FormatBool(isCoordinator)
		}
	}
	return changes
}

// SitesJoined reports whether view, the coordinator's list of sites, contains the local
// site and every remote site.
func SitesJoined(spec Spec, view []string) bool {
	return spec.Sites != nil && slices.Contains(view, spec.Sites.Name) &&
		!slices.ContainsFunc(spec.Sites.Remotes, func(remote Remote) bool { return !slices.Contains(view, remote.Name) })
}

// ShouldPushState reports whether to push the local site's state to the remote sites: view
// contains all sites, and firstPodLog shows the recovery of a corrupt store. The result stays
// true for that log, so push the state only once for each start of the first pod.
func ShouldPushState(spec Spec, view []string, firstPodLog string) bool {
	// Older servers log a successful recovery (ISPN000643). 15.2 and 16.0 log only
	// the attempt (ISPN000642) and a failure (ISPN000644).
	recovered := strings.Contains(firstPodLog, "ISPN000643") ||
		(strings.Contains(firstPodLog, "ISPN000642") && !strings.Contains(firstPodLog, "ISPN000644"))
	return recovered && SitesJoined(spec, view)
}

// relaySettings is the cross-site part of settings.
type relaySettings struct {
	Site  string
	Sites []string
	// Host and Port are the local site's address, if Sites.Address is set.
	Host, Port string
	// PeersProperty names the server property that getSitePeerArgs sets.
	PeersProperty string
}

func (b *clusterBuilder) buildRelaySettings() relaySettings {
	sites := b.spec.Sites
	result := relaySettings{Site: sites.Name, PeersProperty: sitePeersProperty + b.spec.Namespace}
	result.Host, result.Port, _ = net.SplitHostPort(sites.Address)
	for _, site := range sites.listSitesByName() {
		result.Sites = append(result.Sites, site.Name)
	}
	return result
}

// listSitesByName returns the local and the remote sites, sorted by name.
func (s *Sites) listSitesByName() []Remote {
	all := append([]Remote{{Name: s.Name, URL: siteScheme + "://" + s.Address}}, s.Remotes...)
	slices.SortStableFunc(all, func(a, b Remote) int { return strings.Compare(a.Name, b.Name) })
	return all
}

// getSitePeerArgs returns the server arguments that list the sites to discover:
// their ping Services or, with sites.address, their addresses.
//
// The server reads the property named after the spec's namespace. The first
// argument sets it to the sites in the pod's namespace. The second overrides it
// with all sites only if the pod is in the spec's namespace, so a copy in
// another namespace does not join the remote sites in place of the original.
func (b *clusterBuilder) getSitePeerArgs() []string {
	s := b.spec
	var localPeers, allPeers []string
	for _, site := range s.Sites.listSitesByName() {
		isLocal := cmp.Or(site.Namespace, s.Namespace) == s.Namespace
		switch {
		case s.Sites.Address != "":
			host, port, _ := net.SplitHostPort(b.getRemoteAddress(site))
			allPeers, localPeers = append(allPeers, host+"["+port+"]"), []string{"localhost[" + strconv.Itoa(sitePort) + "]"}
		case isLocal:
			peer := s.getServiceHost(cmp.Or(site.ClusterName, s.Name)+pingSuffix, podNamespace)
			allPeers, localPeers = append(allPeers, peer), append(localPeers, peer)
		default:
			allPeers = append(allPeers, b.getRemoteServiceHost(site, pingSuffix))
		}
	}
	return []string{
		"-D" + sitePeersProperty + s.Namespace + "=" + strings.Join(localPeers, ","),
		"-D" + sitePeersProperty + podNamespace + "=" + strings.Join(allPeers, ","),
	}
}

func (s *Spec) getServiceHost(service, namespace string) string {
	return service + "." + namespace + ".svc." + cmp.Or(s.ClusterDomain, "cluster.local")
}

func (b *clusterBuilder) getRemoteServiceHost(remote Remote, suffix string) string {
	s := b.spec
	return s.getServiceHost(cmp.Or(remote.ClusterName, s.Name)+suffix, cmp.Or(remote.Namespace, s.Namespace))
}

// getRemoteAddress returns the HOST:PORT of remote, or "" if its URL is invalid.
func (b *clusterBuilder) getRemoteAddress(remote Remote) string {
	if remote.URL == "" {
		return b.getRemoteServiceHost(remote, siteSuffix) + ":" + strconv.Itoa(sitePort)
	}
	parsed, err := url.Parse(remote.URL)
	if err != nil || parsed.Scheme != siteScheme || parsed.User != nil {
		return ""
	}
	return net.JoinHostPort(parsed.Hostname(), cmp.Or(parsed.Port(), strconv.Itoa(sitePort)))
}

func (b *clusterBuilder) buildSiteService() *corev1.Service {
	if b.spec.Sites == nil {
		return nil
	}
	options := b.spec.Sites.Service
	if options.Type == corev1.ServiceTypeLoadBalancer && len(options.Annotations) == 0 {
		options.Annotations = map[string]string{"service.beta.kubernetes.io/aws-load-balancer-backend-protocol": "tcp"}
	}
	service := b.buildEndpointService(siteSuffix, options, workload.Port("xsite", sitePort))
	service.Spec.Selector[CoordinatorLabel] = "true"
	return service
}

// buildSiteIngressRule returns the NetworkPolicy rule that allows ingress to the cross-site
// port from the sites' namespaces. With sites.address, traffic arrives through a load
// balancer, so the rule allows every source and only member TLS restricts access.
func (b *clusterBuilder) buildSiteIngressRule() networkingv1.NetworkPolicyIngressRule {
	rule := networkingv1.NetworkPolicyIngressRule{
		Ports: []networkingv1.NetworkPolicyPort{{Protocol: ptr.To(corev1.ProtocolTCP), Port: ptr.To(intstr.FromInt32(sitePort))}},
	}
	if b.spec.Sites.Address != "" {
		return rule
	}
	// An empty pod selector means the NetworkPolicy's own namespace.
	rule.From = []networkingv1.NetworkPolicyPeer{{PodSelector: &metav1.LabelSelector{}}}
	var namespaces []string
	for _, remote := range b.spec.Sites.Remotes {
		if remote.Namespace != "" && remote.Namespace != b.spec.Namespace {
			namespaces = append(namespaces, remote.Namespace)
		}
	}
	slices.Sort(namespaces)
	if len(namespaces) > 0 {
		rule.From = append(rule.From, networkingv1.NetworkPolicyPeer{NamespaceSelector: &metav1.LabelSelector{MatchExpressions: []metav1.LabelSelectorRequirement{
			{Key: corev1.LabelMetadataName, Operator: metav1.LabelSelectorOpIn, Values: slices.Compact(namespaces)},
		}}})
	}
	return rule
}
