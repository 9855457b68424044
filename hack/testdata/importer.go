package main

import (
	"log"
	"os"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/manifest"
	"github.com/setwright/setwright/workload"
)

func main() {
	spec := etcd.Spec{Spec: workload.Spec{Name: "store", Namespace: "demo", Version: "3.6.17"}}
	objects, err := etcd.Objects(spec) // typed objects, in creation order
	if err != nil {
		log.Fatal(err) // every validation error, each with its field path
	}
	text, err := manifest.YAML(objects...)
	if err != nil {
		log.Fatal(err)
	}
	os.Stdout.Write(text)
}
