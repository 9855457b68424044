package workload

import (
	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/affinity"
)

// Deployment returns a Deployment that runs pod, for stateless servers.
func (b *Builder) Deployment(pod Pod) *appsv1.Deployment {
	result := &appsv1.Deployment{
		TypeMeta:   metav1.TypeMeta{APIVersion: "apps/v1", Kind: "Deployment"},
		ObjectMeta: b.Meta(b.controllerName),
	}
	result.Spec.Replicas, result.Spec.Selector = b.getDesiredReplicas(), b.buildLabelSelector()
	b.rejectPVCTemplates(b.populateServerTemplate(&result.ObjectMeta, &result.Spec.Template, &pod))
	if b.spec.Spread.Hosts == affinity.Hard {
		// With a pod on every node, a surge pod would stay Pending and block the rolling update.
		result.Spec.Strategy = appsv1.DeploymentStrategy{
			Type:          appsv1.RollingUpdateDeploymentStrategyType,
			RollingUpdate: &appsv1.RollingUpdateDeployment{MaxSurge: ptr.To(intstr.FromInt32(0)), MaxUnavailable: ptr.To(intstr.FromInt32(1))},
		}
	}
	return result
}
