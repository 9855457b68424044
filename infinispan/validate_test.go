package infinispan_test

import (
	"fmt"
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/validate"
)

const clientIssuerYAML = "certManager: {issuerName: clients}\ntls: {clientCertificates: validate}\n"

// formatCharsetError returns the error for a value with characters outside extraCharacters.
func formatCharsetError(path, value, extraCharacters string) string {
	return fmt.Sprintf("%s: Invalid value: %q: %s", path, value, validate.NewCharsetValidator(len(value), extraCharacters)(value)[0])
}

func TestWarningsDescribeEachUnsafeSetting(t *testing.T) {
	testutil.AssertMessages(t, minimalYAML, []testutil.MessageCase{
		{Spec: "noAuthentication: true", Warnings: []string{"noAuthentication: any client that can connect to the client port can read and modify all data"}},
		{Spec: "tls: {disabled: true}", Warnings: []string{"tls.disabled: passwords and entries are transmitted unencrypted"}},
		{Spec: "memberTLS: {disabled: true}", Warnings: []string{"memberTLS.disabled: any client that can connect to the member ports can join the cluster and read all data"}},
		{Spec: "storage: {size: 1023Mi}", Warnings: []string{"storage.size: the volume is smaller than the memory, so a persistent cache may not fit"}},
		{Spec: "storage: {size: 1Gi}"},
		{
			Spec:     "config: '<distributed-cache><persistence><file-store/></persistence></distributed-cache>'",
			Warnings: []string{"config: a distributed cache in a file store loses entries if all pods are killed"},
		},
		{Spec: "config: '<replicated-cache><persistence><file-store/></persistence></replicated-cache>'"},
	})
}

func TestValidateChecksServerOptions(t *testing.T) {
	testutil.AssertMessages(t, unversionedYAML, []testutil.MessageCase{
		testutil.NewErrorCase("version: 12.1.7", `version: Invalid value: "12.1.7": must have the major version 15 or 16`),
		{Spec: "version: 15.2.6.Final"},
	})
	testutil.AssertMessages(t, minimalYAML, []testutil.MessageCase{
		testutil.NewErrorCase("cache: {}\nresources: {limits: {memory: 506Mi}}", "resources.limits.memory: Invalid value: 530579456: "+
			"must be at least 507Mi with cache: 200Mi of heap, 300Mi of native memory, 1% of allocator overhead and 1Mi for entries"),
		{Spec: "cache: {}\nresources: {limits: {memory: 507Mi}}"},
		testutil.NewErrorCase("javaOptions: -Da=$(b)", formatCharsetError("javaOptions", "-Da=$(b)", " -+=:,./_@%")),
		testutil.NewErrorCase(`logging: {'a"': info, b: loud}`, formatCharsetError(`logging[a"]`, `a"`, "._-"),
			`logging[b]: Unsupported value: "loud": supported values: "trace", "debug", "info", "warn", "error", "fatal", "off"`),
	})
}

func TestValidateChecksUsers(t *testing.T) {
	nameDetail := validation.IsValidLabelValue("a b")[0]
	testutil.AssertMessages(t, minimalYAML, []testutil.MessageCase{
		testutil.NewErrorCase(`users: [{name: a b, password: {secretName: s}}, {name: "a\nb", password: {secretName: s}}]`,
			`users[0].name: Invalid value: "a b": `+nameDetail, `users[1].name: Invalid value: "a\nb": `+nameDetail),
		testutil.NewErrorCase("users: [{name: A, roles: ['a,b']}]", "users[0].password: Required value: must be set, because the user name A is not valid in the name of a generated Secret",
			formatCharsetError("users[0].roles[0]", "a,b", "._-")),
		testutil.NewErrorCase("users: [{name: a}, {name: a}]", `users[1].name: Duplicate value: "a"`),
		testutil.NewErrorCase("users: [{name: a}]\nnoAuthentication: true", "users: Forbidden: may not be set together with noAuthentication or clientCertificates: authenticate"),
		testutil.NewErrorCase("noAuthentication: true\ntls: {clientCertificates: authenticate}", "noAuthentication: Forbidden: may not be set together with clientCertificates: authenticate"),
	})
}

