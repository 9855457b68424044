package plan

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"
)

func TestExtractDesiredFields(t *testing.T) {
	for name, c := range map[string]struct{ object, expected string }{
		"status and server metadata": {
			"{apiVersion: v1, kind: Pod, status: {phase: Running}, metadata: {name: a, namespace: b, uid: u, generation: 1, labels: {a: b}, finalizers: [f], annotations: {setwright.io/fields: x}}}",
			"{apiVersion: v1, kind: Pod, metadata: {name: a, namespace: b, labels: {a: b}, finalizers: [f]}, spec: {}}",
		},
		"unknown fields": {
			"{apiVersion: v1, kind: Pod, spec: {containers: [{name: c, newField: 1}], newMap: {a: 1}, newList: [0], zeroMap: {a: 0}, emptyList: [], unset: null, hostPID: false}}",
			"{apiVersion: v1, kind: Pod, spec: {containers: [{name: c, newField: 1}], newMap: {a: 1}, newList: [0]}}",
		},
		"stringData": {
			"{apiVersion: v1, kind: Secret, data: {a: YQ==, b: YQ==}, stringData: {b: b}}",
			"{apiVersion: v1, kind: Secret, data: {a: YQ==, b: Yg==}}",
		},
		"empty roleRef.apiGroup": {
			"{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: Role, name: a}}",
			"{apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, roleRef: {kind: Role, name: a}}",
		},
		"unset targetPort": {
			"{apiVersion: v1, kind: Service, spec: {ports: [{port: 1}, {port: 2, targetPort: 3}]}}",
			"{apiVersion: v1, kind: Service, spec: {ports: [{port: 1}, {port: 2, targetPort: 3}]}}",
		},
	} {
		t.Run(name, func(t *testing.T) {
			actual, err := extractDesiredFields(parseUnstructured(t, c.object))
			if diff := cmp.Diff(parseUnstructured(t, c.expected).Object, actual); err != nil || diff != "" {
				t.Errorf("extractDesiredFields returned error %v, expected nil and no diff (-expected +actual):\n%s", err, diff)
			}
		})
	}
}

func parseUnstructured(t *testing.T, text string) *unstructured.Unstructured {
	t.Helper()
	object := &unstructured.Unstructured{}
	if err := yaml.Unmarshal([]byte(text), object); err != nil {
		t.Fatalf("parsing YAML %q: %v", text, err)
	}
	return object
}
