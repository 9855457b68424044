package specfile

import (
	"io"
	"iter"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/yamlfile"
	"github.com/setwright/setwright/workload"
)

// File is the text of a spec file.
type File struct {
	content  yamlfile.File
	registry workload.Registry
}

// Document is one decoded document of a [File].
type Document struct {
	// Workload has every field that could be decoded, and has not been validated.
	// It is nil if the document is malformed or its kind is not registered.
	Workload workload.Workload
	// Kind is the kind of Workload.
	Kind string
	// Line is the document's first line number, or 0 after a syntax error.
	Line int
	// Errors lists the decoding errors.
	Errors []error
}

// header holds the keys that a document has in addition to the spec's JSON fields.
type header struct {
	Kind      string                 `json:"kind"`
	Name      string                 `json:"name"`
	Namespace string                 `json:"namespace"`
	Owner     *metav1.OwnerReference `json:"owner,omitempty"`
}

// Read reads a spec file of up to 32 MiB, with up to 2 MiB in each document.
func Read(reader io.Reader, registry workload.Registry) (File, error) {
	content, err := yamlfile.Read(reader, yamlfile.Limits{File: 32, Document: 2})
	return File{content: content, registry: registry}, err
}

// DecodeDocuments yields the decoded documents one at a time, and stops after a syntax error.
// Each iteration decodes the text again, so the results share no memory.
func (f File) DecodeDocuments() iter.Seq[Document] {
	return func(yield func(Document) bool) {
		for source, err := range f.content.ParseDocuments() {
			if err != nil {
				yield(Document{Errors: []error{err}})
				return
			}
			if !yield(f.decodeDocument(source)) {
				return
			}
		}
	}
}

func (f File) decodeDocument(source yamlfile.Document) Document {
	kind, errs := source.GetString("kind")
	if len(errs) > 0 {
		return Document{Line: source.Line, Errors: errs.ToAggregate().Errors()}
	}
	document := Document{Workload: f.registry.NewWorkload(kind), Line: source.Line}
	if document.Workload == nil {
		document.Errors = []error{field.NotSupported(field.NewPath("kind"), kind, f.registry.GetKinds())}
		return document
	}
	var identity header
	if errs := source.Decode(&identity, document.Workload); len(errs) > 0 {
		document.Errors = errs.ToAggregate().Errors()
	}
	document.Kind = kind
	shared := document.Workload.GetSharedSpec()
	shared.Name, shared.Namespace, shared.Owner = identity.Name, identity.Namespace, identity.Owner
	return document
}
