package plan

import (
	"encoding/json"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/setwright/setwright/internal/metadatakeys"
	"github.com/setwright/setwright/workload"
)

// vpaAnnotation holds a vertical pod autoscaler's recommendations for a
// StatefulSet or Deployment, as a JSON list of vpaRecommendation.
const vpaAnnotation = "updated-by-vpa"

// vpaRecommendation holds the recommended resources for the container identified by the field
// Name.
type vpaRecommendation struct {
	Name     string
	Requires *corev1.ResourceRequirements
}

// applyVPARecommendations replaces container resources in desiredFields with the
// recommendations on live, except for resources that the spec sets explicitly.
func applyVPARecommendations(desiredFields map[string]any, desired, live workload.Object) error {
	annotation := live.GetAnnotations()[vpaAnnotation]
	if annotation == "" {
		return nil
	}
	var recommendations []vpaRecommendation
	if err := json.Unmarshal([]byte(annotation), &recommendations); err != nil {
		return fmt.Errorf("parsing annotation %s of %s: %w", vpaAnnotation, live.GetName(), err)
	}
	containers, _ := getNestedMap(desiredFields, "spec", "template", "spec")["containers"].([]any)
	for _, container := range containers {
		container, _ := container.(map[string]any)
		name := getNestedString(container, "name")
		index := slices.IndexFunc(recommendations, func(r vpaRecommendation) bool { return r.Name == name && r.Requires != nil })
		if index < 0 || name == desired.GetAnnotations()[metadatakeys.OwnResources] {
			continue
		}
		resources, err := runtime.DefaultUnstructuredConverter.ToUnstructured(recommendations[index].Requires)
		if err != nil {
			return err
		}
		container["resources"] = resources
		if len(resources) == 0 {
			delete(container, "resources")
		}
	}
	return nil
}
