package glance_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/glance"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/validate"
)

func TestValidateChecksBackends(t *testing.T) {
	testutil.AssertMessages(t, minimalYAML, []testutil.MessageCase{
		testutil.NewErrorCase("backends: [{name: 'a:b', rbd: {}}]", `backends[0].name: Invalid value: "a:b": `+validate.NewCharsetValidator(50, "_-")("a:b")[0]),
		testutil.NewErrorCase("backends: [{name: database, rbd: {}}]", `backends[0].name: Invalid value: "database": is reserved for a section of Glance's configuration`),
		testutil.NewErrorCase("backends: [{name: a}]", validate.CheckUnion(field.NewPath("backends[0]"), &glance.Backend{})[0].Error()),
		testutil.NewErrorCase("backends: [{name: a, cinder: {}}]", "privileged: Required value: must be true, because a Cinder backend attaches volumes to the node"),
		testutil.NewErrorCase("backends: [{name: a, rbd: {}}, {name: a, rbd: {}}]",
			`backends[1].name: Duplicate value: "a"`, "defaultBackend: Required value: must be set if there is more than one backend"),
		testutil.NewErrorCase("backends: [{name: a, file: {}}, {name: b, file: {}}]\ndefaultBackend: a", "backends[1].file: Forbidden: at most one file backend is allowed"),
		testutil.NewErrorCase("defaultBackend: a", `defaultBackend: Not found: "a"`),
	})
}

func TestValidateRequiresKeystoneAccountForSwift(t *testing.T) {
	testutil.AssertMessages(t, baseYAML+databaseYAML+"backends: [{name: s, swift: {}}]", []testutil.MessageCase{
		testutil.NewErrorCase("noAuthentication: true", "backends[0]: Forbidden: requires keystone"),
		testutil.NewErrorCase("keystone: {url: 'https://keystone', user: 'a:b', password: {secretName: s}}",
			"backends[0].swift: Forbidden: requires keystone.user and keystone.project to contain no colon"),
	})
}
