package setwright_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func loadMinimalSpec(t testing.TB, kind string) workload.Workload {
	return testutil.ParseSpecs(t, testutil.LoadCases(t, kind+"/minimal")[0].Text)[0]
}

func checkMinimalSpecs(t *testing.T, check func(t *testing.T, spec workload.Workload, objects []workload.Object)) {
	for _, kind := range testutil.Registry.GetKinds() {
		t.Run(kind, func(t *testing.T) {
			spec := loadMinimalSpec(t, kind)
			check(t, spec, testutil.Must(spec.BuildObjects()))
		})
	}
}

func TestDefaultPodsHaveMinimalPrivileges(t *testing.T) {
	checkMinimalSpecs(t, func(t *testing.T, _ workload.Workload, objects []workload.Object) {
		hasRole := len(workload.Select[*rbacv1.Role](objects)) > 0
		for _, pod := range slices.Concat(getPodTemplates(objects)) {
			if *pod.Spec.EnableServiceLinks || *pod.Spec.AutomountServiceAccountToken != hasRole {
				t.Errorf("enableServiceLinks=%v and automountServiceAccountToken=%v, expected false and %v", *pod.Spec.EnableServiceLinks, *pod.Spec.AutomountServiceAccountToken, hasRole)
			}
			for _, container := range slices.Concat(pod.Spec.InitContainers, pod.Spec.Containers) {
				if !*container.SecurityContext.ReadOnlyRootFilesystem {
					t.Errorf("container %s: readOnlyRootFilesystem is false, expected true", container.Name)
				}
				if slices.ContainsFunc(container.VolumeMounts, func(mount corev1.VolumeMount) bool { return mount.SubPath != "" }) {
					t.Errorf("container %s: volumeMounts are %v, expected none with a subPath, which the kubelet never updates", container.Name, container.VolumeMounts)
				}
			}
		}
	})
}

func TestDefaultPodsMountOnlyTheirOwnCredentials(t *testing.T) {
	// The provider server reads its Secret through the API server, not from a volume.
	unmountedSecrets := []string{"provider"}
	checkMinimalSpecs(t, func(t *testing.T, spec workload.Workload, objects []workload.Object) {
		mounted := testutil.Must(workload.FindReferences(objects, nil)).Secrets
		if slices.ContainsFunc(mounted, func(name string) bool { return strings.HasSuffix(name, "-ca") }) {
			t.Errorf("mounted Secrets are %v, expected no CA Secret (suffix -ca), which has the private key", mounted)
		}
		for _, secret := range testutil.Must(spec.BuildCredentials(nil, time.Now())) {
			isForPods := !strings.HasSuffix(secret.Name, workload.CABundleSuffix) && !strings.HasSuffix(secret.Name, "-ca") &&
				!slices.Contains(unmountedSecrets, secret.Name)
			if isMounted := slices.Contains(mounted, secret.Name); isMounted != isForPods {
				t.Errorf("Secret %s: mounted is %v, expected %v", secret.Name, isMounted, isForPods)
			}
		}
	})
}

func TestDefaultServicesAreInternal(t *testing.T) {
	checkMinimalSpecs(t, func(t *testing.T, _ workload.Workload, objects []workload.Object) {
		for _, service := range workload.Select[*corev1.Service](objects) {
			isHeadless := service.Spec.ClusterIP == corev1.ClusterIPNone
			if service.Spec.Type != corev1.ServiceTypeClusterIP || service.Spec.PublishNotReadyAddresses != isHeadless {
				t.Errorf("Service %s: type=%s and publishNotReadyAddresses=%v, expected ClusterIP and %v", service.Name, service.Spec.Type, service.Spec.PublishNotReadyAddresses, isHeadless)
			}
		}
	})
}
