// Package env builds and merges a container's environment variables.
//
// Build the workload's variables with [Text], [NewFieldVariable], [NewSecretVariable] and [ConfigMap].
// Use [Text] for any value that comes from a user, because the kubelet expands
// $(NAME) in a plain value. Then call [Merge] with the user's variables and assign
// the result to the container's env.
package env
