package glance_test

import (
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/setwright/setwright/glance"
	"github.com/setwright/setwright/internal/kolla"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/validate"
)

func TestWarningsDescribeEachInsecureSetting(t *testing.T) {
	const validYAML = databaseYAML + keystoneYAML
	testutil.AssertMessages(t, baseYAML, []testutil.MessageCase{
		{Spec: validYAML},
		{Spec: "launcher: kolla", Warnings: []string{kolla.PodSecurityWarning}},
		{
			Spec:     databaseYAML + "noAuthentication: true",
			Warnings: []string{"noAuthentication: any client that can connect to the API can read and delete every image"},
		},
		{Spec: validYAML + "tls: {disabled: true}", Warnings: []string{"tls.disabled: tokens and images are transmitted unencrypted"}},
		{Spec: validYAML + "privileged: true", Warnings: []string{"privileged: the API container has full access to its node"}},
		{
			Spec:     keystoneYAML + "database: {host: db, password: {secretName: db}, plaintext: true}",
			Warnings: []string{"database.plaintext: database traffic is transmitted unencrypted"},
		},
		{
			Spec:     databaseYAML + "keystone: {url: 'http://keystone/v3', password: {secretName: users}}",
			Warnings: []string{"keystone.url: the Keystone password is transmitted unencrypted over http"},
		},
	})
}

func TestValidateRejectsStorageThatWouldLoseImages(t *testing.T) {
	formatMount := func(sourceYAML, tag string) string {
		return "extraMounts: [{propagation: [" + tag + "], volumes: [{name: v, " + sourceYAML + "}], mounts: [{name: v, mountPath: /var/lib/glance/images/}]}]\n"
	}
	const (
		pvcYAML       = "persistentVolumeClaim: {claimName: c}"
		backendsHint  = "; the field backends declares the backends"
		remedy        = "; use another backend, or mount a shared volume at /var/lib/glance/images" + backendsHint
		replicasError = "replicas: Invalid value: 2: with a file backend, each image would be stored on only one replica" + remedy
	)
	testutil.AssertMessages(t, minimalYAML, []testutil.MessageCase{
		testutil.NewErrorCase("replicas: 2", replicasError),
		testutil.NewErrorCase(formatMount("emptyDir: {}", "")+"replicas: 2", replicasError),
		testutil.NewErrorCase(formatMount(pvcYAML, "other")+"replicas: 2", replicasError),
		testutil.NewErrorCase("externalStorage: true", "externalStorage: Forbidden: with a file backend, the images would be deleted with the pod"+remedy),
		testutil.NewErrorCase("apiType: split", "apiType: Forbidden: split requires shared image storage, but each API would have its own file backend"),
		testutil.NewErrorCase(cephYAML+"externalStorage: true\nstorage: {size: 1Gi}",
			"storage.size: Forbidden: may not be set together with externalStorage, which omits the PersistentVolumeClaim"),
		{Spec: formatMount(pvcYAML, "GlanceAPI") + "replicas: 2\napiType: split"},
		{Spec: cephYAML + "replicas: 2\nexternalStorage: true"},
	})
	testutil.AssertMessages(t, baseYAML+"launcher: kolla", []testutil.MessageCase{
		testutil.NewErrorCase("replicas: 2", strings.TrimSuffix(replicasError, backendsHint)),
		{Spec: "replicas: 2\napiType: edge", Warnings: []string{kolla.PodSecurityWarning}},
	})
}

