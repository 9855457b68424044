package etcd_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

// simulatedCluster emulates etcd, the StatefulSet controller and the pods. A volume can
// be used only by the member that first wrote to it.
type simulatedCluster struct {
	*testing.T
	etcd.Observed
	statefulSet   *appsv1.StatefulSet
	configMap     *corev1.ConfigMap
	pvcs          []*corev1.PersistentVolumeClaim
	spec          etcd.Spec
	memberIDByPod map[string]uint64
	nextID        uint64
	actions       []string
}

func getPodName(member etcd.Member) string {
	return member.PeerURLs[0][len("https://"):][:len("store-0")]
}

func newSimulatedCluster(t *testing.T, replicas int) *simulatedCluster {
	c := &simulatedCluster{T: t, spec: testutil.ParseSpec[etcd.Spec](t, minimalSpec+fmt.Sprint("replicas: ", replicas)), memberIDByPod: map[string]uint64{}}
	c.ClusterID = 7
	c.applySpec(testutil.Must(etcd.NextStep(c.spec, c.Observed)).Spec)
	for _, entry := range strings.Split(c.configMap.Data["INITIAL_CLUSTER"], ",") {
		c.addMember(entry[len("store-0="):], false)
	}
	c.reconcileUntilDone(nil)
	c.actions = nil
	return c
}

func (c *simulatedCluster) addMember(peerURL string, isLearner bool) {
	c.nextID++
	c.Members = append(c.Members, etcd.Member{ID: c.nextID, PeerURLs: []string{peerURL}, IsLearner: isLearner})
}

func (c *simulatedCluster) findPVCIndex(pod string) int {
	return slices.IndexFunc(c.pvcs, func(pvc *corev1.PersistentVolumeClaim) bool { return pvc.Name == "data-"+pod })
}

func (c *simulatedCluster) deletePVC(pod string) {
	c.pvcs = slices.Delete(c.pvcs, c.findPVCIndex(pod), c.findPVCIndex(pod)+1)
	delete(c.memberIDByPod, pod)
}

// applySpec applies the objects of spec, creates missing PVCs, and runs each pod for one
// step.
func (c *simulatedCluster) applySpec(spec etcd.Spec) {
	c.statefulSet, c.configMap = testutil.Must(etcd.StatefulSet(spec)), testutil.Must(etcd.ConfigMap(spec))
	for ordinal := range *c.statefulSet.Spec.Replicas {
		if pod := fmt.Sprint("store-", ordinal); c.findPVCIndex(pod) < 0 {
			c.pvcs = append(c.pvcs, &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: "data-" + pod}})
		}
	}
	for _, entry := range strings.Split(c.configMap.Data["INITIAL_CLUSTER"], ",") {
		if pod, peerURL, _ := strings.Cut(entry, "="); c.memberIDByPod[pod] == 0 && len(c.Members) > 0 {
			c.simulatePodWithEmptyVolume(pod, peerURL)
		}
	}
	for i, member := range c.Members {
		c.Members[i].Healthy = c.memberIDByPod[getPodName(member)] == member.ID && c.findPVCIndex(getPodName(member)) >= 0
	}
}

// simulatePodWithEmptyVolume simulates one step of scripts/join.sh for pod, whose volume is empty, so that
// NextStep observes each intermediate state.
func (c *simulatedCluster) simulatePodWithEmptyVolume(pod, peerURL string) {
	index := slices.IndexFunc(c.Members, func(member etcd.Member) bool { return member.PeerURLs[0] == peerURL })
	switch {
	case index < 0:
		c.addMember(peerURL, true)
	case c.Members[index].Name == "":
		c.Members[index].Name, c.memberIDByPod[pod] = pod, c.Members[index].ID
	default:
		c.Members = slices.Delete(c.Members, index, index+1)
	}
}

func (c *simulatedCluster) computeStep() etcd.Step {
	c.Live = append(workload.List(c.pvcs), c.statefulSet, c.configMap)
	return testutil.Must(etcd.NextStep(c.spec, c.Observed))
}

