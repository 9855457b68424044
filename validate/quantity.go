package validate

import (
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// MinByteSize is the smallest quantity that [CheckByteSize] accepts. A smaller quantity
// usually has a missing or mistyped suffix, as in 512m.
const MinByteSize = 1 << 20

// CheckByteSize validates that quantity is nil or at least [MinByteSize].
func CheckByteSize(path string, quantity *resource.Quantity) field.ErrorList {
	switch {
	case quantity == nil:
		return nil
	case quantity.Sign() <= 0:
		return field.ErrorList{field.Invalid(field.NewPath(path), FormatQuantity(*quantity), "must be greater than zero")}
	case quantity.AsApproximateFloat64() < MinByteSize:
		return field.ErrorList{field.Invalid(field.NewPath(path), FormatQuantity(*quantity),
			"must be at least 1Mi; the unit is bytes, and the suffix m means thousandths of a byte")}
	}
	return nil
}

// FormatQuantity returns the canonical form of quantity. Unlike Quantity.String, it does
// not mutate memory that quantity shares with the caller.
func FormatQuantity(quantity resource.Quantity) string {
	copied := quantity.DeepCopy()
	return copied.String()
}
