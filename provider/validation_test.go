package provider_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/setwright/setwright/internal/testutil"
)

func TestValidateRequiresImage(t *testing.T) {
	testutil.AssertMessages(t, "kind: provider\nname: p\nnamespace: demo", []testutil.MessageCase{{Errors: []string{"image: Required value: provider has no default image"}}})
}

func TestValidateRejectsInvalidFields(t *testing.T) {
	testutil.AssertMessages(t, minimalSpec, []testutil.MessageCase{
		{Spec: "version: 1.2.3", Errors: []string{"version: Forbidden: provider takes its version from the image"}},
		{Spec: "storage: {size: 1Gi}", Errors: []string{"storage: Forbidden: provider has no storage"}},
		{Spec: "monitor: {}", Errors: []string{"monitor: Forbidden: provider serves no metrics"}},
		{Spec: "watchNamespace: A", Errors: []string{`watchNamespace: Invalid value: "A": ` + validation.IsDNS1123Label("A")[0]}},
		{Spec: "tls: {server: {}}", Errors: []string{"tls.server.secretName: Required value"}},
		{Spec: "tls: {openShift: true, server: {secretName: a}}", Errors: []string{"tls.openShift: Forbidden: may not be set together with server"}},
	})
}

func TestWarningsReportExposureAndMissingPermissions(t *testing.T) {
	testutil.AssertMessages(t, minimalSpec, []testutil.MessageCase{
		{Spec: "watchNamespace: demo"},
		{Spec: "watchNamespace: other", Warnings: []string{"watchNamespace: the server's Role grants no permissions in the namespace other"}},
		{Spec: "service: {type: NodePort, hosts: [192.0.2.1]}", Warnings: []string{"service.type: the server does not require a client certificate; restrict ingress with allowedClients"}},
		{Spec: "service: {type: NodePort, hosts: [192.0.2.1]}\nallowedClients: [{ipBlock: {cidr: 192.0.2.0/24}}]"},
	})
}
