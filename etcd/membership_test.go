package etcd_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/internal/testutil"
	"github.com/setwright/setwright/workload"
)

const clusterID = 0xab

// stepCase is an observed state and the step that NextStep is expected to return for it.
type stepCase struct {
	// replicas is the desired member count.
	replicas int32
	// liveSpec is the spec text that the live StatefulSet and ConfigMap were built from.
	liveSpec string
	// members contains one character for each ordinal: V is a healthy voting member, L is a
	// healthy learner, v and l are unhealthy, and - is no member. The ID is 0x10 + ordinal.
	members string
	// pvcs has one character for each ordinal: A is annotated with that ordinal's member ID,
	// O with an old member ID, F with a foreign cluster ID; U is unannotated, and - is no PVC.
	pvcs string
	// mutate changes the observed state, if it is not nil.
	mutate func(*etcd.Observed)
	// expectedStep and expectedSpec are the results of formatStep and formatMembership.
	expectedStep, expectedSpec string
}

func formatPeerURL(ordinal int) string {
	return fmt.Sprintf("https://store-%d.store.demo.svc.cluster.local:2380", ordinal)
}

func (c stepCase) buildObserved(t *testing.T) etcd.Observed {
	liveSpec := testutil.ParseSpec[etcd.Spec](t, minimalSpec+c.liveSpec)
	observed := etcd.Observed{ClusterID: clusterID, Live: []workload.Object{testutil.Must(etcd.StatefulSet(liveSpec)), testutil.Must(etcd.ConfigMap(liveSpec))}}
	for ordinal, state := range c.members {
		if state != '-' {
			// Prepend the member, because etcd does not sort its member list by ordinal.
			observed.Members = slices.Insert(observed.Members, 0, etcd.Member{
				ID: uint64(0x10 + ordinal), PeerURLs: []string{formatPeerURL(ordinal)}, IsLearner: unicode.ToUpper(state) == 'L', Healthy: unicode.IsUpper(state),
			})
		}
	}
	for ordinal, state := range c.pvcs {
		pvc := &corev1.PersistentVolumeClaim{ObjectMeta: metav1.ObjectMeta{Name: fmt.Sprint("data-store-", ordinal)}}
		if value, isAnnotated := map[rune]string{'A': fmt.Sprint("ab/1", ordinal), 'O': "ab/99", 'F': "abc/10"}[state]; isAnnotated {
			pvc.Annotations = map[string]string{"setwright.io/etcd-member": value}
		}
		if state != '-' {
			observed.Live = append(observed.Live, pvc)
		}
	}
	if c.mutate != nil {
		c.mutate(&observed)
	}
	return observed
}

// formatStep formats step as "ACTION ARGUMENTS: REASON".
func formatStep(step etcd.Step) string {
	words := []string{string(step.Action), step.PeerURL}
	if step.MemberID != 0 {
		words = append(words, fmt.Sprintf("%x", step.MemberID))
	}
	if step.Claim != nil {
		words = append(words, step.Claim.Name, step.Claim.Annotations["setwright.io/etcd-member"])
	}
	if step.Pod != nil {
		words = append(words, step.Pod.Namespace+"/"+step.Pod.Name)
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ") + ": " + step.Reason
}

// formatMembership formats spec as "REPLICAS [ORDINALS]", or "REPLICAS new" without a
// Membership.
func formatMembership(spec etcd.Spec) string {
	if spec.Membership == nil {
		return fmt.Sprint(*spec.Replicas, " new")
	}
	return fmt.Sprint(*spec.Replicas, " ", spec.Membership.Members)
}

func assertSteps(t *testing.T, cases map[string]stepCase) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			// NextStep must ignore the caller's membership.
			spec := testutil.ParseSpec[etcd.Spec](t, fmt.Sprint(minimalSpec, "membership: {members: [6]}\nreplicas: ", c.replicas))
			observed := c.buildObserved(t)
			step := testutil.Must(etcd.NextStep(spec, observed))
			if actual := formatStep(step); actual != c.expectedStep {
				t.Errorf("step:\nactual   %s\nexpected %s", actual, c.expectedStep)
			}
			if actual := formatMembership(step.Spec); actual != c.expectedSpec {
				t.Errorf("spec: actual %s, expected %s", actual, c.expectedSpec)
			}
			if formatMembership(spec) != fmt.Sprint(c.replicas, " [6]") || !reflect.DeepEqual(observed, c.buildObserved(t)) {
				t.Errorf("arguments after NextStep: membership %s and observed state %+v, expected the unmodified %d [6] and %+v", formatMembership(spec), observed, c.replicas, c.buildObserved(t))
			}
		})
	}
}

