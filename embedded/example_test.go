package embedded_test

import (
	"embed"
	"fmt"

	"github.com/setwright/setwright/embedded"
)

//go:embed testdata/scripts
var scriptDirectory embed.FS

func Example() {
	files := embedded.ReadFiles(scriptDirectory, "testdata/scripts", nil)
	fmt.Print(embedded.InlineScripts(files)["start.sh"])
	// Output: echo "host: $$(hostname)"
}
