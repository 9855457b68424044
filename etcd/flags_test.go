package etcd_test

import (
	"strings"
	"testing"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/internal/testutil"
)

func TestStatefulSetSelectsCorruptionCheckFlagsByVersion(t *testing.T) {
	for version, isExperimental := range map[string]bool{"3.5.36": true, "3.6.0": false, "3.6.17": false, "3.7.4": false} {
		t.Run(version, func(t *testing.T) {
			statefulSet := testutil.Must(etcd.StatefulSet(testutil.ParseSpec[etcd.Spec](t, unversionedSpec+"version: "+version)))
			flags := strings.Join(statefulSet.Spec.Template.Spec.Containers[0].Args, " ")
			if strings.Contains(flags, "--experimental-") != isExperimental || strings.Contains(flags, "--feature-gates") == isExperimental {
				t.Errorf("container args for version %s are %q; expected --experimental-* to be present=%t and --feature-gates to be present=%t", version, flags, isExperimental, !isExperimental)
			}
		})
	}
}
