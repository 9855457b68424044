package etcd

import (
	"strconv"

	"github.com/setwright/setwright/workload"
)

func (b *builder) buildGuards() []workload.Guard {
	membersGuard := workload.Guard{
		Name: "members", Value: strconv.Itoa(int(b.desiredReplicas)), Rule: workload.Keep,
		Remedy: "change the size one member at a time, with etcd.NextStep or the membership field",
	}
	if b.spec.Membership != nil {
		membersGuard.Value, membersGuard.Rule = "listed", workload.Managed
	}
	peers := "tls " + b.GetServiceHost(b.spec.Name)
	if b.spec.Storage.Ephemeral {
		peers += " ephemeral"
	}
	return []workload.Guard{
		{Name: "peers", Value: peers, Rule: workload.Never, Remedy: "migrate to a new cluster, with restore.endpoint"},
		b.buildVersionGuard(), membersGuard, b.buildTrustGuard(),
	}
}

func (b *builder) buildVersionGuard() workload.Guard {
	guard := workload.Guard{
		Name: "version", Value: b.Version().FormatSeries(), Detail: b.spec.Version, Rule: workload.NextMinor, Remedy: "upgrade one minor version at a time",
	}
	// The MinPreviousVersion values come from etcd's upgrade guides.
	switch guard.Value {
	case "3.6":
		guard.MinPreviousVersion = "3.5.32"
	case "3.7":
		guard.MinPreviousVersion = "3.6.11"
	}
	return guard
}

// buildTrustGuard returns the guard against a change of CA. It also covers spec.CASecretName
// if that CA signs only the server and client certificates, because a running member would
// reject the new client certificate.
func (b *builder) buildTrustGuard() workload.Guard {
	guard := b.TrustGuard(b.spec.TLS.Peer)
	if b.spec.TLS.Peer != nil && b.spec.TLS.Server == nil {
		guard.Detail += ", " + b.TrustGuard(nil).Detail
	}
	return guard
}
