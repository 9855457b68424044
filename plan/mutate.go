package plan

import (
	"errors"
	"reflect"

	"github.com/setwright/setwright/workload"
)

// Mutate plans one object, for use in the MutateFn of controller-runtime's
// CreateOrUpdate. It overwrites live with the object to send. An empty
// resourceVersion in live means that the object does not exist. Mutate returns an
// error if the change needs anything other than one Create or Update step.
//
// CreateOrUpdate sends the complete object, so it erases fields of a newer API
// server that the caller's Go types lack. The patches from Make preserve them.
func Mutate[T workload.Object](live, desired T, options Options) error {
	var existing []workload.Object
	if live.GetResourceVersion() != "" {
		existing = []workload.Object{live}
	}
	steps, err := Make([]workload.Object{desired}, existing, options)
	changes := steps.Changes()
	if err != nil || len(changes) == 0 {
		return err
	}
	if len(changes) > 1 || (changes[0].Action != Create && changes[0].Action != Update) {
		return errors.New("the change cannot be applied as a single update:\n" + steps.String())
	}
	reflect.ValueOf(live).Elem().Set(reflect.ValueOf(steps[0].Object).Elem())
	return nil
}
