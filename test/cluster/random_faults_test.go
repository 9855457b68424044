package cluster

import (
	"cmp"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"syscall"
	"testing"
	"time"
)

func TestEtcdUnderRandomFaults(t *testing.T) {
	skipUnlessLong(t)
	ns := newParallelNamespace(t)
	s := startEtcd(ns, limitedStorage, ns.buildCachingDNSPatch())
	history := s.recordHistory()
	// Limit volume losses to one, because a second loss would break the quorum.
	runRandomRounds(&s.replicatedCluster, 1, func(string) bool { return true }, func() {
		s.waitForVoters(3)
		history.checkLinearizability()
	})
}

func TestGaleraUnderRandomFaults(t *testing.T) {
	skipUnlessLong(t)
	ns := newParallelNamespace(t)
	g := startGalera(ns, 3, limitedStorage, ns.buildCachingDNSPatch())
	stopWatching := g.watchPrimaryComponents()
	runRandomRounds(&g.replicatedCluster, 2, g.hasUpToDateReplica, func() {})
	t.Logf("%d samples showed no second primary component", stopWatching())
}

// hasUpToDateReplica reports whether a member other than stoppedMember has every acknowledged write.
// Galera acknowledges a write once one member has persisted it, so otherwise the volume of stoppedMember
// could hold the only durable copy.
func (g *galeraCluster) hasUpToDateReplica(stoppedMember string) bool {
	acknowledged := g.writes.getAcknowledgedWrites()
	return slices.ContainsFunc(g.members, func(member string) bool {
		if member == stoppedMember {
			return false
		}
		entries, err := g.readEntriesWithVariables(member, map[string]string{"wsrep_sync_wait": "0", "wsrep_dirty_reads": "1"})
		return err == nil && len(findMissingEntries(acknowledged, entries)) == 0
	})
}

// faultRound holds the state of one round of fault injection with a fixed random seed.
type faultRound struct {
	*replicatedCluster
	random *rand.Rand
	// maxVolumeLosses is the number of volumes that the round may still destroy.
	maxVolumeLosses int
	// canDestroyVolume reports whether the volume of member may be destroyed. It is called
	// after member has been stopped.
	canDestroyVolume func(member string) bool
	// faultCounts holds the number of injected faults by name, over all rounds.
	faultCounts map[string]int
}

// runRandomRounds runs the rounds in SETWRIGHT_ROUNDS, "1-100" by default. A round's
// number is its seed.
func runRandomRounds(c *replicatedCluster, maxVolumeLosses int, canDestroyVolume func(string) bool, checkRound func()) {
	var firstRound, lastRound int
	_, err := fmt.Sscanf(cmp.Or(os.Getenv("SETWRIGHT_ROUNDS"), "1-100"), "%d-%d", &firstRound, &lastRound)
	c.requireNoError(err)
	faultCounts := map[string]int{}
	var recoveryTimes []time.Duration
	for number := firstRound; number <= lastRound; number++ {
		round := faultRound{c, rand.New(rand.NewPCG(uint64(number), 0)), maxVolumeLosses, canDestroyVolume, faultCounts}
		c.Logf("round %d", number)
		round.injectFaults()
		start := time.Now()
		c.waitUntil(defaultTimeout, c.checkEachMemberAcceptsWrites)
		recoveryTimes = append(recoveryTimes, time.Since(start).Round(time.Second))
		c.checkRecovery()
		if checkRound(); c.Failed() {
			c.FailNow()
		}
		c.Logf("round %d passed, %v after the last fault ended", number, recoveryTimes[len(recoveryTimes)-1])
	}
	slices.Sort(recoveryTimes)
	c.Logf("%d acknowledged writes, none lost; faults: %v; recovery: median %v, longest %v",
		c.writes.countAcknowledgedWrites(), faultCounts, recoveryTimes[len(recoveryTimes)/2], slices.Max(recoveryTimes))
}

// checkEachMemberAcceptsWrites returns an error unless each member acknowledges a write within a second.
// It detects recovery more accurately than readiness, which lags behind a fault.
func (c *replicatedCluster) checkEachMemberAcceptsWrites() error {
	lastNumber := int(c.writes.nextNumber.Load())
	time.Sleep(time.Second)
	recentWrites := c.writes.getAcknowledgedWrites()
	maps.DeleteFunc(recentWrites, func(number int, _ string) bool { return number <= lastNumber })
	for _, member := range c.members {
		if !slices.Contains(slices.Collect(maps.Values(recentWrites)), member) {
			return fmt.Errorf("member %s acknowledged 0 writes in the last second, expected at least one", member)
		}
	}
	return nil
}

// injectFaults injects one to three faults. Each fault after the first overlaps the earlier
// faults or the recovery from them.
func (r *faultRound) injectFaults() {
	var pendingCleanups []func()
	for range 1 + r.random.IntN(3) {
		endFault := r.injectFault()
		time.Sleep(time.Duration(r.random.IntN(10000)) * time.Millisecond)
		if r.random.IntN(2) == 0 {
			pendingCleanups = append(pendingCleanups, endFault)
			continue
		}
		endFault()
		time.Sleep(time.Duration(r.random.IntN(3000)) * time.Millisecond)
	}
	for _, endFault := range pendingCleanups {
		endFault()
	}
}

func (r *faultRound) injectFault() (endFault func()) {
	members := slices.Clone(r.members)
	r.random.Shuffle(len(members), func(i, j int) { members[i], members[j] = members[j], members[i] })
	targets := members[:1+r.random.IntN(len(members))]
	faults := []string{"kill", "crash", "delete", "partition", "isolate", "freeze", "fill", "lose volume"}
	fault := faults[r.random.IntN(len(faults))]
	endFault = func() {}
	switch fault {
	case "kill":
		r.killPods(targets...)
	case "crash":
		signalContainers(syscall.SIGKILL, r.getContainerIDs(targets...))
	case "delete":
		r.requestPodDeletion(targets)
	case "partition":
		targets, endFault = members[:2], r.partitionPods(members[0], members[1])
	case "isolate":
		targets, endFault = members[:1], r.isolatePod(members[0])
	case "freeze":
		endFault = r.suspendPods(targets...)
	case "fill":
		endFault = r.fillVolumes(r.getPVCNames(targets...)...)
	default:
		fault = r.destroyVolume(targets[0], targets[1:])
	}
	r.faultCounts[fault]++
	r.Logf("%s %s: %v", time.Now().Format(time.TimeOnly), fault, targets)
	return endFault
}

// destroyVolume destroys the volume of member while otherMembers are killed, and
// returns the name of the fault that it injected.
func (r *faultRound) destroyVolume(member string, otherMembers []string) (fault string) {
	startPods := r.stopMembers(member)
	defer startPods()
	canDestroy := r.maxVolumeLosses > 0 && r.canDestroyVolume(member)
	r.killPods(otherMembers...)
	if !canDestroy {
		return "kill"
	}
	r.maxVolumeLosses--
	r.replacePVC(r.pvcPrefix + member)
	return "lose volume"
}
