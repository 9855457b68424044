package etcd

import (
	"cmp"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/volumes"
)

func (b *builder) buildServerFlags() []string {
	s, domain := b.spec, b.GetServiceHost(b.spec.Name)
	flags := []string{
		"--name=$(POD_NAME)",
		"--data-dir=" + dataDir,
		"--advertise-client-urls=https://$(POD_NAME)." + domain + ":2379",
		"--initial-advertise-peer-urls=https://$(POD_NAME)." + domain + ":2380",
		// A Go server, such as etcd, listens on both IPv4 and IPv6 when it binds the wildcard
		// address.
		"--listen-client-urls=https://0.0.0.0:2379",
		"--listen-peer-urls=https://0.0.0.0:2380",
		"--listen-metrics-urls=http://0.0.0.0:2381",
		"--client-cert-auth",
		"--trusted-ca-file=" + serverTLSDir + volumes.CAFile,
		"--cert-file=" + serverTLSDir + volumes.CertFile,
		"--key-file=" + serverTLSDir + volumes.KeyFile,
		"--peer-client-cert-auth",
		"--peer-trusted-ca-file=" + peerTLSDir + volumes.CAFile,
		"--peer-cert-file=" + peerTLSDir + volumes.CertFile,
		"--peer-key-file=" + peerTLSDir + volumes.KeyFile,
	}
	if s.TLS.Peer == nil {
		// The CA also signs client certificates, which must not authenticate as a peer.
		flags = append(flags, "--peer-cert-allowed-cn="+b.getPeerCommonName())
	}
	if s.Compaction.Revisions != 0 {
		flags = append(flags, "--auto-compaction-mode=revision", "--auto-compaction-retention="+strconv.Itoa(int(s.Compaction.Revisions)))
	} else {
		flags = append(flags, "--auto-compaction-mode=periodic", "--auto-compaction-retention="+strconv.Itoa(int(cmp.Or(s.Compaction.Minutes, 480)))+"m")
	}
	if s.Quota != nil {
		flags = append(flags, "--quota-backend-bytes="+strconv.FormatInt(s.Quota.Value(), 10))
	}
	switch {
	case s.DisableCorruptionChecks:
		return flags
	case b.Version().IsAtLeast(3, 6, 0):
		return append(flags, "--feature-gates=InitialCorruptCheck=true,CompactHashCheck=true", "--corrupt-check-time=4h")
	}
	return append(flags, "--experimental-initial-corrupt-check", "--experimental-compact-hash-check-enabled", "--experimental-corrupt-check-time=4h")
}

// validateEnvAgainstFlags rejects each ETCD_ variable in spec.Env that duplicates one of
// arguments: etcd exits if a setting is given both as a flag and as a variable.
func (b *builder) validateEnvAgainstFlags(arguments []string) {
	// The scripts in etcd/scripts append these flags at run time.
	flags := append([]string{"--initial-cluster", "--initial-cluster-state", "--initial-cluster-token"}, arguments...)
	for i, variable := range b.spec.Env {
		setting, isSetting := strings.CutPrefix(variable.Name, "ETCD_")
		if !isSetting {
			continue
		}
		setting = "--" + strings.ReplaceAll(strings.ToLower(setting), "_", "-")
		for _, flag := range flags {
			if name, _, _ := strings.Cut(flag, "="); name == setting {
				b.Refuse(field.Invalid(field.NewPath("env").Index(i).Child("name"), variable.Name, "conflicts with the flag "+name+"; etcd exits if both are set"))
			}
		}
	}
}