func deleteLiveObjects[T workload.Object](observed *etcd.Observed) {
	observed.Live = slices.DeleteFunc(observed.Live, func(object workload.Object) bool { _, matches := object.(T); return matches })
}

const (
	initialThree  = "replicas: 3"
	listedOne     = "membership: {members: [0]}"
	listedThree   = "membership: {members: [0, 1, 2]}"
	listedFour    = "membership: {members: [0, 1, 2, 3]}"
	listedFive    = "membership: {members: [0, 1, 2, 3, 4]}"
	listedWithGap = "membership: {members: [0, 2]}"

	noMemberListStep = "Wait: etcd has not returned a member list"
)

func TestNextStepKeepsLiveSizeWithoutMemberList(t *testing.T) {
	deleteConfigMap := deleteLiveObjects[*corev1.ConfigMap]
	addInitialConfigMap := func(observed *etcd.Observed) {
		observed.Live = slices.Insert(observed.Live, 0, workload.Object(testutil.Must(etcd.ConfigMap(testutil.ParseSpec[etcd.Spec](t, minimalSpec)))))
	}
	assertSteps(t, map[string]stepCase{
		"no live objects":           {5, "", "", "", deleteLiveObjects[workload.Object], noMemberListStep, "5 new"},
		"initial ConfigMap":         {5, initialThree, "", "", nil, noMemberListStep, "3 new"},
		"members ConfigMap":         {5, listedWithGap, "", "", nil, noMemberListStep, "5 [0 2]"},
		"both ConfigMaps":           {5, listedWithGap, "", "", addInitialConfigMap, noMemberListStep, "5 [0 2]"},
		"deleted initial ConfigMap": {5, initialThree, "", "", deleteConfigMap, noMemberListStep, "3 new"},
		"deleted members ConfigMap": {5, listedThree, "", "", deleteConfigMap, noMemberListStep, "5 [0 1 2]"},
	})
}

func TestNextStepCompletesBootstrapBeforeScaling(t *testing.T) {
	const joinedStep = "Wait: all initial members have joined; ConfigMap store-members is not applied yet"
	assertSteps(t, map[string]stepCase{
		"unhealthy member":   {5, initialThree, "Vvv", "UUU", nil, "Wait: initial member store-1 is not healthy yet", "3 new"},
		"unannotated PVC":    {5, initialThree, "VVV", "AUU", nil, "MarkClaim data-store-1 ab/11: PersistentVolumeClaim data-store-1 lacks the annotation setwright.io/etcd-member=ab/11", "3 new"},
		"all PVCs annotated": {5, initialThree, "VVV", "AAA", nil, joinedStep, "5 [0 1 2]"},
		"no live objects":    {3, "", "VV", "", deleteLiveObjects[workload.Object], joinedStep, "3 [0 1 2]"},
	})
}

func TestNextStepReturnsDoneAtDesiredSize(t *testing.T) {
	assertSteps(t, map[string]stepCase{
		"one member":           {1, listedOne, "V", "A", nil, "Done: ", "1 [0]"},
		"seven members":        {7, "membership: {members: [0, 1, 2, 3, 4, 5, 6]}", "VVVVVVV", "AAAAAAA", nil, "Done: ", "7 [0 1 2 3 4 5 6]"},
		"PVC not observed yet": {3, listedThree, "VVV", "A-A", nil, "Done: ", "3 [0 1 2]"},
		"foreign and unannotated PVCs are retained": {3, listedThree, "VVV", "AAAFU", nil, "Done: ", "3 [0 1 2]"},
	})
}

