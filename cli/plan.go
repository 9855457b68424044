package cli

import (
	"encoding/json"
	"errors"
	"io"
	"slices"

	"github.com/setwright/setwright/plan"
)

func (i *invocation) runPlan() (int, error) {
	if i.livePath == "" {
		return exitError, errors.New("--live is required: pass the output of kubectl get -o yaml")
	}
	file, err := i.readSpecFile()
	if err != nil {
		return exitError, err
	}
	live, err := i.readLiveObjects("kubectl prints a List even when it finds no objects")
	if err != nil {
		return exitError, err
	}
	steps, err := plan.Make(slices.Collect(buildAllObjects(file)), live, i.planOptions)
	if err != nil {
		return exitError, err
	}
	status := exitOK
	if steps.Has(plan.Refuse) {
		status = exitError
	} else if len(steps.Changes()) > 0 {
		status = exitChanges
	}
	if i.outputFormat == "json" {
		encoder := json.NewEncoder(i.Stdout)
		encoder.SetIndent("", "  ")
		return status, encoder.Encode(steps)
	}
	_, err = io.WriteString(i.Stdout, steps.String())
	return status, err
}
