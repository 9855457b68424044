package validate_test

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/setwright/setwright/validate"
)

func Example() {
	errs := slices.Concat(
		validate.CheckObjectName(field.NewPath("secretName"), ""),
		validate.CheckOptionalString("upstream", "cache.example.com", validate.IsHostPort),
		validate.CheckRange("threads", 200, 1, 128),
		validate.CheckEnum("logLevel", "info", "debug", "info"),
	)
	for _, err := range errs {
		fmt.Println(err)
	}
	// Output:
	// secretName: Required value
	// upstream: Invalid value: "cache.example.com": must be HOST:PORT
	// threads: Invalid value: 200: must be between 1 and 128, inclusive
}

func ExampleNewCharsetValidator() {
	isUserName := validate.NewCharsetValidator(32, "_-")
	fmt.Println(validate.CheckRequiredString(field.NewPath("user"), "app'; --", isUserName))
	// Output: [user: Invalid value: "app'; --": must consist of letters, digits and any of _-]
}
