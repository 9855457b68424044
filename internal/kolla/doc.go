// Package kolla defines the settings common to all pods that start through kolla_start.
//
// A container runs [StartPath] under [InitPath], with the results of [BuildConfigStrategyEnvVar]
// and [BuildSecurityContext], and mounts its config.json in [ConfigDir].
package kolla
