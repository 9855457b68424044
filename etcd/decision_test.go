package etcd_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestDecideStart(t *testing.T) {
	if _, err := exec.LookPath("awk"); err != nil {
		t.Skip("needs a POSIX shell and awk")
	}
	const record = "a,b,c 7 /backups/with space.db"
	for name, c := range map[string]struct{ member, clusterState, reports, expected string }{
		"the first member bootstraps":           {"s-0", "new", "s-0 empty a; s-1 empty b; s-2 empty c", "create a,b,c"},
		"the others wait for it":                {"s-1", "new", "s-0 empty a; s-1 empty b; s-2 empty c", "wait every member is empty, and s-0 is"},
		"an initial volume follows":             {"s-1", "new", "s-0 data - " + record + "; s-1 empty b", "follow " + record},
		"it follows any member's record":        {"s-2", "new", "s-1 empty b " + record + "; s-2 empty c", "follow " + record},
		"a replaced volume does not":            {"s-1", "new", "s-0 data - " + record + "; s-1 empty x; s-2 empty c", "join "},
		"nor a volume that has had a WAL":       {"s-1", "new", "s-0 data - " + record + "; s-1 lost - " + record, "join "},
		"no second record while one exists":     {"s-0", "new", "s-0 empty x; s-1 empty b " + record + "; s-2 empty c", "join "},
		"no answer is not an empty volume":      {"s-0", "new", "s-0 empty a; s-1 empty b", "wait no answer from s-2"},
		"data prevents a bootstrap":             {"s-0", "new", "s-0 empty a; s-1 empty b; s-2 data -", "members with data: s-2"},
		"so does data on an unlisted member":    {"s-0", "new", "s-0 empty a; s-1 empty b; s-2 empty c; s-4 data -", "members with data: s-4"},
		"so does a member that knows a cluster": {"s-0", "new", "s-0 empty a; s-1 lost b; s-2 empty c", "members with data: none"},
		"so does membership":                    {"s-0", "existing", "s-0 empty a; s-1 empty b; s-2 empty c", "wait membership is set"},
		"a joiner names the silent members":     {"s-1", "existing", "s-1 lost -; s-2 data -", "members with data: s-2; no answer from s-0"},
	} {
		t.Run(name, func(t *testing.T) {
			output, err := exec.Command("sh", "-uc", `. scripts/decision.sh; decide_start "$0" "s-0 s-1 s-2" "$1" "$2"`,
				c.member, c.clusterState, strings.ReplaceAll(c.reports, "; ", " \n")).CombinedOutput()
			if err != nil || !strings.Contains(string(output), c.expected) {
				t.Errorf("decide_start printed %q with error %v, expected %q and no error", output, err, c.expected)
			}
		})
	}
}
