package manifest_test

import (
	"fmt"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/manifest"
)

func Example() {
	text, err := manifest.YAML(&corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "flags"}, Data: map[string]string{"debug": "on"}})
	if err != nil {
		panic(err)
	}
	fmt.Print(string(text))
	// Output:
	// ---
	// apiVersion: v1
	// data:
	//   debug: "on"
	// kind: ConfigMap
	// metadata:
	//   name: flags
}

func TestYAMLAndJSONRejectNilObject(t *testing.T) {
	for name, encode := range map[string]func(...*corev1.Service) ([]byte, error){"YAML": manifest.YAML[*corev1.Service], "JSON": manifest.JSON[*corev1.Service]} {
		t.Run(name, func(t *testing.T) {
			if _, err := encode(nil); err == nil || !strings.Contains(err.Error(), "nil") || !strings.Contains(err.Error(), "*v1.Service") {
				t.Errorf("encoding error is %v, expected an error that names the nil *v1.Service", err)
			}
		})
	}
}

func BenchmarkYAML(b *testing.B) {
	for _, c := range testutil.LoadCases(b, "") {
		if !strings.HasSuffix(c.Name, "/minimal") && !strings.HasSuffix(c.Name, "/every-shared-field") {
			continue
		}
		objects := testutil.Must(testutil.ParseSpecs(b, c.Text)[0].BuildObjects())
		b.Run(c.Name+"/manifest", func(b *testing.B) {
			for b.Loop() {
				testutil.Must(manifest.YAML(objects...))
			}
		})
		b.Run(c.Name+"/sigs", func(b *testing.B) {
			for b.Loop() {
				for _, object := range objects {
					testutil.Must(yaml.Marshal(object))
				}
			}
		})
	}
}
