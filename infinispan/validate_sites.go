package infinispan

import (
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

func (b *clusterBuilder) validateSites(path *field.Path) {
	sites := b.spec.Sites
	b.Refuse(validate.CheckRequiredString(path.Child("name"), sites.Name, validate.NewCharsetValidator(63, "._-"))...)
	b.Refuse(sites.Service.validateEndpoint("sites.service")...)
	b.Refuse(validate.CheckOptionalString("sites.address", sites.Address, validate.IsHostPort)...)
	if len(sites.Remotes) == 0 {
		b.Refuse(field.Required(path.Child("remotes"), ""))
	}
	seenNames := map[string]bool{sites.Name: true}
	for i, remote := range sites.Remotes {
		itemPath := path.Child("remotes").Index(i)
		b.Refuse(validate.CheckRequiredString(itemPath.Child("name"), remote.Name, validate.NewCharsetValidator(63, "._-"))...)
		if seenNames[remote.Name] {
			b.Refuse(field.Duplicate(itemPath.Child("name"), remote.Name))
		}
		seenNames[remote.Name] = true
		b.validateRemote(itemPath, remote)
	}
}

func (b *clusterBuilder) validateRemote(path *field.Path, remote Remote) {
	switch {
	case remote.URL == "":
		b.Refuse(validate.CheckOptionalString(path.Child("clusterName").String(), remote.ClusterName, validation.IsDNS1035Label)...)
		b.Refuse(validate.CheckOptionalString(path.Child("namespace").String(), remote.Namespace, validation.IsDNS1123Label)...)
		if b.getRemoteServiceHost(remote, "") == b.getRemoteServiceHost(Remote{}, "") {
			b.Refuse(field.Required(path, "must have a url, or a clusterName or namespace that differs from the local cluster's"))
		}
	case remote.ClusterName != "" || remote.Namespace != "":
		b.Refuse(field.Forbidden(path.Child("url"), "may not be set together with clusterName or namespace"))
	case len(validate.IsHostPort(b.getRemoteAddress(remote))) > 0:
		b.Refuse(field.Invalid(path.Child("url"), field.OmitValueType{}, "must be "+siteScheme+"://HOST[:PORT]"))
	case b.spec.Sites.Address == "":
		b.Refuse(field.Required(field.NewPath("sites", "address"), "must be set if a remote site has a url"))
	}
}
