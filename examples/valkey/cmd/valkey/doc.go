// Command valkey provides render, credentials and plan for the example workload.
//
// It takes the same arguments as the setwright command, and reads specs of the kind valkey.
package main
