package mariadb_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/setwright/setwright/digest"
)

// runScript sources the member's shell libraries and runs commands with arguments, as the pod
// db-0 with an empty volume. It returns the output.
func runScript(t *testing.T, commands string, arguments ...string) string {
	t.Helper()
	if exec.Command("bash", "-c", "((BASH_VERSINFO[0] >= 5))").Run() != nil {
		t.Skip("needs bash 5")
	}
	const prelude = `set -uo pipefail; POD_NAME=db-0 POD_IP=::1
		for file in ../internal/scripts/member/*.sh scripts/{common,protocol,decision,join-order,volume,view,password,monitor}.sh; do . "$file"; done
		VOLUME_DIRECTORY=$0 RUN_DIRECTORY=$0; `
	var errorOutput strings.Builder
	process := exec.Command("bash", append([]string{"-c", prelude + commands, t.TempDir()}, arguments...)...)
	process.Stderr = &errorOutput
	output, err := process.Output()
	if err != nil || strings.Contains(errorOutput.String(), ": line ") {
		t.Fatalf("bash returned error %v and stderr %q, expected exit status 0 and no shell error", err, &errorOutput)
	}
	return strings.TrimSuffix(string(output), "\n")
}

func TestInspectVolume(t *testing.T) {
	const database = "mysql/ grastate.dat "
	for files, expected := range map[string]string{
		"lost+found/":                      "empty",
		".setwright-installing.new":        "empty",
		database + ".setwright-installing": "empty",
		".setwright-forks":                 "partial",
		"ibdata1":                          "unreadable",
		database:                           "data",
		database + "sst_in_progress":       "partial",
		database + "sst_in_progress .setwright-forks":       "data",
		database + "sst_in_progress .setwright-forks .sst/": "partial",
	} {
		t.Run(files, func(t *testing.T) {
			volume := runScript(t, `for file in $1; do
				if [[ $file == */ ]]; then mkdir "$0/$file"; else echo "uuid: ${NO_UUID//0/a} seqno: 5" >"$0/$file"; fi
			done; inspect_volume`, files)
			if !strings.HasPrefix(volume, expected+" ") {
				t.Errorf("volume state: actual %q, expected %s", volume, expected)
			}
		})
	}
}

func TestDeleteUnwrittenTCLog(t *testing.T) {
	for content, expected := range map[string]string{``: "", `\0\0\0\0\0`: "", `\xfe\x23\x05\x74\2`: "tc.log"} {
		t.Run(content, func(t *testing.T) {
			if actual := runScript(t, `printf "$1" >"$0/tc.log"; delete_unwritten_tc_log; ls "$0"`, content); actual != expected {
				t.Errorf("files after delete_unwritten_tc_log: actual %q, expected %q", actual, expected)
			}
		})
	}
}

func TestParseView(t *testing.T) {
	const longName = "openstack-cell1-database-prod-galera"
	for name, c := range map[string]struct{ statefulSet, nodeNames, expected string }{
		"short names":                 {"db", "db-0 db-2", "3 0,2"},
		"two-digit ordinals":          {"db", "db-1 db-11", "12 1,11"},
		"long names":                  {longName, longName[7:] + "-0 " + longName[8:] + "-10", "11 0,10"},
		"names that Galera truncated": {longName, longName[:31] + " " + longName[:31] + " " + longName[7:] + "-0", "3 -"},
		"a node that is not a pod":    {"db", "db-0 garb", "2 -"},
	} {
		t.Run(name, func(t *testing.T) {
			members := "id/" + strings.ReplaceAll(c.nodeNames, " ", "/10.0.0.1:0,id/") + "/10.0.0.1:0"
			if actual := runScript(t, `SET_NAME=$1; parse_view "$2"`, c.statefulSet, members); actual != c.expected {
				t.Errorf("parse_view: actual %q, expected %q", actual, c.expected)
			}
		})
	}
}

// The name must equal the one that earlier releases computed in Go, because running members
// still use it.
func TestGetClusterNameIsStable(t *testing.T) {
	for _, length := range []int{10, 37, 92, 127, 128, 220} {
		domain := strings.Repeat("a", length)
		if actual, expected := runScript(t, `PEER_DOMAIN=$1 get_cluster_name`, domain), digest.HashStrings(domain)[:24]; actual != expected {
			t.Errorf("get_cluster_name for a domain of %d characters: actual %s, expected %s", length, actual, expected)
		}
	}
}

func TestReadPassword(t *testing.T) {
	for content, expected := range map[string]string{
		"plain": "<plain>", "a \\b\n\n": "<a \\b\n\n>", "\xff\xc3": "<\xff\xc3>", "": "refused", "a\x00b": "refused",
	} {
		t.Run(fmt.Sprintf("%q", content), func(t *testing.T) {
			path := filepath.Join(t.TempDir(), "password")
			if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
				t.Fatalf("writing %s: %v", path, err)
			}
			if actual := runScript(t, `LANG=C.UTF-8; read_password password "$1" && echo "<$password>" || echo refused`, path); actual != expected {
				t.Errorf("read_password: actual %q, expected %q", actual, expected)
			}
		})
	}
}

func TestFindStopReason(t *testing.T) {
	for name, c := range map[string]struct {
		action, status, peerPhase string
		// seconds holds the values of PEERS_SECONDS, IDLE_SECONDS and IDLE_TIMEOUT.
		seconds, expected string
	}{
		"a partitioned server waits for a merge":    {"serve", "non-Primary", "", "900 900 30", ""},
		"it waits shortly after the partition ends": {"serve", "non-Primary", "serving", "9 900 30", ""},
		"it stops waiting after the timeout":        {"serve", "non-Primary", "primary", "10 900 30", "has not merged"},
		"it yields to an election":                  {"serve", "non-Primary", "waiting", "0 2 30", "wait for an election"},
		"a joiner tolerates a slow primary":         {"join", "", "waiting", "9 20 30", ""},
		"a joiner stops without a primary":          {"join", "", "waiting", "10 12 30", "is gone"},
		"a bootstrapping server does not yield":     {"bootstrap", "", "waiting", "27 29 30", ""},
		"a stalled join is retried":                 {"join", "Primary a 1 Joining", "primary", "28 30 30", "no progress for 30 s"},
		"a long transfer may pause for longer":      {"join", "", "primary", "298 300 1830", ""},
		"a server that does not answer is stopped":  {"serve", "", "primary", "28 30 30", "no answer"},
	} {
		t.Run(name, func(t *testing.T) {
			var reports string
			if c.peerPhase != "" {
				reports = member{phase: c.peerPhase}.formatReport(1)
			}
			actual := runScript(t, `find_stop_reason "$1" "$2" "$(classify_peers "$3")" $4`, c.action, c.status, reports, c.seconds)
			if (actual == "") != (c.expected == "") || !strings.Contains(actual, c.expected) {
				t.Errorf("find_stop_reason: actual %q, expected %q", actual, c.expected)
			}
		})
	}
}