func TestValidateChecksDatabaseAndKeystone(t *testing.T) {
	const keystoneError = "keystone: Required value: set keystone, or set noAuthentication to allow unauthenticated access"
	formatKeystoneUser := func(user string) string {
		return databaseYAML + "keystone: {url: 'https://keystone', password: {secretName: s}, user: '" + user + "'}"
	}
	longUser := strings.Repeat("a", 2049)
	testutil.AssertMessages(t, baseYAML, []testutil.MessageCase{
		testutil.NewErrorCase("", "database: Required value", keystoneError),
		testutil.NewErrorCase(databaseYAML, keystoneError),
		testutil.NewErrorCase(databaseYAML+keystoneYAML+"noAuthentication: true", "noAuthentication: Forbidden: may not be set together with keystone"),
		testutil.NewErrorCase(keystoneYAML+"database: {host: 'a@b', password: {secretName: s}}",
			"database.ca: Required value: set database.ca or tls.caBundle to verify the server, or set database.plaintext",
			`database.host: Invalid value: "a@b": `+validate.IsHost("a@b")[0]),
		testutil.NewErrorCase(keystoneYAML+"database: {host: db, password: {secretName: s}, ca: {secretName: s}, plaintext: true}",
			"database.plaintext: Forbidden: may not be set together with ca"),
		testutil.NewErrorCase(databaseYAML+`keystone: {url: keystone, user: "a\nb", password: {secretName: s}}`,
			"keystone.url: Invalid value: must be an http or https URL", `keystone.user: Invalid value: "a\nb": `+validate.IsSingleLine("a\nb")[0]),
		testutil.NewErrorCase(formatKeystoneUser(`\$`),
			`keystone.user: Invalid value: "\\$": must not contain a backslash before a dollar sign, which Glance's configuration cannot express`),
		testutil.NewErrorCase(formatKeystoneUser(longUser), `keystone.user: Invalid value: "`+longUser+`": `+validation.MaxLenError(2048)),
		{Spec: formatKeystoneUser(longUser[1:])},
	})
}

func TestValidateChecksLauncherSpecificFields(t *testing.T) {
	testutil.AssertMessages(t, baseYAML, []testutil.MessageCase{
		testutil.NewErrorCase("launcher: kolla\ntls: {public: {secretName: a}}\nworkers: 2",
			"tls: Required value: apiType single serves both endpoints on one port; set both tls.public and tls.internal, or neither",
			"workers: Forbidden: "+kolla.UnusedFieldDetail),
		testutil.NewErrorCase(databaseYAML+keystoneYAML+"kolla: {configSecretName: a}", "kolla: Forbidden: requires launcher kolla"),
	})
}

func TestValidateChecksAPIOptions(t *testing.T) {
	testutil.AssertMessages(t, minimalYAML, []testutil.MessageCase{
		testutil.NewErrorCase("apiType: other", `apiType: Unsupported value: "other": supported values: "single", "external", "internal", "edge", "split"`),
		testutil.NewErrorCase("imageCache: {size: 0}", `imageCache.size: Invalid value: "0": must be greater than zero`),
		testutil.NewErrorCase(cephYAML+"apiType: split\nselector: {a: b}",
			"selector: Forbidden: would match the pods of both APIs of apiType split; use a separate spec for each API"),
		testutil.NewErrorCase("tls: {disabled: true, public: {secretName: a}}", "tls.disabled: Forbidden: may not be set together with tls.public or tls.internal"),
		{Spec: "configSecrets: [logs, a.b, a-b]"},
	})
}

func TestValidateChecksDerivedNames(t *testing.T) {
	longName := strings.Repeat("a", glance.MaxSplitNameLength+1)
	testutil.AssertMessages(t, strings.Replace(minimalYAML, "\nname: glance", "", 1)+cephYAML, []testutil.MessageCase{
		{Spec: "apiType: split\nname: " + longName[1:]},
		testutil.NewErrorCase("name: a-public\nendpointPrefix: a",
			`endpointPrefix: Invalid value: "a": makes an endpoint's Service name equal to the headless Service's name`),
	})
	spec := parseSpec(t, cephYAML+"apiType: split")
	spec.Name = longName
	if actual, expected := fmt.Sprint(spec.Validate(nil)), "must have 1 to 34 characters with apiType split"; !strings.Contains(actual, expected) {
		t.Errorf("validation errors: actual %s, expected it to contain %q", actual, expected)
	}
}