// reconcileUntilDone executes steps until Done. If random is not nil, it skips half of
// the actions to simulate controller crashes.
func (c *simulatedCluster) reconcileUntilDone(random *rand.Rand) {
	for range 300 {
		step := c.computeStep()
		if c.applySpec(step.Spec); step.Action == etcd.Done {
			return
		}
		if step.Action != etcd.Wait && (random == nil || random.IntN(2) == 0) {
			c.executeStep(step)
		}
		voters := slices.DeleteFunc(slices.Clone(c.Members), func(member etcd.Member) bool { return member.IsLearner })
		if healthy := slices.DeleteFunc(slices.Clone(voters), func(member etcd.Member) bool { return !member.Healthy }); 2*len(healthy) <= len(voters) {
			c.Fatalf("%d of %d voting members are healthy after the actions %v, expected a majority", len(healthy), len(voters), c.actions)
		}
	}
	c.Fatalf("NextStep did not return Done, expected it within 300 steps; last reason %q, actions %v", c.computeStep().Reason, c.actions)
}

func (c *simulatedCluster) executeStep(step etcd.Step) {
	index := slices.IndexFunc(c.Members, func(member etcd.Member) bool { return member.ID == step.MemberID })
	c.actions = append(c.actions, string(step.Action))
	switch step.Action {
	case etcd.AddLearner:
		c.addMember(step.PeerURL, true)
	case etcd.Promote:
		c.Members[index].IsLearner = false
	case etcd.Remove:
		c.Members = slices.Delete(c.Members, index, index+1)
	case etcd.MarkClaim:
		c.pvcs[c.findPVCIndex(strings.TrimPrefix(step.Claim.Name, "data-"))] = step.Claim
	case etcd.DeleteClaim:
		c.deletePVC(step.Pod.Name)
	}
}

func TestNextStepScalesOneMemberAtATime(t *testing.T) {
	c := newSimulatedCluster(t, 1)
	c.spec.Replicas = ptr.To[int32](3)
	c.reconcileUntilDone(nil)
	c.spec.Replicas = ptr.To[int32](1)
	c.reconcileUntilDone(nil)
	if actual := strings.Join(c.actions, " "); actual != strings.Repeat("AddLearner MarkClaim Promote ", 2)+"Remove DeleteClaim Remove DeleteClaim" {
		t.Errorf("actions are %q, expected AddLearner MarkClaim Promote twice, then Remove DeleteClaim twice", actual)
	}
}

func TestNextStepConvergesAfterRandomScalingVolumeLossAndCrashes(t *testing.T) {
	random, c := rand.New(rand.NewPCG(1, 1)), newSimulatedCluster(t, 3)
	for range 40 {
		for _, ordinal := range random.Perm(len(c.Members))[:random.IntN(1+len(c.Members)/2)] {
			c.deletePVC(fmt.Sprint("store-", ordinal))
		}
		c.applySpec(c.computeStep().Spec)
		c.spec.Replicas = ptr.To(1 + 2*random.Int32N(4))
		if c.reconcileUntilDone(random); len(c.Members) != int(*c.spec.Replicas) || len(c.pvcs) != len(c.Members) {
			t.Fatalf("the cluster has %d members and %d PVCs, expected both counts to be %d", len(c.Members), len(c.pvcs), *c.spec.Replicas)
		}
	}
}

func TestNextStepKeepsRejoiningMemberListed(t *testing.T) {
	c := newSimulatedCluster(t, 3)
	c.deletePVC("store-2")
	c.applySpec(c.computeStep().Spec)
	step := c.computeStep()
	if len(c.Members) != 2 || step.Action != etcd.Wait || step.Reason != "pod store-2 is rejoining the cluster" || !slices.Equal(step.Spec.Membership.Members, []int32{0, 1, 2}) {
		t.Errorf("the cluster has %d members, and NextStep returned action %s (%s) and membership %v; expected 2 members, a Wait for store-2 to rejoin and membership [0 1 2]", len(c.Members), step.Action, step.Reason, step.Spec.Membership)
	}
}