func TestNextStepWaitsWhileMemberIsUnhealthy(t *testing.T) {
	const waitStep = "Wait: member store-1 is not healthy"
	assertSteps(t, map[string]stepCase{
		"instead of Done":        {3, listedThree, "VvV", "AAA", nil, waitStep, "3 [0 1 2]"},
		"instead of AddLearner":  {5, listedThree, "VvV", "AAA", nil, waitStep, "5 [0 1 2]"},
		"instead of Promote":     {5, listedFour, "VvVL", "AAAA", nil, waitStep, "5 [0 1 2 3]"},
		"instead of Remove":      {1, listedThree, "VvV", "AAA", nil, waitStep, "1 [0 1 2]"},
		"instead of DeleteClaim": {3, listedThree, "VvV", "AAAA", nil, waitStep, "3 [0 1 2]"},
		"instead of MarkClaim":   {5, listedThree, "Vvv", "AAU", nil, waitStep, "5 [0 1 2]"},
		"the learner itself":     {5, listedFour, "VVVl", "AAAU", nil, "Wait: member store-3 is not healthy", "5 [0 1 2 3]"},
	})
}

func TestNextStepWaitsForStatefulSetReplicas(t *testing.T) {
	const waitStep = "Wait: StatefulSet store does not have spec.replicas=3 yet"
	assertSteps(t, map[string]stepCase{
		"too few":  {5, listedOne, "VVV", "AAA", nil, waitStep, "5 [0 1 2]"},
		"too many": {3, listedFour, "VVV", "AAAA", nil, waitStep, "3 [0 1 2]"},
		"deleted":  {3, listedThree, "VVV", "AAA", deleteLiveObjects[*appsv1.StatefulSet], waitStep, "3 [0 1 2]"},
	})
}

func TestNextStepScalesUpThroughLearners(t *testing.T) {
	formatAddStep := func(ordinal int) string {
		return fmt.Sprintf("AddLearner %s: pod store-%d is not a member", formatPeerURL(ordinal), ordinal)
	}
	const foreignPVCStep = "Wait: PersistentVolumeClaim data-store-%d does not belong to etcd cluster ab; delete it if its data is not needed"
	assertSteps(t, map[string]stepCase{
		"next ordinal":                {5, listedThree, "VVV", "AAA", nil, formatAddStep(3), "5 [0 1 2]"},
		"lowest gap first":            {5, listedWithGap, "V-V", "AUA", nil, formatAddStep(1), "5 [0 2]"},
		"gap before Remove":           {1, "membership: {members: [1, 2]}", "-VV", "UAA", nil, formatAddStep(0), "1 [1 2]"},
		"healthy learner":             {5, listedFour, "VVVL", "AAAA", nil, "Promote 13: member store-3 is a learner", "5 [0 1 2 3]"},
		"unannotated PVC":             {5, listedThree, "VVV", "AAAU", nil, fmt.Sprintf(foreignPVCStep, 3), "5 [0 1 2]"},
		"foreign PVC in a gap":        {3, listedWithGap, "V-V", "AFA", nil, fmt.Sprintf(foreignPVCStep, 1), "3 [0 2]"},
		"rejoining pod":               {3, listedThree, "V-V", "AUA", nil, "Wait: pod store-1 is rejoining the cluster", "3 [0 1 2]"},
		"rejoining pod without a PVC": {3, listedThree, "VV", "AA", nil, "Wait: pod store-2 is rejoining the cluster", "3 [0 1 2]"},
	})
}

