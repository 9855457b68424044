package mariadb

import (
	"embed"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/digest"
	"github.com/setwright/setwright/embedded"
	"github.com/setwright/setwright/quote"
	"github.com/setwright/setwright/workload"
)

var (
	//go:embed scripts jobs
	scriptDirectories embed.FS
	//go:embed config/galera.cnf
	baseConfig string

	serverScripts = embedded.ReadFiles(scriptDirectories, "scripts", workload.GetMemberScripts())
	jobScripts    = embedded.ReadFiles(scriptDirectories, "jobs", workload.GetBackupJobScripts())
	// serverFilesDigest is part of the pod template's configuration hash. It omits jobScripts,
	// so a change to a Job script restarts no server.
	serverFilesDigest = digest.HashMap(baseConfig, serverScripts)
)

func (b *builder) buildScriptsConfigMap() *corev1.ConfigMap {
	if b.spec.Launcher == workload.Kolla {
		return nil
	}
	files := maps.Clone(serverScripts)
	maps.Copy(files, jobScripts)
	return b.ConfigMap(b.spec.Name+scriptsSuffix, files)
}

// buildConfigMap returns the ConfigMap with the server configuration. It includes the member
// count and the account list, which members reread at run time.
func (b *builder) buildConfigMap() *corev1.ConfigMap {
	if b.spec.Launcher == workload.Kolla {
		return nil
	}
	return b.ConfigMap(b.spec.Name+configSuffix, map[string]string{
		"galera.cnf":        baseConfig,
		"galera_custom.cnf": b.formatCustomConfig(),
		"provider-options":  b.formatProviderOptions(),
		"members":           strconv.Itoa(int(b.Replicas())),
		"accounts":          b.formatAccountList(),
	})
}

func (b *builder) formatCustomConfig() string {
	return "[mysqld]\n" + quote.NormalizeText(b.spec.Config)
}

// formatProviderOptions returns the value of wsrep_provider_options: the defaults,
// overridden by spec.ProviderOptions.
func (b *builder) formatProviderOptions() string {
	options := map[string]string{
		// Galera's primary component recovery would race with the pods' election.
		"pc.recovery":          "false",
		"pc.wait_prim_timeout": "PT15S",
		// A member that committed a write wins the inconsistency vote against a majority that
		// failed to apply it, for example on full volumes. With Galera's default policy that
		// member would be evicted.
		"gcs.vote_policy": "1",
	}
	maps.Copy(options, b.spec.ProviderOptions)
	var list []string
	for _, key := range slices.Sorted(maps.Keys(options)) {
		list = append(list, key+"="+options[key])
	}
	return strings.Join(list, ";")
}
