// Package embedded converts a workload's embedded scripts and configuration files
// into ConfigMap data or container commands.
//
// Read a //go:embed directory once with [ReadFiles]. Then either store the result
// in a ConfigMap and put [HashFiles] of it in the pod template, or pass it through
// [InlineScripts] and use a script as a container's command.
package embedded
