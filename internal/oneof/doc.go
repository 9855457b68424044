// Package oneof identifies the mutually exclusive fields (unions) of Kubernetes objects. The
// upstream types do not declare them, and the API server rejects a merge result that has two
// members of a union.
//
// During a merge, call [IsReplacedMember] for each existing key, and remove the key if the result
// is true.
package oneof
