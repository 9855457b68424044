package mariadb_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

// member holds the fields of one member's election report. The zero value is a waiting member
// with intact data of cluster history A, a cluster size of three and no recorded view.
type member struct {
	phase, data, history, forks, integrity, view string
	seqno                                        int64
	configured, recorded                         int
	isFormat1                                    bool
}

var (
	silent  = member{phase: "silent"}
	empty   = member{data: "empty", history: "0", seqno: -1}
	partial = member{data: "partial", history: "0", seqno: -1}
	unknown = member{data: "unreadable", seqno: -1}
	zero    = member{history: "0", seqno: -1}
)

const clusterName = "0123456789abcdef01234567"

func newMember(seqno int64) member { return member{seqno: seqno} }

func newMemberInView(seqno int64, view string) member { return member{seqno: seqno, view: view} }

func (m member) formatReport(ordinal int) string {
	uuid := strings.ReplaceAll("00000000-0000-0000-0000-000000000000", "0", cmp.Or(m.history, "a"))
	fields := fmt.Sprintf("db-%d [::1] %s 1 %s %s %d %d %d %s",
		ordinal, cmp.Or(m.phase, "waiting"), cmp.Or(m.data, "data"), uuid, m.seqno, cmp.Or(m.configured, 3), m.recorded, cmp.Or(m.forks, "-"))
	if m.isFormat1 {
		return "1 " + fields
	}
	return fmt.Sprintf("2 %s %s %s %s", fields, cmp.Or(m.integrity, "intact"), cmp.Or(m.view, "-"), clusterName)
}

// decideForEachMember runs decide_start for each waiting element of members, and returns one
// character per member: the initial of bootstrap, join or wait, or - if the member is not
// waiting. forced is the ordinal of the member with the bootstrap override, or -1.
func decideForEachMember(t *testing.T, forced int, members ...member) (letters, decisions string) {
	t.Helper()
	reports := formatReports(members...)
	for ordinal, m := range members {
		decision := "-"
		if m.phase == "" {
			decision = runScript(t, `decide_start "$1" $(($1 == $2)) "$3"`, fmt.Sprint(ordinal), fmt.Sprint(forced), reports)
		}
		letters, decisions = letters+decision[:1], decisions+decision+"\n"
	}
	return letters, decisions
}

