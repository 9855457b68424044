// Package probes builds container probes and applies a user's overrides to them.
//
// Set a container's default probes with [NewHTTPProbe], [NewHTTPSProbe], [TCP], [NewExecProbe] or [NewGRPCProbe].
// Put an [Overrides] in your spec, and call [Overrides.ApplyTo] once the container
// has its ports and default probes. It validates each overridden probe.
package probes
