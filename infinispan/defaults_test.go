package infinispan_test

import "testing"

func TestDefaultImageHasPublishedTag(t *testing.T) {
	for version, expectedTag := range map[string]string{
		"15.2.6": "15.2.6.Final", "15.0.0": "15.0.0.Final", "15.2.6.Final": "15.2.6.Final", "15.2.6.Final-1": "15.2.6.Final-1",
		"16.0.7": "16.0.7", "16.0.7.Final": "16.0.7", "16.3.0.Dev01": "16.3.0.Dev01",
	} {
		t.Run(version, func(t *testing.T) {
			pod := buildStatefulSet(t, unversionedYAML+"version: "+version).Spec.Template.Spec
			for _, container := range append(pod.InitContainers, pod.Containers...) {
				assertEqual(t, container.Image, "quay.io/infinispan/server:"+expectedTag)
			}
		})
	}
}

func TestServerHasMemoryLimitUnlessHeapSizeIsFixed(t *testing.T) {
	for fields, expectedLimit := range map[string]string{
		"resources: {}":                                       "1Gi",
		"resources: {limits: {cpu: 2}}":                       "1Gi",
		"resources: {requests: {memory: 256Mi}}":              "1Gi",
		"resources: {requests: {memory: 4Gi}}":                "4Gi",
		"resources: {limits: {memory: 768Mi}}":                "768Mi",
		"resources: {}\njavaOptions: -Xmx4g":                  "0",
		"resources: {}\njavaOptions: -XX:MaxRAMPercentage=60": "1Gi",
		"resources: {requests: {memory: 2Gi}}\ncache: {}":     "0",
	} {
		t.Run(fields, func(t *testing.T) {
			assertEqual(t, buildStatefulSet(t, minimalYAML+fields).Spec.Template.Spec.Containers[0].Resources.Limits.Memory().String(), expectedLimit)
		})
	}
}
