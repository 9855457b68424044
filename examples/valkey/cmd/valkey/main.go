package main

import (
	"github.com/setwright/setwright/cli"
	"github.com/setwright/setwright/examples/valkey"
	"github.com/setwright/setwright/workload"
)

func main() {
	cli.Main("valkey", workload.NewRegistry(&valkey.Spec{}))
}