func TestValidateChecksTLS(t *testing.T) {
	const issuerError = "memberTLS.issuerName: Required value: must differ from certManager.issuerName, or a client certificate could be used to join the cluster"
	testutil.AssertMessages(t, minimalYAML, []testutil.MessageCase{
		testutil.NewErrorCase("tls: {disabled: true, openShift: true}", validate.CheckUnion(field.NewPath("tls"), &infinispan.TLS{Disabled: true, OpenShift: true})[0].Error()),
		testutil.NewErrorCase("tls: {trust: {secretName: a}}", "tls.trust: Forbidden: requires tls.clientCertificates"),
		testutil.NewErrorCase("tls: {disabled: true, clientCertificates: validate}", "tls.clientCertificates: Forbidden: may not be set together with tls.disabled"),
		testutil.NewErrorCase(clientIssuerYAML, issuerError),
		testutil.NewErrorCase(clientIssuerYAML+"memberTLS: {issuerName: clients}", issuerError),
		testutil.NewErrorCase(clientIssuerYAML+"memberTLS: {caSecretName: ca}", "memberTLS.caSecretName: Forbidden: may not be set together with certManager; use issuerName"),
		testutil.NewErrorCase("memberTLS: {issuerName: members}", "memberTLS.issuerName: Forbidden: requires certManager"),
	})
}

func TestValidateChecksExpose(t *testing.T) {
	testutil.AssertMessages(t, minimalYAML, []testutil.MessageCase{
		testutil.NewErrorCase("expose: {}", validate.CheckUnion(field.NewPath("expose"), &infinispan.Expose{})[0].Error()),
		testutil.NewErrorCase("expose: {service: {}}", `expose.service.type: Unsupported value: "": supported values: "NodePort", "LoadBalancer"`),
		testutil.NewErrorCase("expose: {ingress: {}}", "expose.ingress.host: Required value"),
		testutil.NewErrorCase("expose: {ingress: {host: 192.0.2.1}}", `expose.ingress.host: Invalid value: "192.0.2.1": must be a DNS name, not an IP address`),
		testutil.NewErrorCase("expose: {ingress: {host: a}}\ntls: {openShift: true, clientCertificates: validate}",
			"expose.ingress: Forbidden: may not be set together with tls.clientCertificates, because an Ingress terminates TLS",
			"expose.ingress.secretName: Required value: an Ingress cannot use the certificate from tls.keystore or tls.openShift"),
	})
}

func TestValidateChecksSites(t *testing.T) {
	testutil.AssertMessages(t, minimalYAML, []testutil.MessageCase{
		testutil.NewErrorCase("sites: {name: a, remotes: []}", "sites.remotes: Required value"),
		testutil.NewErrorCase("sites: {name: a, remotes: [{name: a}]}",
			"sites.remotes[0]: Required value: must have a url, or a clusterName or namespace that differs from the local cluster's",
			`sites.remotes[0].name: Duplicate value: "a"`),
		testutil.NewErrorCase("sites: {name: a, remotes: [{name: b, url: 'infinispan+xsite://b'}]}", "sites.address: Required value: must be set if a remote site has a url"),
		testutil.NewErrorCase("sites: {name: a, address: 'a:1', remotes: [{name: b, url: 'kubernetes://b'}]}", "sites.remotes[0].url: Invalid value: must be infinispan+xsite://HOST[:PORT]"),
		testutil.NewErrorCase("sites: {name: a, remotes: [{name: b, namespace: b, url: 'infinispan+xsite://b'}]}",
			"sites.remotes[0].url: Forbidden: may not be set together with clusterName or namespace"),
		testutil.NewErrorCase("cache: {}\nsites: {name: a, remotes: [{name: b, namespace: b}]}", "sites: Forbidden: may not be set together with cache"),
	})
}

func TestValidateChecksArtifacts(t *testing.T) {
	testutil.AssertMessages(t, minimalYAML, []testutil.MessageCase{
		testutil.NewErrorCase("dependencies: {artifacts: [{url: 'https://a/b.jar'}, {url: 'ftp://a', hash: md5}]}",
			"dependencies.artifacts[0].hash: Required value",
			`dependencies.artifacts[1].hash: Invalid value: "md5": must be sha256:HEX with 64 digits or sha512:HEX with 128 digits`,
			"dependencies.artifacts[1].url: Invalid value: must be an http or https URL",
			"dependencies.artifacts[1].url: Invalid value: must end in a file name that is unique among the artifacts"),
	})
}
