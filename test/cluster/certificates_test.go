package cluster

import (
	"crypto/tls"
	"maps"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/manifest"
)

// installWithIntermediateCA installs spec under an intermediate CA whose root is in ca.crt.
func (ns *testNamespace) installWithIntermediateCA(spec string) {
	ns.Helper()
	root := testutil.NewCA("root", nil)
	ns.requireNoError(api.Create(ns.Context(), testutil.NewCA("intermediate", root).BuildSecret(ns.namespace, "intermediate", nil, root.CertPEM)))
	spec += "caSecretName: intermediate\n"
	ns.addCredentials(spec)
	ns.applySpec(spec)
}

func (ns *testNamespace) assertOnlyCAKey(secretName string) {
	ns.Helper()
	if keys := slices.Collect(maps.Keys(ns.getSecretData(secretName))); !slices.Equal(keys, []string{"ca.crt"}) {
		ns.Fatalf("Secret %s has the keys %v, expected only ca.crt", secretName, keys)
	}
}

// The Galera test client always verifies the server certificate against the CA bundle Secret.
func TestGaleraUnderIntermediateCA(t *testing.T) {
	g := newGaleraCluster(newParallelNamespace(t), "db", 2)
	g.installWithIntermediateCA(g.buildGaleraSpec(2, appDatabase))
	g.startWriting()
	g.checkRecovery()
	g.assertOnlyCAKey("db-ca.crt")
}

func TestEtcdRunsWithIntermediateCA(t *testing.T) {
	s := newEtcdCluster(newParallelNamespace(t), "store", 3)
	s.installWithIntermediateCA(s.buildEtcdSpec())
	s.waitForStatefulSet("store", 3, defaultTimeout)
	s.getTLS = func() *tls.Config {
		tlsConfig := s.getTLSConfig("store-client-tls", true)
		tlsConfig.RootCAs = s.getTLSConfig("store-ca.crt", false).RootCAs
		return tlsConfig
	}
	s.startWriting()
	s.checkRecovery()
	s.assertOnlyCAKey("store-ca.crt")
}

// caChange runs the procedure "Changing the CA" in docs/credentials.md on an etcd cluster with
// user-supplied key pairs.
type caChange struct {
	*etcdCluster
	oldSecrets, newSecrets []*corev1.Secret
}

func startCARotation(t *testing.T) caChange {
	skipUnlessLong(t)
	c := caChange{etcdCluster: newEtcdCluster(newParallelNamespace(t), "store", 3)}
	generateSecrets := func() []*corev1.Secret {
		secrets := testutil.Must(testutil.ParseSpecs(t, c.buildEtcdSpec())[0].BuildCredentials(nil, time.Now()))
		return slices.DeleteFunc(secrets, func(secret *corev1.Secret) bool { return !strings.HasSuffix(secret.Name, "-tls") })
	}
	c.oldSecrets, c.newSecrets = generateSecrets(), generateSecrets()
	c.applyKeyPairs(c.oldSecrets, c.oldSecrets)
	c.applySpec(c.buildEtcdSpec("tls: {server: {secretName: store-server-tls}, client: {secretName: store-client-tls}, peer: {secretName: store-peer-tls}}"))
	c.waitForStatefulSet("store", 3, defaultTimeout)
	c.applyKeyPairs(c.oldSecrets, c.oldSecrets, c.newSecrets)
	c.startWriting()
	return c
}

// applyKeyPairs applies the Secrets in keyPairs, with the CAs of trustedSecrets as ca.crt, and waits for
// the kubelet to update the mounted files.
func (c caChange) applyKeyPairs(keyPairs []*corev1.Secret, trustedSecrets ...[]*corev1.Secret) {
	for _, keyPair := range keyPairs {
		keyPair = keyPair.DeepCopy()
		keyPair.Data["ca.crt"] = nil
		for _, secrets := range trustedSecrets {
			keyPair.Data["ca.crt"] = append(keyPair.Data["ca.crt"], secrets[0].Data["ca.crt"]...)
		}
		c.requireOutput(c.runKubectlWithError(string(testutil.Must(manifest.YAML(keyPair))), "apply", "-f", "-"))
	}
	time.Sleep(25 * time.Second) // Twice the kubelet sync period of test/testbed.
}

func (c caChange) restartMembers() {
	c.runKubectl("rollout", "restart", "statefulset/store")
	c.waitForStatefulSet("store", 3, defaultTimeout)
}

func TestEtcdRotatesCAWithoutDowntime(t *testing.T) {
	c := startCARotation(t)
	c.restartMembers()
	restartCounts := c.getRestartCounts(c.members...)
	c.applyKeyPairs(c.newSecrets, c.oldSecrets, c.newSecrets)
	c.checkRecovery()
	c.requireNoError(checkContains(c.getRestartCounts(c.members...), restartCounts))
	c.writes.stop() // The writer's connections use the old client certificate.
	c.applyKeyPairs(c.newSecrets, c.newSecrets)
	c.restartMembers()
	c.writes.checkMemberEntries(c.members...)
}

func TestEtcdRotatesCAWhenRestartIsSkipped(t *testing.T) {
	c := startCARotation(t)
	c.applyKeyPairs(c.newSecrets, c.oldSecrets, c.newSecrets)
	c.checkRecovery()
}
