package manifest

import (
	"bytes"
	"encoding/json"
	"io"
	"iter"
	"slices"

	yaml "sigs.k8s.io/yaml/goyaml.v2"

	"github.com/setwright/setwright/internal/convert"
	"github.com/setwright/setwright/workload"
)

// YAML encodes each object as one YAML document, with sorted keys.
func YAML[T workload.Object](objects ...T) ([]byte, error) {
	var buffer bytes.Buffer
	err := WriteYAML(&buffer, slices.Values(objects))
	return buffer.Bytes(), err
}

// JSON encodes the objects as one v1 List.
func JSON[T workload.Object](objects ...T) ([]byte, error) {
	var buffer bytes.Buffer
	err := WriteJSON(&buffer, slices.Values(objects))
	return buffer.Bytes(), err
}

// WriteYAML streams the output of [YAML] to w, one object at a time.
func WriteYAML[T workload.Object](w io.Writer, objects iter.Seq[T]) error {
	for object := range objects {
		if err := writeObject(w, "---\n", object, yaml.Marshal); err != nil {
			return err
		}
	}
	return nil
}

// WriteJSON streams the output of [JSON] to w, one object at a time.
func WriteJSON[T workload.Object](w io.Writer, objects iter.Seq[T]) error {
	if _, err := io.WriteString(w, "{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"List\",\n  \"items\": ["); err != nil {
		return err
	}
	marshalIndented := func(fields any) ([]byte, error) { return json.MarshalIndent(fields, "    ", "  ") }
	separator := "\n    "
	for object := range objects {
		if err := writeObject(w, separator, object, marshalIndented); err != nil {
			return err
		}
		separator = ",\n    "
	}
	_, err := io.WriteString(w, "\n  ]\n}\n")
	return err
}

func writeObject(w io.Writer, separator string, object workload.Object, marshal func(any) ([]byte, error)) error {
	fields, err := convert.ToMap(object)
	if err != nil {
		return err
	}
	encoded, err := marshal(fields)
	if err != nil {
		return err
	}
	if _, err = io.WriteString(w, separator); err == nil {
		_, err = w.Write(encoded)
	}
	return err
}
