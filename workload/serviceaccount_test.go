package workload_test

import (
	"testing"

	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

func TestServiceAccountIsGeneratedUnlessSpecNamesOne(t *testing.T) {
	generated := newTestBuilder(workload.Spec{}).ServiceAccount()
	testutil.AssertEqual(t, generated.Name, "a")
	testutil.AssertEqual(t, generated.AutomountServiceAccountToken, ptr.To(false))

	b := newTestBuilder(workload.Spec{ServiceAccountName: "existing"})
	testutil.AssertEqual(t, b.ServiceAccount(), nil)
	testutil.AssertEqual(t, b.GetServiceAccountName(), "existing")
}
