package cli

import (
	"iter"

	"github.com/setwright/setwright/manifest"
	"github.com/setwright/setwright/specfile"
	"github.com/setwright/setwright/workload"
)

func (i *invocation) runRender() (int, error) {
	file, err := i.readSpecFile()
	if err != nil {
		return exitError, err
	}
	return exitOK, i.writeObjects(buildAllObjects(file))
}

// buildAllObjects yields the objects of every spec in file, which readSpecFile must have
// validated.
func buildAllObjects(file specfile.File) iter.Seq[workload.Object] {
	return func(yield func(workload.Object) bool) {
		for document := range file.DecodeDocuments() {
			objects, _ := document.Workload.BuildObjects()
			for _, object := range objects {
				if !yield(object) {
					return
				}
			}
		}
	}
}

func (i *invocation) writeObjects(objects iter.Seq[workload.Object]) error {
	if i.outputFormat == "json" {
		return manifest.WriteJSON(i.Stdout, objects)
	}
	return manifest.WriteYAML(i.Stdout, objects)
}
