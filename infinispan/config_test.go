package infinispan_test

import (
	"encoding/xml"
	"reflect"
	"testing"

	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/internal/testutil"
)

func TestConfigMapContainsWellFormedXMLForRandomSpecs(t *testing.T) {
	generator := testutil.NewGenerator(t, 5)
	for range 500 {
		if spec, isInfinispan := testutil.GenerateValidSpec(generator.GenerateSpec).(*infinispan.Spec); isInfinispan {
			data := testutil.Must(infinispan.ConfigMap(*spec)).Data
			for _, name := range []string{"infinispan.xml", "log4j2.xml"} {
				if err := xml.Unmarshal([]byte(data[name]), new(struct{})); err != nil {
					t.Fatalf("parsing %s: %v; expected well-formed XML:\n%s", name, err, data[name])
				}
			}
		}
	}
}

func TestStatefulSetChangesPodTemplateOnlyForStartupConfig(t *testing.T) {
	const baseYAML = "sites: {name: a, remotes: [{name: b, namespace: b}]}\n"
	before := buildStatefulSet(t, minimalYAML+baseYAML).Spec.Template
	for extraYAML, expectedChange := range map[string]bool{
		baseYAML + "logging: {a: debug}":                           false,
		baseYAML + "noAuthorization: true":                         true,
		baseYAML + "users: [{name: developer, roles: [observer]}]": true,
		"sites: {name: a, remotes: [{name: b, namespace: c}]}":     true,
	} {
		t.Run(extraYAML, func(t *testing.T) {
			assertEqual(t, !reflect.DeepEqual(before, buildStatefulSet(t, minimalYAML+extraYAML).Spec.Template), expectedChange)
		})
	}
}
