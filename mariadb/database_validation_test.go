package mariadb_test

import (
	"strings"
	"testing"

	"github.com/setwright/setwright/internal/testutil"
)

func TestValidateRejectsInvalidDatabases(t *testing.T) {
	testutil.AssertMessages(t, minimalSpec, []testutil.MessageCase{
		{Spec: "databases: [{name: 'a`; DROP', user: a}]", Errors: []string{"databases[0].name: Invalid value: \"a`; DROP\": must consist of letters, digits and any of _-"}},
		{Spec: "databases: [{name: a, user: \"b'c\"}]", Errors: []string{`databases[0].user: Invalid value: "b'c": must consist of letters, digits and any of _-`}},
		{Spec: "databases: [{name: MySQL, user: root}]", Errors: []string{`databases[0].name: Invalid value: "MySQL": is a system database`, `databases[0].user: Invalid value: "root": is a reserved account`}},
		{Spec: "databases: [{name: a_b}, {name: a-b}]", Errors: []string{`databases[1].password: Required value: the generated Secret name db-user-a-b is invalid or belongs to another user`}},
		{Spec: "databases: [{name: a_}]", Errors: []string{`databases[0].password: Required value: the generated Secret name db-user-a- is invalid or belongs to another user`}},
		{Spec: "databases: [{name: a, password: {}}]", Errors: []string{`databases[0].password.secretName: Required value`}},
		{Spec: "databases: [{name: a}, {name: b, user: a}]"},
		{Spec: "databases: [{name: a}, {name: b, user: a, password: {secretName: s}}]", Errors: []string{`databases[1].password: Invalid value: "s": must match the password in the other entries for the user a`}},
	})
}

func TestValidateCountsUnderscoresTwiceInDatabaseName(t *testing.T) {
	longestName := strings.Repeat("_", 32)
	testutil.AssertMessages(t, minimalSpec, []testutil.MessageCase{
		{Spec: "databases: [{user: a, name: " + longestName + "}]"},
		{Spec: "databases: [{user: a, name: a" + longestName + "}]", Errors: []string{
			`databases[0].name: Invalid value: "a` + longestName + `": must be at most 64 characters, with each _ counted twice`,
		}},
	})
}
