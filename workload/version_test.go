package workload_test

import (
	"fmt"
	"testing"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func newBuilderWithVersion(version string) *workload.Builder {
	return workload.New(workload.Definition{Kind: "thing", ImagePrefix: "thing:"}, &workload.Spec{Name: "a", Namespace: "demo", Version: version})
}

func TestVersionIgnoresTagSuffix(t *testing.T) {
	for _, text := range []string{"1.20.3", "1.20.3.Final", "1.20.3-ubi9.1"} {
		t.Run(text, func(t *testing.T) {
			b := newBuilderWithVersion(text)
			testutil.AssertErrors(t, b.Errors(nil))
			testutil.AssertEqual(t, b.Version(), workload.Version{Major: 1, Minor: 20, Patch: 3})
			testutil.AssertEqual(t, b.Version().FormatSeries(), "1.20")
		})
	}
}

func TestNewRejectsMalformedVersion(t *testing.T) {
	for _, text := range []string{"1.2", "v1.2.3", "1.2.-3", "0.0.0", "1.2.65536", "1.2.3-a b"} {
		t.Run(text, func(t *testing.T) {
			testutil.AssertErrors(t, newBuilderWithVersion(text).Errors(nil), `version: Invalid value: "`+text+`": must be a full version: MAJOR.MINOR.PATCH`)
		})
	}
}

func TestIsAtLeastComparesComponentsInOrder(t *testing.T) {
	for version, expected := range map[workload.Version]bool{
		{Major: 2, Minor: 2, Patch: 2}: true,
		{Major: 2, Minor: 2, Patch: 1}: false,
		{Major: 2, Minor: 3}:           true,
		{Major: 1, Minor: 9, Patch: 9}: false,
	} {
		t.Run(fmt.Sprint(version), func(t *testing.T) { testutil.AssertEqual(t, version.IsAtLeast(2, 2, 2), expected) })
	}
}
