package cli_test

import (
	"fmt"
	"os"
	"strings"

	"github.com/setwright/setwright/cli"
	"github.com/setwright/setwright/examples/valkey"
	"github.com/setwright/setwright/workload"
)

func ExampleCommand_Run() {
	command := cli.Command{
		Name:     "valkey",
		Registry: workload.NewRegistry(&valkey.Spec{}),
		Stdin:    strings.NewReader("{kind: valkey, name: cache, namespace: demo, version: 8.1.3, replicas: 2}"),
		Stdout:   os.Stdout,
		Stderr:   os.Stdout,
	}
	fmt.Println(command.Run([]string{"render", "-"}))
	// Output:
	// -:1: valkey demo/cache: replicas: Invalid value: 2: must be at most 1, because the servers do not replicate their data
	// 2
}
