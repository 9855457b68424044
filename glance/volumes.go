package glance

import (
	"cmp"
	"path"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

// usesFileBackend reports whether a file backend is configured. With launcher kolla it applies
// the upstream operator's rule that apiType single implies a file backend.
func (s *Spec) usesFileBackend() bool {
	if s.Launcher == workload.Kolla {
		return s.APIType == Single
	}
	return len(s.Backends) == 0 || slices.ContainsFunc(s.Backends, func(b Backend) bool { return b.File != nil })
}

// storesImagesLocally reports whether images are stored on a volume that replicas do not
// share.
func (s *Spec) storesImagesLocally() bool {
	if !s.usesFileBackend() {
		return false
	}
	source := cmp.Or(s.findExtraVolumeSource(imagesDir), s.findExtraVolumeSource(dataDir))
	return source == nil || source.EmptyDir != nil || source.Ephemeral != nil || source.HostPath != nil
}

// findExtraVolumeSource returns the source of the extraMounts volume that the server pods
// mount at mountPath, or nil.
func (s *Spec) findExtraVolumeSource(mountPath string) *corev1.VolumeSource {
	podTags := append(s.listPropagationTags(), "")
	for _, group := range s.ExtraMounts {
		mountIndex := slices.IndexFunc(group.Mounts, func(m corev1.VolumeMount) bool { return path.Clean(m.MountPath) == mountPath })
		if mountIndex < 0 || !group.MatchesTags(podTags...) {
			continue
		}
		for _, volumeGroup := range s.ExtraMounts {
			for i, volume := range volumeGroup.Volumes {
				if volume.Name == group.Mounts[mountIndex].Name && volumeGroup.MatchesTags(podTags...) {
					return &volumeGroup.Volumes[i].VolumeSource
				}
			}
		}
	}
	return nil
}

func (a *apiBuilder) buildCacheVolume() volumes.Volume {
	storage := a.spec.Storage
	storage.Size = &a.spec.ImageCache.Size
	volume := storage.Volume(cacheName, 0)
	if volume.PVCTemplate != nil {
		volume.PVCTemplate.Annotations = map[string]string{"image-cache": "true"}
	}
	return volume
}

// buildConfigSecretVolumes returns a volume for each of Spec.ConfigSecrets, mounted in
// containers at a directory named after its index.
func (a *apiBuilder) buildConfigSecretVolumes(containers ...string) []volumes.Volume {
	var secretVolumes []volumes.Volume
	for i, name := range a.spec.ConfigSecrets {
		secretVolumes = append(secretVolumes, volumes.NewSecretVolume(volumes.DeriveName(name), name).At("/var/lib/config-data/secret-"+strconv.Itoa(i), containers...))
	}
	return secretVolumes
}

func buildHostVolumes() []volumes.Volume {
	buildHostVolume := func(name, hostPath string, readOnly bool, pathType *corev1.HostPathType) volumes.Volume {
		return volumes.NewVolume(name, corev1.VolumeSource{HostPath: &corev1.HostPathVolumeSource{Path: hostPath, Type: pathType}}).
			Mount(corev1.VolumeMount{MountPath: hostPath, ReadOnly: readOnly})
	}
	return []volumes.Volume{
		buildHostVolume("etc-iscsi", "/etc/iscsi", true, nil),
		buildHostVolume("dev", "/dev", false, nil),
		buildHostVolume("lib-modules", "/lib/modules", true, nil),
		buildHostVolume("run", "/run", false, nil),
		buildHostVolume("sys", "/sys", false, nil),
		buildHostVolume("var-locks-brick", brickLockDir, false, ptr.To(corev1.HostPathDirectoryOrCreate)),
		buildHostVolume("etc-nvme", "/etc/nvme", false, ptr.To(corev1.HostPathDirectoryOrCreate)),
	}
}
