package valkey_test

import (
	"fmt"
	"testing"

	"github.com/setwright/setwright/examples/valkey"
	"github.com/setwright/setwright/manifest/golden"
	"github.com/setwright/setwright/workload"
)

func Example() {
	_, err := valkey.Objects(valkey.Spec{Spec: workload.Spec{Name: "cache", Namespace: "demo"}})
	fmt.Println(err)
	// Output: version: Required value: has no default, so that a library upgrade never changes the server version
}

func TestObjects(t *testing.T) {
	objects, err := valkey.Objects(valkey.Spec{Spec: workload.Spec{Name: "cache", Namespace: "demo", Version: "8.1.3"}})
	if err != nil {
		t.Fatalf("Objects returned error %v, expected nil", err)
	}
	golden.Assert(t, "testdata/cache.golden.yaml", objects...)
}
