package cluster

import (
	"fmt"
	"strings"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/manifest"
	"github.com/setwright/setwright/workload"
)

// runDryRun sends a dry-run create for each object and, if isRestricted is set, for a pod from each pod
// template.
func (ns *testNamespace) runDryRun(objects []workload.Object, isRestricted bool) error {
	for _, object := range objects {
		if err := api.Create(ns.Context(), object.DeepCopyObject().(client.Object), client.DryRunAll, client.FieldValidation("Strict")); err != nil {
			return err
		}
		if pod := buildPodFromTemplate(object); pod != nil && isRestricted {
			if err := api.Create(ns.Context(), pod, client.DryRunAll); err != nil {
				return fmt.Errorf("dry run of a pod of %s: %w", object.GetName(), err)
			}
		}
	}
	return nil
}

// buildPodFromTemplate builds a pod as the controller of object would, without the references to a
// ServiceAccount and a PriorityClass, which admission requires to exist.
func buildPodFromTemplate(object workload.Object) *corev1.Pod {
	var template corev1.PodTemplateSpec
	switch object := object.(type) {
	case *appsv1.StatefulSet:
		template = object.Spec.Template
		template.Labels[appsv1.StatefulSetRevisionLabel] = object.Name + "-0123456789"
		template.Spec.Hostname, template.Spec.Subdomain = object.Name+"-10", object.Spec.ServiceName
		for _, pvcTemplate := range object.Spec.VolumeClaimTemplates {
			template.Spec.Volumes = append(template.Spec.Volumes, corev1.Volume{Name: pvcTemplate.Name, VolumeSource: corev1.VolumeSource{
				PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: pvcTemplate.Name},
			}})
		}
	case *appsv1.Deployment:
		template = object.Spec.Template
	case *batchv1.Job:
		template = object.Spec.Template
	case *batchv1.CronJob:
		template = object.Spec.JobTemplate.Spec.Template
	default:
		return nil
	}
	template.Name, template.Namespace = "pod", object.GetNamespace()
	template.Spec.ServiceAccountName, template.Spec.PriorityClassName = "", ""
	return &corev1.Pod{ObjectMeta: template.ObjectMeta, Spec: template.Spec}
}

// canRunRestricted reports whether instance must meet Pod Security "restricted". The kolla launcher and
// NFS volumes, which the user selects, do not meet it.
func canRunRestricted(instance workload.Workload) bool {
	text := string(testutil.Must(manifest.JSON(testutil.Must(instance.BuildObjects())...)))
	return !strings.Contains(text, "kolla_start") && !strings.Contains(text, `"nfs"`)
}

func TestAPIServerAcceptsValidSpecs(t *testing.T) {
	ns, count := newParallelNamespace(t), 150
	if longTestsEnabled {
		count = 10000
	}
	ns.requireNoError(installCRDs())
	ns.waitUntil(time.Minute, func() error { return api.Get(t.Context(), ns.getObjectKey("default"), &corev1.ServiceAccount{}) })
	g, validCount := testutil.NewGenerator(t, 8), 0
	for i := range count {
		instance := g.GenerateSpec()
		if objects := ns.buildObjectsInNamespace(instance); objects != nil && !isPrivileged(instance) && len(instance.Validate(nil)) == 0 {
			validCount++
			if err := ns.runDryRun(objects, canRunRestricted(instance)); err != nil {
				t.Errorf("dry run of spec %d (%s) returned %.400s, expected no error", i, instance.GetDescriptor().Kind, err)
			}
		}
	}
	t.Logf("generated %d specs, of which %d were valid", count, validCount)
}