func TestDecideStart(t *testing.T) {
	primary := member{phase: "primary", seqno: 50}
	forked := member{phase: "primary", seqno: 50, forks: "-,10.7"}
	for name, c := range map[string]struct {
		members          []member
		forced           int
		expected, reason string
	}{
		"a first install":                         {[]member{empty, empty, empty}, -1, "bww", "every member is empty"},
		"one member":                              {[]member{{seqno: 5, configured: 1}}, -1, "b", ""},
		"seqnos are compared numerically":         {[]member{newMember(9), newMember(1 << 40), newMember(10)}, -1, "wbw", ""},
		"a tie goes to the lowest ordinal":        {[]member{newMember(4), newMember(5), newMember(5)}, -1, "wbw", ""},
		"an empty member never wins":              {[]member{empty, partial, newMember(0)}, -1, "wwb", "writes that it alone held are gone"},
		"an unreachable member is not empty":      {[]member{empty, empty, silent}, -1, "ww-", "no answer from db-2"},
		"a failed recovery blocks":                {[]member{newMember(9), unknown, newMember(9)}, -1, "www", "position of db-1 is unknown"},
		"a running server's report is no vote":    {[]member{newMember(9), {phase: "serving"}, newMember(9)}, -1, "w-w", "db-1 is serving"},
		"a claiming member blocks the others":     {[]member{newMember(9), {phase: "claiming"}, newMember(1)}, -1, "w-w", "db-1 is claiming"},
		"different cluster UUIDs block":           {[]member{newMember(9), {history: "b"}, newMember(9)}, -1, "www", "different clusters"},
		"a partial transfer is not a new install": {[]member{empty, partial, empty}, -1, "www", "restore a backup"},
		"data without a position wins alone":      {[]member{empty, zero, empty}, -1, "wbw", ""},
		"several unknown positions block":         {[]member{zero, zero, empty}, -1, "www", "no position"},
		"the largest member count applies":        {[]member{newMember(9), newMember(9), {seqno: 1, configured: 5}}, -1, "www", "db-3 db-4"},
		"a scale-down while stopped":              {[]member{{seqno: 9, configured: 1, recorded: 3}}, -1, "w", "db-1 db-2"},
		"a stale member's old view":               {[]member{{seqno: 1, recorded: 5}, newMember(9), newMember(9)}, -1, "wbw", ""},
		"a primary is joined at once":             {[]member{empty, silent, primary}, -1, "j--", ""},
		"a join never erases another history":     {[]member{{history: "b"}, zero, primary}, -1, "ww-", "not from the running cluster"},
		"a join never erases newer data":          {[]member{newMember(51), newMember(50), primary}, -1, "wj-", "newer"},
		"a join never erases diverged writes":     {[]member{newMember(11), newMember(10), forked}, -1, "wj-", "an override left out"},
		"a diverged member never wins":            {[]member{newMember(99), {seqno: 20, forks: "-,10.7"}, newMember(10)}, -1, "wbw", ""},
		"override skips unreachable members":      {[]member{newMember(8), newMember(9), silent}, 1, "wb-", "override was used"},
		"override respects a higher seqno":        {[]member{newMember(8), newMember(9), silent}, 0, "ww-", "db-1 is to start"},
		"override rejects an empty member":        {[]member{empty, newMember(0), silent}, 0, "ww-", ""},
		"override resolves different UUIDs":       {[]member{newMember(9), {history: "b"}, newMember(9)}, 1, "wbw", ""},
		"the last primary view is enough":         {[]member{newMemberInView(9, "0,1"), newMemberInView(9, "0,1"), silent}, -1, "bw-", ""},
		"a view of one member is enough":          {[]member{silent, newMemberInView(9, "1"), silent}, -1, "-b-", ""},
		"a majority of the view is not enough":    {[]member{newMemberInView(9, "0,1,2"), newMemberInView(9, "0,1,2"), silent}, -1, "ww-", "no answer from db-2"},
		"the newest member's view counts":         {[]member{newMemberInView(5, "0,1"), newMemberInView(9, "1,2"), silent}, -1, "ww-", "no answer from db-2"},
		"all views count in a tie":                {[]member{newMemberInView(9, "0,1"), newMemberInView(9, "0,1,2"), silent}, -1, "ww-", "no answer from db-2"},
		"a view member that lost its volume":      {[]member{newMemberInView(9, "0,1"), empty, silent}, -1, "ww-", "no answer from db-2"},
		"a lost volume with all reachable":        {[]member{newMemberInView(9, "0,1"), empty, newMemberInView(5, "0,1,2")}, -1, "bww", ""},
		"a newest member without a view":          {[]member{newMemberInView(9, "0,1"), {seqno: 9, isFormat1: true}, silent}, -1, "ww-", "no answer from db-2"},
		"the winner is in every newest view":      {[]member{newMemberInView(9, "0,1,2"), newMemberInView(9, "1,2"), newMemberInView(9, "1,2")}, -1, "wbw", ""},
		"a suspect member loses a tie":            {[]member{{seqno: 9, integrity: "suspect"}, newMember(9), newMember(9)}, -1, "wbw", ""},
		"a suspect member wins on seqno":          {[]member{{seqno: 10, integrity: "suspect"}, newMember(9), newMember(9)}, -1, "bww", ""},
		"a full volume in the view blocks":        {[]member{newMemberInView(9, "0,1"), {phase: "full", data: "unreadable"}, silent}, -1, "w--", "the volume of db-1 is full"},
		"a full volume outside the view":          {[]member{newMemberInView(9, "0,1"), newMemberInView(9, "0,1"), {phase: "full", data: "unreadable"}}, -1, "bw-", ""},
		"a recovering member is not empty":        {[]member{empty, empty, {phase: "recovering", data: "unreadable"}}, -1, "ww-", "db-2 is recovering"},
	} {
		t.Run(name, func(t *testing.T) {
			if actual, decisions := decideForEachMember(t, c.forced, c.members...); actual != c.expected || !strings.Contains(decisions, c.reason) {
				t.Errorf("election result: actual %s, expected %s with %q:\n%s", actual, c.expected, c.reason, decisions)
			}
		})
	}
}