func TestNextStepScalesDownFromHighestOrdinal(t *testing.T) {
	const removeThirdOrdinal, removeFourthOrdinal = "Remove 13: member store-3 is not desired with replicas=3", "Remove 14: member store-4 is not desired with replicas=3"
	assertSteps(t, map[string]stepCase{
		"two extra members":                     {3, listedFive, "VVVVV", "AAAAA", nil, removeFourthOrdinal, "3 [0 1 2 3 4]"},
		"one extra member":                      {3, listedFour, "VVVV", "AAAA", nil, removeThirdOrdinal, "3 [0 1 2 3]"},
		"learner, regardless of health":         {3, listedFour, "VvVl", "AAAU", nil, removeThirdOrdinal, "3 [0 1 2 3]"},
		"before a PVC that would be recreated":  {3, listedFive, "VVV-V", "AAAAA", nil, removeFourthOrdinal, "3 [0 1 2 4]"},
		"undesired rejoining pod without a PVC": {3, listedFive, "VVV-V", "AAA-A", nil, removeFourthOrdinal, "3 [0 1 2 4]"},
	})
}

func TestNextStepAnnotatesPVCs(t *testing.T) {
	const stepFormat = "MarkClaim data-store-%d %s: PersistentVolumeClaim data-store-%[1]d lacks the annotation setwright.io/etcd-member=%[2]s"
	assertSteps(t, map[string]stepCase{
		"learner before Promote":  {5, listedFour, "VVVL", "AAAU", nil, fmt.Sprintf(stepFormat, 3, "ab/13"), "5 [0 1 2 3]"},
		"old member ID":           {3, listedThree, "VVV", "OAA", nil, fmt.Sprintf(stepFormat, 0, "ab/10"), "3 [0 1 2]"},
		"stale member list":       {3, listedFive, "VVV", "UAA", nil, fmt.Sprintf(stepFormat, 0, "ab/10"), "3 [0 1 2]"},
		"undesired rejoining pod": {3, listedFour, "VVV", "AAAU", nil, fmt.Sprintf(stepFormat, 3, "ab/0"), "3 [0 1 2 3]"},
	})
}

func TestNextStepDeletesPVCsOfRemovedMembers(t *testing.T) {
	const stepFormat = "DeleteClaim data-store-%d ab/1%[1]d demo/store-%[1]d: PersistentVolumeClaim data-store-%[1]d belongs to the removed member store-%[1]d"
	assertSteps(t, map[string]stepCase{
		"after scaling down":     {3, listedThree, "VVV", "AAAA", nil, fmt.Sprintf(stepFormat, 3), "3 [0 1 2]"},
		"before the next Remove": {3, listedFour, "VVVV", "AAAAA", nil, fmt.Sprintf(stepFormat, 4), "3 [0 1 2 3]"},
		"before AddLearner":      {3, listedWithGap, "V-V", "AAA", nil, fmt.Sprintf(stepFormat, 1), "3 [0 2]"},
	})
}

func TestNextStepRejectsMemberWithoutOwnPod(t *testing.T) {
	for name, peerURLs := range map[string][]string{
		"unknown host": {"https://other:2380"}, "duplicate": {formatPeerURL(0)}, "two pods": {formatPeerURL(1), formatPeerURL(2)},
	} {
		t.Run(name, func(t *testing.T) {
			observed := stepCase{liveSpec: listedOne, members: "V"}.buildObserved(t)
			observed.Members = append(observed.Members, etcd.Member{ID: 0xff, PeerURLs: peerURLs})
			_, err := etcd.NextStep(testutil.ParseSpec[etcd.Spec](t, minimalSpec), observed)
			if expected := fmt.Sprintf("etcd member ff with peer URLs %v does not correspond to one pod of StatefulSet store", peerURLs); fmt.Sprint(err) != expected {
				t.Errorf("NextStep returned error %v, expected %q", err, expected)
			}
		})
	}
}

func TestNextStepRejectsEphemeralStorage(t *testing.T) {
	const expected = "storage.ephemeral: Forbidden: NextStep requires members with PersistentVolumeClaims"
	_, err := etcd.NextStep(testutil.ParseSpec[etcd.Spec](t, minimalSpec+"storage: {ephemeral: true}"), etcd.Observed{})
	if !strings.Contains(fmt.Sprint(err), expected) {
		t.Errorf("NextStep returned error %v, expected %q", err, expected)
	}
}
