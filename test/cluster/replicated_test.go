package cluster

import (
	"fmt"
	"strings"
	"time"

	"github.com/setwright/setwright/workload"
)

// recoveryTimeout limits the wait for a recovery. It is long because parallel tests share the
// CPUs; TestRecoveryTimes measures the actual durations.
const recoveryTimeout = 4 * time.Minute

// replicatedCluster is an etcd or Galera cluster with a running writer.
type replicatedCluster struct {
	*testNamespace
	statefulSet, pvcPrefix string
	members                []string
	writes                 *writer
}

func (c *replicatedCluster) getPVCNames(members ...string) (pvcNames []string) {
	for _, member := range members {
		pvcNames = append(pvcNames, c.pvcPrefix+member)
	}
	return pvcNames
}

// checkRecovery checks that the members become ready within recoveryTimeout, accept writes, and have every
// acknowledged write.
func (c *replicatedCluster) checkRecovery() {
	c.Helper()
	c.waitForStatefulSet(c.statefulSet, len(c.members), recoveryTimeout)
	c.writes.waitForWrites()
	c.writes.checkMemberEntries(c.members...)
}

// stopMembers kills the pods in members, and blocks their recreation until the returned
// function is called.
func (c *replicatedCluster) stopMembers(members ...string) (startPods func()) {
	c.Helper()
	startPods = c.blockPodRecreation(members...)
	c.killPods(members...)
	return startPods
}

// destroyVolumes kills the pods in members and deletes their PVCs, so that they are recreated
// with empty volumes.
func (c *replicatedCluster) destroyVolumes(members ...string) {
	c.Helper()
	startPods := c.stopMembers(members...)
	for _, pvcName := range c.getPVCNames(members...) {
		c.replacePVC(pvcName)
	}
	startPods()
}

// checkMembersWait checks that each member logs reason, and that none becomes ready for ten
// seconds. Readiness is checked first, because an unexpectedly ready member is the more severe
// failure.
func (c *replicatedCluster) checkMembersWait(reason string, members ...string) {
	c.Helper()
	var loggedAt time.Time
	c.waitUntil(recoveryTimeout, func() error {
		for _, member := range members {
			if workload.IsPodReady(c.getPod(member)) {
				c.Fatalf("%s is ready, expected it to stay unready and log the reason %q", member, reason)
			}
		}
		for _, member := range members {
			if loggedAt.IsZero() && !strings.Contains(c.getLog(member, ""), reason) {
				return fmt.Errorf("the log of pod %s lacks the expected text %q", member, reason)
			}
		}
		if loggedAt.IsZero() {
			loggedAt = time.Now()
		}
		if time.Since(loggedAt) < 10*time.Second {
			return fmt.Errorf("the members have waited for %v since they logged the reason, expected at least 10s", time.Since(loggedAt))
		}
		return nil
	})
}

// copyNamespace copies the Secrets and the objects of spec to a new namespace, and
// changes only metadata.namespace, as Velero and kustomize do.
func (ns *testNamespace) copyNamespace(spec string) *testNamespace {
	ns.Helper()
	target := newNamespace(ns.T)
	for _, object := range append(ns.getObjects("secrets"), ns.renderObjects(spec)...) {
		object.SetNamespace(target.namespace)
		object.SetResourceVersion("")
		object.SetUID("")
		ns.requireNoError(api.Create(ns.Context(), object))
	}
	return target
}
