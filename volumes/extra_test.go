package volumes_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/volumes"
)

func TestMatchesTagsComparesPropagationWithPodTags(t *testing.T) {
	for name, c := range map[string]struct {
		propagation, podTags []string
		expected             bool
	}{
		"no propagation and server pod": {nil, []string{"API", ""}, true},
		"no propagation and Job pod":    {nil, []string{"Sync"}, false},
		"All":                           {[]string{"All"}, nil, true},
		"one matching tag":              {[]string{"Other", "API"}, []string{"", "API"}, true},
		"no matching tag":               {[]string{"Other"}, []string{"", "API"}, false},
		"empty tag":                     {[]string{""}, []string{""}, false},
	} {
		t.Run(name, func(t *testing.T) {
			testutil.AssertEqual(t, volumes.Extra{Propagation: c.propagation}.MatchesTags(c.podTags...), c.expected)
		})
	}
}

func TestSelectExtrasRejectsTagsThatDifferOnlyInCase(t *testing.T) {
	_, errs := attachExtraVolumeGroups(volumes.Extra{Propagation: []string{"Other", ""}}, volumes.Extra{Propagation: []string{"glance", "ALL"}})
	testutil.AssertErrors(t, errs,
		`extra[1].propagation[0]: Invalid value: "glance": matches no pod, because tags are case-sensitive; did you mean Glance?`,
		`extra[1].propagation[1]: Invalid value: "ALL": matches no pod, because tags are case-sensitive; did you mean All?`)
}

func TestSelectExtrasCopiesMatchingGroups(t *testing.T) {
	group := buildSecretGroup("a", "s", "/a/")
	group.Mounts[0].MountPropagation = ptr.To(corev1.MountPropagationNone)
	original := group.DeepCopy()
	pod, _ := attachExtraVolumeGroups(buildSecretGroup("skipped", "s", "/skipped", "Other"), group)
	pod.Volumes[0].Secret.SecretName, *pod.Containers[0].VolumeMounts[0].MountPropagation = "modified", "modified"
	testutil.AssertEqual(t, &group, original)
}
