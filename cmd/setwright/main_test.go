package main

import (
	"slices"
	"testing"

	"github.com/setwright/setwright/internal/testutil"
)

func TestRegistryHasEveryTestedKind(t *testing.T) {
	if actual, expected := registry.GetKinds(), testutil.Registry.GetKinds(); !slices.Equal(actual, expected) {
		t.Errorf("registered kinds: actual %v, expected %v", actual, expected)
	}
}
