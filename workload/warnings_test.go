package workload_test

import (
	"testing"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestByteQuantitiesProduceErrorsAndWarnings(t *testing.T) {
	const tooSmall = ": must be at least 1Mi; the unit is bytes, and the suffix m means thousandths of a byte"
	testutil.AssertMessages(t, "kind: glance\nname: a\nnamespace: demo\nimage: a:1\nkeystone: {url: 'https://a', password: {secretName: a}}\n"+
		"database: {host: db, password: {secretName: db}, ca: {secretName: db}}", []testutil.MessageCase{
		{Spec: "resources: {limits: {memory: 512m}}", Errors: []string{`resources.limits[memory]: Invalid value: "512m"` + tooSmall}},
		{Spec: "resources: {requests: {ephemeral-storage: 4000m}}", Errors: []string{`resources.requests[ephemeral-storage]: Invalid value: "4"` + tooSmall}},
		{Spec: "storage: {size: 500m}", Errors: []string{`storage.size: Invalid value: "500m"` + tooSmall}},
		{Spec: "imageCache: {size: 500m}", Errors: []string{`imageCache.size: Invalid value: "500m"` + tooSmall}},
		{Spec: "resources: {limits: {memory: 1.1Gi}}", Warnings: []string{"resources.limits[memory]: 1181116006400m is not a whole number of bytes; use a smaller unit, such as Mi"}},
		{Spec: "storage: {size: 1.1Gi}", Warnings: []string{"storage.size: 1181116006400m is not a whole number of bytes; use a smaller unit, such as Mi"}},
		{Spec: "resources: {requests: {cpu: 512m, memory: 0}, limits: {memory: 1.5Gi}}"},
	})
}

func TestWarningsReportsMutableTagsAndDataLoss(t *testing.T) {
	mutableTag := []string{"image: with a mutable tag, a restart can change the server's version"}
	for specYAML, expected := range map[string][]string{
		"{}":                                  nil,
		"image: a:1":                          nil,
		"image: a@sha256:0":                   nil,
		"image: a":                            mutableTag,
		"image: a:latest":                     mutableTag,
		"image: registry:5000/a":              mutableTag,
		"storage: {ephemeral: true}":          {"storage.ephemeral: a pod's data is lost when the pod is deleted"},
		"storage: {deleteWithWorkload: true}": {"storage.deleteWithWorkload: deleting the workload deletes its data"},
	} {
		t.Run(specYAML, func(t *testing.T) {
			testutil.AssertEqual(t, testutil.ParseYAML[workload.Spec](t, specYAML).Warnings(), expected)
		})
	}
}
