package plan

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/convert"
	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/volumes"
)

// buildStepsForDiff returns an Update step for d, unless d changes an immutable field of a
// built-in kind or the live object has a different owner.
func (p *planner) buildStepsForDiff(d *objectDiff) ([]Step, error) {
	if blocker := d.checkOwnership(); blocker != nil {
		return d.buildBlockedSteps(blocker)
	}
	switch d.key.kind {
	case statefulSetKind:
		return p.buildStatefulSetSteps(d)
	case pvcKind:
		return p.buildPVCSteps(d)
	case secretKind:
		return d.buildSecretSteps()
	case jobKind:
		return p.buildJobSteps(d)
	}
	if blocker := d.checkSelector(); blocker != nil {
		return d.buildBlockedSteps(blocker)
	}
	if reason := d.getRecreateReason(); reason != "" {
		return d.buildRecreateSteps(reason)
	}
	return d.buildUpdateSteps()
}

// checkOwnership refuses to adopt an object of another controller or workload.
func (d *objectDiff) checkOwnership() *blocker {
	if d.changesPath("metadata.ownerReferences") && d.countControllers() > 1 {
		reason := "metadata.ownerReferences would name more than one controller"
		if controller := metav1.GetControllerOf(d.live); controller != nil {
			reason = fmt.Sprintf("metadata.ownerReferences already names the controller %s/%s", controller.Kind, controller.Name)
		}
		return newRefusalBlocker(reason, "stop the other controller, and remove its owner reference")
	}
	if d.changesPath("metadata.labels["+metadatakeys.Workload+"]") && Selector(d.live) != nil && Selector(d.desired) != nil {
		return newRefusalBlocker("the live object belongs to the workload "+d.live.GetLabels()[metadatakeys.Workload],
			"use a different name, or migrate that workload's data and delete its objects first")
	}
	return nil
}

// countControllers returns the number of owner references with controller=true after the
// merge.
func (d *objectDiff) countControllers() int {
	owners := (&unstructured.Unstructured{Object: d.mergedFields}).GetOwnerReferences()
	return len(slices.DeleteFunc(owners, func(owner metav1.OwnerReference) bool { return !ptr.Deref(owner.Controller, false) }))
}

func (d *objectDiff) checkSelector() *blocker {
	if d.key.kind.Group == "apps" && d.changesPath("spec.selector") {
		return newRefusalBlocker("spec.selector is immutable", "set selector in the spec to the live object's selector")
	}
	return nil
}

// getRecreateReason names the immutable field of a stateless object that the
// diff changes, or returns "".
func (d *objectDiff) getRecreateReason() string {
	if d.key.kind == configMapKind && d.isLiveImmutable() && d.changesPath("data", "binaryData", "immutable") {
		return "the ConfigMap is immutable"
	}
	if d.key.kind.Group == rbacv1.GroupName && d.changesPath("roleRef") {
		return "roleRef is immutable"
	}
	if d.key.kind == serviceKind && d.changesClusterIP() {
		return "spec.clusterIP is immutable"
	}
	return ""
}

// changesClusterIP reports whether the diff changes a Service's clusterIP, which includes a
// headless Service that now needs an allocated IP.
func (d *objectDiff) changesClusterIP() bool {
	return d.changesPath("spec.clusterIP") ||
		(getNestedString(d.mergedFields, "spec", "clusterIP") == corev1.ClusterIPNone && getNestedString(d.desiredFields, "spec", "clusterIP") == "")
}

// isLiveImmutable reports whether the live ConfigMap or Secret is immutable.
func (d *objectDiff) isLiveImmutable() bool {
	fields, _ := convert.ToMap(d.live) // The same call succeeded in computeDiff.
	return fields["immutable"] == true
}

func (p *planner) buildJobSteps(d *objectDiff) ([]Step, error) {
	if !d.changesImmutableSpec("suspend", "parallelism", "activeDeadlineSeconds", "ttlSecondsAfterFinished") {
		return d.buildUpdateSteps()
	}
	if readyPods, _, _ := unstructured.NestedInt64(d.mergedFields, "status", "ready"); readyPods > 0 && !p.options.Repair {
		return d.buildBlockedSteps(newWaitBlocker("the Job has ready pods, and deleting it could interrupt a migration", repairRemedy))
	}
	return d.buildRecreateSteps("the Job's spec is immutable; the new Job runs again")
}

// buildSecretSteps returns the steps for a changed Secret. They never recreate the Secret or
// change a workload's password.
func (d *objectDiff) buildSecretSteps() ([]Step, error) {
	live, err := convertToBuiltIn[*corev1.Secret](d.live)
	if err != nil {
		return nil, err
	}
	if d.changesPath("type") || (d.isLiveImmutable() && d.changesPath("data", "immutable")) {
		return d.buildBlockedSteps(newRefusalBlocker("the Secret's type or immutable data would change, and a plan never deletes a Secret",
			"use a different name, or delete the Secret manually"))
	}
	belongsToWorkload := Selector(live) != nil || Selector(d.desired) != nil
	if !belongsToWorkload || live.Type == corev1.SecretTypeTLS {
		return d.buildUpdateSteps()
	}
	for _, key := range slices.Sorted(maps.Keys(live.Data)) {
		if path := "data[" + key + "]"; key != volumes.CAFile && d.changesPath(path) {
			return d.buildBlockedSteps(newRefusalBlocker("changing the password in "+path+" could make stored data inaccessible", "pass the live Secrets to Credentials"))
		}
	}
	return d.buildUpdateSteps()
}
