package manifest

import (
	"fmt"
	"io"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/setwright/setwright/internal/convert"
	"github.com/setwright/setwright/internal/yamlfile"
	"github.com/setwright/setwright/workload"
)

// Read decodes YAML or JSON documents, such as the output of kubectl get, and
// expands each List into its items. Objects of the built-in kinds that workloads
// use are typed, and all others are unstructured. The result is nil only if the
// input has no document; an empty List gives an empty slice.
//
// The input is limited to 64 MiB and 100 levels of nesting.
func Read(r io.Reader) ([]workload.Object, error) {
	file, err := yamlfile.Read(r, yamlfile.Limits{File: 64, Document: 64})
	if err != nil {
		return nil, err
	}
	var objects []workload.Object
	for document, err := range file.ParseDocuments() {
		if err != nil {
			return nil, err
		}
		if objects == nil {
			objects = []workload.Object{}
		}
		fields, err := document.DecodeMap()
		if err == nil {
			err = appendObjects(&unstructured.Unstructured{Object: fields}, &objects)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", document.Line, err)
		}
	}
	return objects, nil
}

// appendObjects appends document to objects, or its items if it is a List.
func appendObjects(document *unstructured.Unstructured, objects *[]workload.Object) error {
	if document.IsList() {
		return document.EachListItem(func(item runtime.Object) error { return appendObjects(item.(*unstructured.Unstructured), objects) })
	}
	if document.GetAPIVersion() == "" || document.GetKind() == "" || document.GetName() == "" {
		return fmt.Errorf("not a Kubernetes object: apiVersion, kind and metadata.name are required, but are %q, %q and %q",
			document.GetAPIVersion(), document.GetKind(), document.GetName())
	}
	typed, err := convert.ToTyped(document)
	object, isObject := typed.(workload.Object)
	if err != nil || !isObject {
		return fmt.Errorf("cannot decode %s %s: %w", document.GetKind(), document.GetName(), err)
	}
	*objects = append(*objects, object)
	return nil
}
