package main

import (
	"github.com/setwright/setwright/cli"
	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/glance"
	"github.com/setwright/setwright/infinispan"
	"github.com/setwright/setwright/mariadb"
	"github.com/setwright/setwright/provider"
	"github.com/setwright/setwright/workload"
)

var registry = workload.NewRegistry(&etcd.Spec{}, &glance.Spec{}, &infinispan.Spec{}, &mariadb.Spec{}, &provider.Spec{})

func main() { cli.Main("setwright", registry) }
