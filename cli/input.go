package cli

import (
	"errors"
	"fmt"
	"io"
	"os"

	utilerrors "k8s.io/apimachinery/pkg/util/errors"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/internal/convert"
	"github.com/setwright/setwright/manifest"
	"github.com/setwright/setwright/specfile"
	"github.com/setwright/setwright/workload"
)

// parseFile calls parse on the file at path, or on stdin if path is "-".
func parseFile[T any](path string, stdin io.Reader, parse func(io.Reader) (T, error)) (result T, err error) {
	reader := stdin
	if path != stdinPath {
		file, err := os.Open(path)
		if err != nil {
			return result, err
		}
		defer func() { _ = file.Close() }() // Closing a read-only file loses no data.
		reader = file
	}
	if result, err = parse(reader); err != nil {
		return result, fmt.Errorf("%s: %w", path, err)
	}
	return result, nil
}

// readLiveObjects returns the objects in the --live file. If the file is empty, as it is when
// kubectl fails to start, it returns an error that includes emptyFileHint.
func (i *invocation) readLiveObjects(emptyFileHint string) ([]workload.Object, error) {
	objects, err := parseFile(i.livePath, i.Stdin, manifest.Read)
	if err == nil && objects == nil {
		return nil, fmt.Errorf("%s: is empty; %s", i.livePath, emptyFileHint)
	}
	return objects, err
}

// readSpecFile validates every document of FILE and prints the warnings. It retains
// no objects, so memory use is proportional to the size of FILE and not of the output.
func (i *invocation) readSpecFile() (specfile.File, error) {
	file, err := parseFile(i.specPath, i.Stdin, func(reader io.Reader) (specfile.File, error) {
		return specfile.Read(reader, i.Registry)
	})
	if err != nil {
		return file, err
	}
	var allErrors []error
	documentCount, specLineByObject := 0, map[string]int{}
	for document := range file.DecodeDocuments() {
		documentCount++
		errs, location := document.Errors, i.formatLocation(document)
		if document.Workload != nil {
			errs = append(errs, validateDocument(document, specLineByObject)...)
			for _, warning := range document.Workload.Warnings() {
				_, _ = fmt.Fprintf(i.Stderr, "%s: warning: %s\n", location, warning)
			}
		}
		for _, err := range errs {
			allErrors = append(allErrors, fmt.Errorf("%s: %w", location, err))
		}
	}
	if documentCount == 0 {
		return file, fmt.Errorf("%s: contains no spec", i.specPath)
	}
	return file, errors.Join(allErrors...)
}

// formatLocation returns the location of document as "FILE:LINE: KIND NAMESPACE/NAME", without
// the parts that are unknown.
func (i *invocation) formatLocation(document specfile.Document) string {
	switch {
	case document.Workload != nil:
		spec := document.Workload.GetSharedSpec()
		return fmt.Sprintf("%s:%d: %s %s/%s", i.specPath, document.Line, document.Kind, spec.Namespace, spec.Name)
	case document.Line != 0:
		return fmt.Sprintf("%s:%d", i.specPath, document.Line)
	}
	return i.specPath
}

// validateDocument returns the validation errors of document, or else an error if an
// earlier spec generates one of its objects. It adds the objects to specLineByObject.
func validateDocument(document specfile.Document, specLineByObject map[string]int) []error {
	objects, err := document.Workload.BuildObjects()
	if err != nil {
		return removeRedundantErrors(err, document.Errors)
	}
	for _, object := range objects {
		key := formatObjectKey(object)
		if line, isDuplicate := specLineByObject[key]; isDuplicate {
			return []error{field.Invalid(field.NewPath("name"), document.Workload.GetSharedSpec().Name,
				fmt.Sprintf("generates %s, which the spec at line %d also generates", key, line))}
		}
		specLineByObject[key] = document.Line
	}
	return nil
}

// removeRedundantErrors returns the errors in buildErr, except those for fields that already
// have an error in decodingErrors.
func removeRedundantErrors(buildErr error, decodingErrors []error) []error {
	undecodedPaths := sets.New[string]()
	for _, err := range decodingErrors {
		undecodedPaths.Insert(getFieldPath(err))
	}
	if undecodedPaths.Has("document") {
		return nil
	}
	var aggregate utilerrors.Aggregate
	if !errors.As(buildErr, &aggregate) {
		return []error{buildErr}
	}
	var errs []error
	for _, err := range aggregate.Errors() {
		if !undecodedPaths.Has(getFieldPath(err)) {
			errs = append(errs, err)
		}
	}
	return errs
}

func getFieldPath(err error) string {
	var fieldErr *field.Error
	if errors.As(err, &fieldErr) {
		return fieldErr.Field
	}
	return ""
}

// formatObjectKey identifies object as "KIND NAMESPACE/NAME".
func formatObjectKey(object workload.Object) string {
	gvk, _ := convert.GetKind(object) // An unknown kind is reported when the object is encoded.
	return gvk.Kind + " " + object.GetNamespace() + "/" + object.GetName()
}
