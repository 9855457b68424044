// Package testutil provides the fixtures, generators and assertions that the tests of several
// packages share. Only tests import it.
//
// [ParseSpecs] decodes specs from YAML, [LoadCases] lists those in testdata, and
// [Generator] derives random specs from them.
package testutil
