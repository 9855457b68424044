package glance_test

import (
	"reflect"
	"strings"
	"testing"

	"github.com/setwright/setwright/glance"
	"github.com/setwright/setwright/internal/testutil"
)

func TestConfigMapExposesImageLocationsOnlyWithoutPublicEndpoint(t *testing.T) {
	for apiType, expected := range map[string]bool{"single": false, "external": false, "internal": true, "edge": true} {
		t.Run(apiType, func(t *testing.T) {
			config := testutil.Must(glance.ConfigMap(parseSpec(t, cephYAML+"apiType: "+apiType))).Data["generated.conf"]
			if strings.Contains(config, "show_image_direct_url") != expected {
				t.Errorf("show_image_direct_url is present: %t, expected %t; configuration:\n%s", !expected, expected, config)
			}
		})
	}
}

func TestConfigChangeUpdatesPodTemplateButNotSyncJob(t *testing.T) {
	before := parseSpec(t, "")
	for _, extraYAML := range []string{"config: debug = true", "workers: 1", "replicas: 1\n" + cephYAML} {
		t.Run(extraYAML, func(t *testing.T) {
			after := parseSpec(t, extraYAML)
			if reflect.DeepEqual(testutil.Must(glance.StatefulSet(before)).Spec.Template, testutil.Must(glance.StatefulSet(after)).Spec.Template) {
				t.Errorf("the pod template is unchanged with the spec field %q, expected a change", extraYAML)
			}
			if !reflect.DeepEqual(testutil.Must(glance.DBSyncJob(before)), testutil.Must(glance.DBSyncJob(after))) {
				t.Errorf("the db-sync Job changed with the spec field %q, expected no change", extraYAML)
			}
		})
	}
}
