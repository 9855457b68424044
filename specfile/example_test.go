package specfile_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/setwright/setwright/etcd"
	"github.com/setwright/setwright/specfile"
	"github.com/setwright/setwright/workload"
)

func Example() {
	const text = `{kind: etcd, name: store, namespace: demo, version: 3.6.17}
---
{kind: etcd, name: locks, namespace: demo, Version: 3.6.17}
---
{kind: redis}`
	file, err := specfile.Read(strings.NewReader(text), workload.NewRegistry(&etcd.Spec{}))
	if err != nil {
		log.Fatal(err)
	}
	for document := range file.DecodeDocuments() {
		if len(document.Errors) > 0 {
			fmt.Println(document.Line, document.Errors)
			continue
		}
		fmt.Println(document.Line, document.Kind, document.Workload.GetSharedSpec().Name)
	}
	// Output:
	// 1 etcd store
	// 3 [Version: Forbidden: unknown key (line 3); did you mean version?]
	// 5 [kind: Unsupported value: "redis": supported values: "etcd"]
}
