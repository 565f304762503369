// Package dims checks shapes before TensorFlow, which ends the process on a bad one, sees them.
package dims

import (
	"fmt"
	"math"
	"slices"

	"tfsdk/tensorflow/internal/limit"
	"tfsdk/tensorflow/internal/tstring"
)

const maxElements = math.MaxInt64 / tstring.Size

// Check refuses what TensorFlow cannot represent, and sizes below smallest.
func Check(dims []int64, smallest int64) error {
	if len(dims) > limit.MaxRank {
		return fmt.Errorf("a shape has %d dimensions, and the limit is %d", len(dims), limit.MaxRank)
	}
	product := int64(1)
	for _, size := range dims {
		if size < smallest {
			return fmt.Errorf("the shape %v has a negative size", slices.Clone(dims))
		}
		if size > maxElements/product {
			return fmt.Errorf("the shape %v has too many elements", slices.Clone(dims))
		}
		product *= max(size, 1)
	}
	return nil
}

// Count returns the number of elements in a shape that Check accepts.
func Count(dims []int64) int64 {
	count := int64(1)
	for _, size := range dims {
		count *= size
	}
	return count
}
