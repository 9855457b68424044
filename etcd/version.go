package etcd

// VersionFor returns the etcd version to use under Kubernetes 1.kubernetesMinor: 3.5 up
// to 1.33, and 3.6 from 1.34, as kubeadm does.
//
// A new release of this library can return a newer patch. Store the result in
// the spec when the cluster is created, or that release will restart its pods.
func VersionFor(kubernetesMinor int) string {
	if kubernetesMinor < 34 {
		return "3.5.36"
	}
	return "3.6.17"
}
