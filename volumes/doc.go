// Package volumes declares each volume together with its mounts, and attaches
// them to a pod in a deterministic order.
//
// Create a [Volume] with a constructor such as [NewSecretVolume], [ConfigMap], [NewEmptyDirVolume],
// [MutualTLS] or [Storage.Volume], and add mounts with [Volume.At]. If your spec
// lets users add volumes, convert its [Extra] groups with [SelectExtras]. Pass the
// whole list to [Attach], which writes the pod's volumes and its containers'
// volumeMounts, and returns the StatefulSet's volumeClaimTemplates.
//
// Files from Secrets have mode 0440, so set the pod's fsGroup if a container does
// not run as root.
package volumes
