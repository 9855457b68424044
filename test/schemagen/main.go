package main

import (
	"encoding/json"
	"log"
	"os"
	"reflect"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/setwright/setwright/internal/jsonfields"
	"github.com/setwright/setwright/manifest"
	"github.com/setwright/setwright/workload"
)

type jsonObject = map[string]any

func main() {
	crds, err := manifest.Read(os.Stdin)
	if err != nil {
		log.Fatalf("reading CRDs from stdin: %v", err)
	}
	buildStringSchema := func(description string) jsonObject { return jsonObject{"type": "string", "description": description} }
	sharedProperties := jsonObject{
		"name":      buildStringSchema("The prefix of every object's name."),
		"namespace": buildStringSchema("The namespace of every object."),
		"owner":     jsonObject{"type": "object", "description": "The owner reference of every object except PersistentVolumeClaims and credential Secrets."},
	}
	var kinds, branches []any
	for _, crd := range workload.Select[*unstructured.Unstructured](crds) {
		kind, _, _ := unstructured.NestedString(crd.Object, "spec", "names", "singular")
		versions, _, _ := unstructured.NestedSlice(crd.Object, "spec", "versions")
		spec, _, _ := unstructured.NestedMap(versions[0].(jsonObject), "schema", "openAPIV3Schema", "properties", "spec")
		convertToJSONSchema(spec)
		properties := spec["properties"].(jsonObject)
		for name := range jsonfields.All(reflect.TypeFor[workload.Spec]()) {
			sharedProperties[name] = properties[name]
		}
		for name := range sharedProperties { // Shared properties are defined once, at the top level.
			properties[name] = true
		}
		properties["kind"] = true
		kinds, branches = append(kinds, kind), append(branches, jsonObject{"if": jsonObject{"properties": jsonObject{"kind": jsonObject{"const": kind}}}, "then": spec})
	}
	sharedProperties["kind"] = jsonObject{"enum": kinds, "description": "The workload."}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetIndent("", " ")
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(jsonObject{
		"$schema": "http://json-schema.org/draft-07/schema#", "title": "setwright spec", "type": "object",
		"required": []string{"kind", "name", "namespace"}, "properties": sharedProperties, "allOf": branches,
	}); err != nil {
		log.Fatalf("writing the JSON Schema to stdout: %v", err)
	}
}

// convertToJSONSchema converts an OpenAPI schema in place. It rejects unknown keys as the setwright
// command does, accepts any number as a quantity, and keeps the first paragraph of each description.
func convertToJSONSchema(schema jsonObject) {
	if description, found := schema["description"].(string); found {
		firstParagraph, _, _ := strings.Cut(description, "\n\n")
		schema["description"] = strings.ReplaceAll(firstParagraph, "\n", " ")
	}
	if schema["x-kubernetes-int-or-string"] == true && schema["pattern"] != nil {
		schema["anyOf"] = []any{jsonObject{"type": "number"}, jsonObject{"type": "string"}}
	}
	for key := range schema {
		if strings.HasPrefix(key, "x-kubernetes-") || key == "format" {
			delete(schema, key)
		}
	}
	if properties, found := schema["properties"].(jsonObject); found {
		schema["additionalProperties"] = false
		for _, property := range properties {
			convertToJSONSchema(property.(jsonObject))
		}
	}
	for _, key := range []string{"items", "additionalProperties"} {
		if child, found := schema[key].(jsonObject); found {
			convertToJSONSchema(child)
		}
	}
}
