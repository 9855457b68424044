package validate_test

import (
	"testing"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/setwright/setwright/validate"
)

func TestCheckByteSizeRequiresOneMebibyte(t *testing.T) {
	validateSize := func(text string) field.ErrorList {
		return validate.CheckByteSize("f", ptr.To(resource.MustParse(text)))
	}
	const tooSmall = "must be at least 1Mi; the unit is bytes, and the suffix m means thousandths of a byte"
	assertErrors(t, map[string]errorCase{
		"nil":           {validate.CheckByteSize("f", nil), ""},
		"minimum":       {validateSize("1Mi"), ""},
		"below minimum": {validateSize("1048575"), `f: Invalid value: "1048575": ` + tooSmall},
		"millibytes":    {validateSize("512m"), `f: Invalid value: "512m": ` + tooSmall},
		"zero":          {validateSize("0"), `f: Invalid value: "0": must be greater than zero`},
		"negative":      {validateSize("-1Gi"), `f: Invalid value: "-1Gi": must be greater than zero`},
	})
}
