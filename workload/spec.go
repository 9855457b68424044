package workload

import (
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/setwright/setwright/affinity"
	"github.com/setwright/setwright/probes"
	"github.com/setwright/setwright/volumes"
)

// Spec holds the fields that every workload's spec embeds. A change of a field that is part of
// the pod template causes a rolling update.
// +kubebuilder:object:generate=true
type Spec struct {
	// Name is required, and is the prefix of every object's name. Like Namespace and Owner it
	// is not a JSON field, so a custom resource cannot set it.
	Name string `json:"-"`
	// Namespace is the namespace of every object. It is required.
	Namespace string `json:"-"`
	// Owner is the owner reference of every object except PVCs and credentials.
	Owner *metav1.OwnerReference `json:"-"`

	// Version is the server's full version, such as 3.6.17. It selects the flags
	// and the default image, and is required if the workload has a default image.
	Version string `json:"version,omitempty"`
	// Image replaces the default image, and is required if the workload has none.
	Image string `json:"image,omitempty"`
	// ImagePullPolicy is the image pull policy of every container. Unset means the Kubernetes
	// default.
	// +kubebuilder:validation:Enum=Always;IfNotPresent;Never
	ImagePullPolicy corev1.PullPolicy `json:"imagePullPolicy,omitempty"`
	// ImagePullSecrets are set as the imagePullSecrets of every pod.
	ImagePullSecrets []corev1.LocalObjectReference `json:"imagePullSecrets,omitempty"`
	// Replicas is the number of pods. Unset means the workload's default. If the workload has
	// no default, another controller, such as an autoscaler, sets the count.
	// +kubebuilder:validation:Minimum=0
	Replicas *int32 `json:"replicas,omitempty"`
	// Resources replaces all default requests and limits of the main container.
	Resources *corev1.ResourceRequirements `json:"resources,omitempty"`
	// Storage describes the data volume, for workloads that have one.
	Storage volumes.Storage `json:"storage,omitempty"`

	// Labels are added to every object, but not to pods, selectors or PVCs.
	Labels map[string]string `json:"labels,omitempty"`
	// Annotations are added to every object, but not to pods or PVCs.
	Annotations map[string]string `json:"annotations,omitempty"`
	// PodLabels are added to every pod.
	PodLabels map[string]string `json:"podLabels,omitempty"`
	// PodAnnotations are added to every pod.
	PodAnnotations map[string]string `json:"podAnnotations,omitempty"`
	// Selector replaces app.kubernetes.io/name and app.kubernetes.io/instance as the
	// pod selector, to adopt an existing StatefulSet or Deployment. It is immutable.
	Selector map[string]string `json:"selector,omitempty"`

	// Env is merged into the main container's environment variables, and overrides those with
	// the same name.
	Env []corev1.EnvVar `json:"env,omitempty"`
	// ExtraMounts adds volumes, and mounts in the main container.
	ExtraMounts []volumes.Extra `json:"extraMounts,omitempty"`
	// Probes overrides the main container's probes.
	Probes probes.Overrides `json:"probes,omitempty"`
	// Checksums holds hashes of the Secrets and ConfigMaps that the pods read,
	// so that a change of their content restarts the pods.
	Checksums map[string]string `json:"checksums,omitempty"`

	// NodeSelector is set as the nodeSelector of every pod.
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`
	// Tolerations are set as the tolerations of every pod.
	Tolerations []corev1.Toleration `json:"tolerations,omitempty"`
	// Affinity is the server pods' affinity, to which the terms for Spread are appended. Job
	// pods receive only its node affinity.
	Affinity *corev1.Affinity `json:"affinity,omitempty"`
	// Spread distributes the server pods over nodes and zones. The default strength is soft
	// for both.
	Spread affinity.Spread `json:"spread,omitempty"`
	// PriorityClassName is set as the priorityClassName of every pod.
	PriorityClassName string `json:"priorityClassName,omitempty"`
	// ServiceAccountName names an existing ServiceAccount. If unset, a ServiceAccount is
	// generated.
	ServiceAccountName string `json:"serviceAccountName,omitempty"`
	// PlatformUserIDs omits the pods' user and group IDs, so that the platform assigns them,
	// as OpenShift requires.
	PlatformUserIDs bool `json:"platformUserIDs,omitempty"`

	// ClusterDomain is the cluster's DNS domain. The default is cluster.local.
	ClusterDomain string `json:"clusterDomain,omitempty"`
	// Service configures the Service that clients use.
	Service Service `json:"service,omitempty"`
	// AllowedClients lists the NetworkPolicy peers that may connect to the client and metrics
	// ports. Empty allows all peers, unless the workload's manual documents another default.
	AllowedClients []networkingv1.NetworkPolicyPeer `json:"allowedClients,omitempty"`

	// CASecretName names the Secret of the CA that signs the generated certificates. The
	// default is NAME-ca. Workloads can share a CA.
	CASecretName string `json:"caSecretName,omitempty"`
	// CertManager delegates issuing the certificates to cert-manager.
	CertManager *CertManager `json:"certManager,omitempty"`
	// Monitor adds a ServiceMonitor, for workloads that have metrics.
	Monitor *Monitor `json:"monitor,omitempty"`

	// PodTemplatePatch is a strategic merge patch of the servers' pod template,
	// applied last.
	// +kubebuilder:pruning:PreserveUnknownFields
	PodTemplatePatch *runtime.RawExtension `json:"podTemplatePatch,omitempty"`
}

// Service holds the options of the Service that clients use.
// +kubebuilder:object:generate=true
type Service struct {
	// Type is the Service type: ClusterIP (the default), NodePort or LoadBalancer.
	// +kubebuilder:validation:Enum=ClusterIP;NodePort;LoadBalancer
	Type corev1.ServiceType `json:"type,omitempty"`
	// NodePort is the port number that the Service opens on each node. If unset, the API
	// server allocates a port.
	NodePort int32 `json:"nodePort,omitempty"`
	// Annotations are added only to this Service.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Hosts are additional DNS names and IP addresses for the server's certificate.
	Hosts []string `json:"hosts,omitempty"`
}

// Launcher selects how the server in an OpenStack image starts. Empty means Direct.
// +kubebuilder:validation:Enum=direct;kolla
type Launcher string

const (
	// Direct starts the server process without kolla_start, using the generated configuration.
	Direct Launcher = "direct"
	// Kolla starts the server through kolla_start, from the caller's configuration.
	// kolla_start requires sudo, so the pod does not meet the Pod Security level restricted.
	Kolla Launcher = "kolla"
)
