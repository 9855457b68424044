// Package affinity spreads a workload's pods over nodes and zones.
//
// Put a [Spread] in your spec and check it with [Spread.Validate]. Then set the
// pod's affinity from [Spread.BuildAffinity] and its topologySpreadConstraints
// from [Spread.BuildTopologySpreadConstraints]. Call both: a hard zone spread is
// a topology spread constraint, and every other spread is pod anti-affinity.
package affinity