// formatReports returns the reports of the members with the ordinals 0, 1 and so on.
func formatReports(members ...member) (reports string) {
	for ordinal, m := range members {
		if m != silent {
			reports += m.formatReport(ordinal) + "\n"
		}
	}
	return reports
}

func TestFindEarlierJoinerAndChooseDonors(t *testing.T) {
	primary := member{phase: "primary", seqno: 20000}
	newRecentMember := func(phase string) member { return member{phase: phase, seqno: 10000} }
	newStaleMember := func(phase string) member { return member{phase: phase, seqno: 9999} }
	for name, c := range map[string]struct {
		members []member
		// expected lists the member that joins before db-1, and the donors of db-1.
		expected string
	}{
		"incremental transfers overlap":     {[]member{newRecentMember("receiving"), newRecentMember(""), primary, primary}, "none db-2,db-3,"},
		"connections to the group do not":   {[]member{newRecentMember("starting"), newRecentMember(""), primary}, "db-0 db-2,"},
		"a full transfer goes first":        {[]member{primary, newRecentMember(""), newStaleMember("receiving")}, "db-2 db-0,"},
		"a full transfer waits":             {[]member{primary, newStaleMember(""), newRecentMember("receiving")}, "db-2 -"},
		"an empty member waits":             {[]member{primary, empty, newRecentMember("receiving")}, "db-2 -"},
		"a suspect member waits":            {[]member{primary, {seqno: 20000, integrity: "suspect"}, newRecentMember("receiving")}, "db-2 -"},
		"a joiner of format 1 goes first":   {[]member{primary, newRecentMember(""), {phase: "starting", seqno: 20000, isFormat1: true}}, "db-2 db-0,"},
		"a lower claimant goes first":       {[]member{newStaleMember("claiming"), newStaleMember("claiming"), primary}, "db-0 -"},
		"a higher claimant does not":        {[]member{primary, newStaleMember("claiming"), newStaleMember("claiming")}, "none -"},
		"a waiting member blocks no joiner": {[]member{newStaleMember(""), newStaleMember(""), primary}, "none -"},
	} {
		t.Run(name, func(t *testing.T) {
			actual := runScript(t, `echo "$(find_earlier_joiner db-1 "$1" || echo none) $(choose_donors db-1 "$1")"`, formatReports(c.members...))
			if actual != c.expected {
				t.Errorf("find_earlier_joiner and choose_donors: actual %q, expected %q", actual, c.expected)
			}
		})
	}
}

func TestIsValidReport(t *testing.T) {
	for name, c := range map[string]struct{ report, expected string }{
		"format 2":        {newMember(1).formatReport(1), "valid"},
		"format 1":        {member{isFormat1: true}.formatReport(1), "valid"},
		"another pod":     {newMember(1).formatReport(2), "invalid"},
		"another cluster": {strings.Replace(newMember(1).formatReport(1), clusterName, strings.Repeat("f", 24), 1), "invalid"},
		"shell syntax":    {member{forks: "-,x[$(exit)]"}.formatReport(1), "invalid"},
	} {
		t.Run(name, func(t *testing.T) {
			if actual := runScript(t, `is_valid_report "$1" db-1 "$2" && echo valid || echo invalid`, c.report, clusterName); actual != c.expected {
				t.Errorf("is_valid_report: report %q is %s, expected %s", c.report, actual, c.expected)
			}
		})
	}
}
