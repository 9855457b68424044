package glance

import (
	"cmp"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/env"
	"github.com/setwright/setwright/probes"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

const (
	logContainerName   = "glance-log"
	httpdContainerName = "glance-httpd"
	apiContainerName   = "glance-api"
	cacheName          = "glance-cache"

	dataDir      = "/var/lib/glance"
	imagesDir    = dataDir + "/images"
	cacheDir     = dataDir + "/image-cache"
	logDir       = "/var/log/glance"
	brickLockDir = "/var/locks/openstack/os-brick"
)

func (a *apiBuilder) buildStatefulSet() *appsv1.StatefulSet {
	s := a.spec
	statefulSet := workload.Set{ServiceName: a.GetControllerName()}
	if s.Launcher == workload.Kolla {
		statefulSet.Pod = a.buildKollaPod()
	} else {
		statefulSet.Pod = a.buildDirectPod()
		for _, backend := range s.getSortedBackends() {
			statefulSet.Guards = append(statefulSet.Guards, s.buildBackendGuard(backend))
		}
		statefulSet.Guards = append(statefulSet.Guards, s.buildConfigBackendsGuard())
	}
	pod := &statefulSet.Pod
	mainContainer := pod.GetMainContainer()
	mainContainer.Resources.Requests = workload.BuildResourceList(50, 512)
	pod.Tags = s.listPropagationTags()
	if !s.ExternalStorage {
		pod.Volumes = append(pod.Volumes, s.Storage.Volume("glance", 10<<30).At(dataDir))
	} else if s.findExtraVolumeSource(dataDir) == nil {
		pod.Volumes = append(pod.Volumes, volumes.NewEmptyDirVolume("staging").At(dataDir))
	}
	if s.ImageCache != nil {
		statefulSet.DisposableClaim = cacheName
		pod.Volumes = append(pod.Volumes, a.buildCacheVolume().At(cacheDir, mainContainer.Name, cacheName),
			// In some images, only the image's default user can traverse the cache's parent directory.
			volumes.NewEmptyDirVolume("cache-parent").At(dataDir, cacheName))
	}
	if s.Privileged {
		mainContainer.SecurityContext = &corev1.SecurityContext{Privileged: ptr.To(true), AllowPrivilegeEscalation: ptr.To(true)}
		pod.HostPID, pod.Volumes = true, append(pod.Volumes, buildHostVolumes()...)
	}
	return a.StatefulSet(statefulSet)
}

// listPropagationTags returns the extraMounts tags that match the server pods.
func (s *Spec) listPropagationTags() []string { return []string{"Glance", "GlanceAPI", s.APIName} }

// setProbes sets the startup, liveness and readiness probes of a container of launcher kolla.
func (a *apiBuilder) setProbes(container *corev1.Container) {
	buildProbe := probes.NewHTTPProbe
	if a.usesTLS() {
		buildProbe = probes.NewHTTPSProbe
	}
	container.StartupProbe = buildProbe(portName, "/healthcheck", probes.Timing{Period: 3, Timeout: 10, Failures: 200})
	container.LivenessProbe = buildProbe(portName, "/healthcheck", probes.Timing{Period: 30, Timeout: 30, Failures: 5})
	container.ReadinessProbe = buildProbe(portName, "/healthcheck", probes.Timing{Period: 10, Timeout: 30})
}

func (a *apiBuilder) getLogFilePath() string { return logDir + "/" + a.spec.Name + ".log" }

// buildScriptCommand returns the command that runs the inline script with args.
func buildScriptCommand(script string, args ...string) []string {
	return append([]string{"/bin/sh", "-c", inlineScripts[script], script}, args...)
}

// buildReplicaEnv returns the environment variables that define the replica's own URL. Other
// replicas forward an image import to the replica that staged its data.
func (a *apiBuilder) buildReplicaEnv() []corev1.EnvVar {
	scheme := "http"
	if a.usesTLS() {
		scheme = "https"
	}
	return []corev1.EnvVar{
		env.NewFieldVariable("POD_NAME", "metadata.name"),
		env.NewFieldVariable("POD_NAMESPACE", "metadata.namespace"),
		{Name: "OS_DEFAULT__WORKER_SELF_REFERENCE_URL", Value: scheme + "://$(POD_NAME)." + a.GetControllerName() + ".$(POD_NAMESPACE).svc:9292"},
	}
}

// buildCacheSidecars returns the container that prunes the image cache, if the cache is
// enabled. Upstream uses CronJobs, whose pods may be scheduled on a node that cannot mount the
// PVC.
func (a *apiBuilder) buildCacheSidecars(configOptions ...string) []corev1.Container {
	if a.spec.ImageCache == nil {
		return nil
	}
	interval := strconv.Itoa(int(cmp.Or(a.spec.ImageCache.CleanSeconds, 1800)))
	return []corev1.Container{{
		Name: cacheName, Command: append(buildScriptCommand("keep-cache.sh", interval), configOptions...), Env: append(a.buildReplicaEnv(), buildUserEnvVar()),
	}}
}
