package digest_test

import (
	"fmt"

	"github.com/setwright/setwright/digest"
)

func Example() {
	fmt.Println(digest.HashStrings("a", "bc"))
	fmt.Println(digest.HashStrings("a", "bc") == digest.HashStrings("ab", "c"))
	fmt.Println(digest.HashMap("salt", map[string]string{"b": "2", "a": "1"}) == digest.HashStrings("salt", "a", "1", "b", "2"))
	// Output:
	// ea1cc672b17a5c99d273503a298965ef
	// false
	// true
}
