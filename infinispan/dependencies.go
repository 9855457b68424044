package infinispan

import (
	"encoding/hex"
	"net/url"
	"path"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/quote"
	"github.com/setwright/setwright/validate"
	"github.com/setwright/setwright/volumes"
	"github.com/setwright/setwright/workload"
)

const (
	downloadContainerName = "external-artifacts-download"
	// downloadScript downloads the artifacts. It runs only if Dependencies.Artifacts is not
	// empty.
	downloadScript = "download.sh"
)

func (b *clusterBuilder) addDependencies(pod *workload.Pod) {
	d := b.spec.Dependencies
	if d.ClaimName != "" {
		pod.Volumes = append(pod.Volumes, volumes.NewPVCVolume("custom-libraries", d.ClaimName, true).
			Mount(corev1.VolumeMount{MountPath: serverRootDir + "/lib/custom-libraries", ReadOnly: true}))
	}
	if len(d.Artifacts) == 0 {
		return
	}
	download := corev1.Container{Name: downloadContainerName, Command: []string{"/bin/bash", configDir + "/" + downloadScript}}
	for _, artifact := range d.Artifacts {
		name, fileType := artifact.getFileNameAndType()
		download.Args = append(download.Args, quote.EscapeVariableReferences(artifact.URL), strings.ToLower(artifact.Hash), fileType, quote.EscapeVariableReferences(name))
	}
	const artifactsDir = serverRootDir + "/lib/external-artifacts"
	pod.InitContainers = append(pod.InitContainers, download)
	pod.Config = append(pod.Config, staticFiles[downloadScript])
	pod.Volumes = append(pod.Volumes,
		volumes.NewEmptyDirVolume("external-artifacts").At(artifactsDir, downloadContainerName).Mount(corev1.VolumeMount{MountPath: artifactsDir, ReadOnly: true}))
	if d.CA != nil {
		pod.Volumes = append(pod.Volumes, volumes.NewCABundleVolume("artifacts-ca", *d.CA).At("/etc/encrypt/artifacts", downloadContainerName))
	}
}

// getFileNameAndType returns the last path element of a.URL, and a.Type or, if that is empty,
// the type that the file extension implies.
func (a Artifact) getFileNameAndType() (name, fileType string) {
	if parsed, err := url.Parse(a.URL); err == nil {
		name = path.Base(parsed.Path)
	}
	switch {
	case a.Type != "":
		return name, a.Type
	case strings.HasSuffix(name, ".zip"):
		return name, "zip"
	case strings.HasSuffix(name, ".tgz") || strings.HasSuffix(name, ".tar.gz"):
		return name, "tgz"
	}
	return name, "file"
}

func (b *clusterBuilder) validateDependencies() {
	d := b.spec.Dependencies
	b.Refuse(validate.CheckOptionalObjectName("dependencies.claimName", d.ClaimName)...)
	if d.CA != nil {
		b.Refuse(d.CA.Validate(field.NewPath("dependencies", "ca"))...)
	}
	seenFileNames := map[string]bool{}
	for i, artifact := range d.Artifacts {
		itemPath := field.NewPath("dependencies", "artifacts").Index(i)
		b.Refuse(validate.CheckURL(itemPath.Child("url"), artifact.URL)...)
		b.Refuse(validate.CheckRequiredString(itemPath.Child("hash"), artifact.Hash, isArtifactHash)...)
		b.Refuse(validate.CheckEnum(itemPath.Child("type").String(), artifact.Type, "file", "zip", "tgz")...)
		if name, fileType := artifact.getFileNameAndType(); fileType == "file" {
			if seenFileNames[name] || strings.Trim(name, "./") == "" || len(validate.IsSingleLine(name)) > 0 {
				b.Refuse(field.Invalid(itemPath.Child("url"), field.OmitValueType{}, "must end in a file name that is unique among the artifacts"))
			}
			seenFileNames[name] = true
		}
	}
}

func isArtifactHash(hash string) []string {
	algorithm, digits, _ := strings.Cut(strings.ToLower(hash), ":")
	if sum, err := hex.DecodeString(digits); err == nil && ((algorithm == "sha256" && len(sum) == 32) || (algorithm == "sha512" && len(sum) == 64)) {
		return nil
	}
	return []string{"must be sha256:HEX with 64 digits or sha512:HEX with 128 digits"}
}
