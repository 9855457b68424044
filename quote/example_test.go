package quote_test

import (
	"fmt"

	"github.com/setwright/setwright/quote"
)

func ExampleEscapeVariableReferences() {
	fmt.Println("--prefix=" + quote.EscapeVariableReferences("$(HOME)/$$"))
	// Output: --prefix=$$(HOME)/$$$$
}

func ExampleEscapeOsloConfigValue() {
	fmt.Println("region =", quote.EscapeOsloConfigValue("east"))
	fmt.Println("prefix =", quote.EscapeOsloConfigValue(" $name"))
	// Output:
	// region = east
	// prefix = " $$name"
}
