package etcd_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/internal/testutil"
)

func TestVersionForReturnsSupportedVersion(t *testing.T) {
	for kubernetesMinor, expectedPrefix := range map[int]string{16: "3.5.", 33: "3.5.", 34: "3.6.", 37: "3.6."} {
		t.Run(fmt.Sprint("1.", kubernetesMinor), func(t *testing.T) {
			version := etcd.VersionFor(kubernetesMinor)
			errs := testutil.ParseSpec[etcd.Spec](t, unversionedSpec+"version: "+version).Validate(nil)
			if len(errs) > 0 || !strings.HasPrefix(version, expectedPrefix) {
				t.Errorf("VersionFor returned %s with errors %v, expected a valid version %sx", version, errs, expectedPrefix)
			}
		})
	}
}
